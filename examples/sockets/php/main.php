<?php

// Three tasks each wait on a socket of their own, and wake in the order in which data comes.

declare(strict_types=1);

use Actium\Duration;
use Actium\Runtime\FiberRuntime;

require __DIR__ . '/../../../bindings/php/autoload.php';

$runtime = new FiberRuntime();

$peers = [];
foreach ([1, 2, 3] as $number) {
    [$socket, $peers[$number]] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    stream_set_blocking($socket, false);
    $runtime->spawn(function () use ($runtime, $socket, $number): void {
        $runtime->waitForRead($socket);
        echo "reader $number got: ", fread($socket, 1024), "\n";
    });
}

$runtime->spawn(function () use ($runtime, $peers): void {
    foreach ([3 => 'gamma', 1 => 'alpha', 2 => 'beta'] as $number => $word) {
        $runtime->sleep(Duration::millis(20));
        $runtime->waitForWrite($peers[$number]);
        fwrite($peers[$number], $word);
    }
});

$runtime->run();
