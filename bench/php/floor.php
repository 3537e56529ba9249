<?php

// The least that `ring` and `ask` can cost from PHP: the library's port, driven with no binding at all.
// Nothing here checks credit, catches a failure, or keeps a message that is not an integer.

declare(strict_types=1);

use Actium\Bench\Meter;
use Actium\Internal\{Library, Port};
use Actium\Raw\{Abi, Word};

require __DIR__ . '/../../bindings/php/autoload.php';
require __DIR__ . '/Meter.php';

$size = (int) ($argv[1] ?? 1_000_000);
$port = Port::open(Abi::RUNTIME_FIBER);
[$ffi, $runtime, $words] = [$port->ffi, $port->runtime, $port->words];
$options = Library::options('actium_spawn_options', ['flags' => Abi::SKIP_FIRST_START]);
$actors = array_map(fn (int $index): int => $port->call('actium_spawn', null, $index, $options), range(0, 999));

$ring = static function () use ($ffi, $runtime, $words, $actors, $size): float {
    $handled = 0;
    $handlers = [];
    foreach (array_keys($actors) as $index) {
        $next = $actors[($index + 1) % count($actors)];
        $handlers[] = static function (int $left) use ($words, $next): void {
            if ($left > 0) {
                $words[Word::POSTS + 1] = $left - 1;
                $words[Word::POSTS] = $next;
            }
        };
    }
    $meter = Meter::time();
    $handlers[0]($size);
    for ($status = $ffi->actium_run($runtime); $status === Abi::CONTINUE_MAIL; ++$handled) {
        $handlers[$words[Word::CONTEXT]]($words[Word::VALUE]);
        $status = $ffi->actium_continue($runtime);
    }

    return $meter->each($size, $handled, $size);
};

$ask = static function () use ($ffi, $runtime, $words, $actors, $size): float {
    $total = 0;
    $asker = new Fiber(static function () use ($ffi, $runtime, $words, $actors, $size, &$total): void {
        for ($count = 0; $count < $size; ++$count) {
            $future = $ffi->actium_ask($runtime, $actors[1], Abi::OBJECT, 1, 5_000_000_000);
            $words[Word::POSTS + 1] = $future;
            $words[Word::POSTS] = Abi::POST_AWAIT;
            $words[Word::OUTCOME] = Abi::PENDING;
            Fiber::suspend();
            $total += $words[Word::VALUE];
            $words[Word::POSTS + 1] = $future;
            $words[Word::POSTS] = Abi::POST_RELEASE;
        }
    });
    $echo = static function (int $number) use ($words): void {
        $words[Word::POSTS + 1] = $number;
        $words[Word::POSTS] = Abi::POST_REPLY;
    };
    $meter = Meter::time();
    $ffi->actium_tell($runtime, $actors[0], Abi::OBJECT, 0);
    $ffi->actium_run($runtime);
    $asker->start();
    while (($status = $ffi->actium_continue($runtime)) < 0) {
        $status === Abi::CONTINUE_MAIL ? $echo($words[Word::VALUE]) : $asker->resume();
    }

    return $meter->each($size, $total, $size);
};

printf("ring %.1f\nask %.1f\n", $ring(), $ask());
