<?php

// Usage: main.php [ADDRESS]. Serves the chat until SIGINT or SIGTERM.

declare(strict_types=1);

use Actium\ActorSystem;
use Actium\Runtime\ReactorRuntime;

require __DIR__ . '/../../../bindings/php/autoload.php';
require __DIR__ . '/chat.php';

$runtime = new ReactorRuntime();
$system = ActorSystem::create('chat', $runtime);
$listener = $runtime->listen($argv[1] ?? '127.0.0.1:0');
Chat\start($system, $listener);

// This runs inside serve(), so whoever reads it may send SIGTERM at once.
$runtime->defer(fn () => print "listening on {$listener->address()}\n");
$runtime->serve();
$system->close();
