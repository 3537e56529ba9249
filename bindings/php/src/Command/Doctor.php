<?php

declare(strict_types=1);

namespace Actium\Command;

use Actium\ActiumError;
use Actium\ActorSystem;
use Actium\Context;
use Actium\Internal\Library;
use Actium\Runtime\FiberRuntime;
use Actium\Runtime\ReactorRuntime;
use Actium\Runtime\Runtime;

/** @internal `actium doctor`: tries what a program would, so that it meets the same errors. */
final class Doctor
{
    public static function run(): void
    {
        echo 'PHP ', PHP_VERSION, ', settings from ', php_ini_loaded_file() ?: 'no php.ini', "\n";
        $ffi = Library::ffi();
        $abi = $ffi->actium_abi_version();
        printf("ok: libactium %s with ABI %d.%d\n", $ffi->actium_version(), $abi >> 16, $abi & 0xffff);
        self::greet(new FiberRuntime(), 'fiber');
        try {
            self::greet(new ReactorRuntime(), 'reactor');
        } catch (ActiumError $error) {
            echo "note: no reactor ({$error->getMessage()}). Install libuv's development files, ",
                "and run `actium build`.\n";
        }
        if (!\extension_loaded('pcntl')) {
            echo "note: without the pcntl extension, PHP code cannot handle signals.\n";
        }
        $preload = \dirname(__DIR__, 2) . '/preload.php';
        echo "note: FPM has a php.ini of its own, which needs opcache.preload=$preload\n";
    }

    private static function greet(Runtime $runtime, string $name): void
    {
        $system = ActorSystem::create('doctor', $runtime);
        $echo = $system->spawn(static fn (Context $ctx, string $word) => $ctx->reply($word));
        $runtime->spawn(static fn () => print $echo->ask("ok: an actor answers on the $name runtime\n")->await());
        $runtime->run();
        $system->close();
    }
}
