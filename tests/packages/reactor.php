<?php

declare(strict_types=1);

use Actium\{ActorSystem, Context};
use Actium\Runtime\ReactorRuntime;
use Composer\InstalledVersions;

require __DIR__ . '/vendor/autoload.php';

$runtime = new ReactorRuntime();
$system = ActorSystem::create('installed', $runtime);
$doubler = $system->spawn(fn (Context $ctx, int $number) => $ctx->reply(2 * $number));
$runtime->spawn(function () use ($doubler): void {
    $version = ltrim(InstalledVersions::getPrettyVersion('actium/actium'), 'v');
    echo $doubler->ask(21)->await(), " from $version\n";
});
$runtime->run();
$system->close();
