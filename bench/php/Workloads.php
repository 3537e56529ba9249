<?php

declare(strict_types=1);

namespace Actium\Bench;

use Closure;
use Random\Engine\Mt19937;
use Random\Randomizer;

/** The workloads. Both subjects run the very same handlers wherever their interfaces allow. */
abstract class Workloads
{
    public const NAMES = [
        'pingpong', 'count', 'ring', 'fanin', 'ask', 'skynet', 'spawn', 'memory', 'timers', 'echo', 'echo-idle',
    ];
    public const WIDTH = 10;
    private const BURST = 1_000;
    private const BUSY = 100;

    public function pingpong(int $size): float
    {
        return $this->ring($size, 2);
    }

    public function ring(int $size, int $length = 1_000): float
    {
        $finishers = [];
        $refs = array_fill(0, $length, null);
        foreach (array_keys($refs) as $index) {
            $next = &$refs[($index + 1) % $length];
            $refs[$index] = $this->system()->spawn(
                static function ($ctx, int $left) use (&$next, &$finishers, $index): void {
                    if ($left > 0) {
                        $next->tell($left - 1);
                    } else {
                        $finishers[] = $index;
                    }
                },
            );
        }
        $this->run();
        $meter = Meter::time();
        $refs[0]->tell($size - 1);
        $this->run();

        return $meter->each($size, $finishers, [($size - 1) % $length]);
    }

    public function count(int $size): float
    {
        return $this->fanin($size, 1);
    }

    public function fanin(int $size, int $width = 100): float
    {
        $total = $seen = 0;
        $senders = [];
        $each = intdiv(self::BURST, $width);
        $receiver = $this->system()->spawn(
            static function ($ctx, int $number) use (&$total, &$seen, &$senders, $size): void {
                $total += $number;
                if (++$seen % self::BURST === 0 && $seen < $size) {
                    foreach ($senders as $sender) {
                        $sender->tell(0);
                    }
                }
            },
        );
        while (\count($senders) < $width) {
            $senders[] = $this->system()->spawn(static function () use ($receiver, $each): void {
                for ($number = 0; $number < $each; ++$number) {
                    $receiver->tell($number);
                }
            });
        }
        $this->run();
        $meter = Meter::time();
        foreach ($senders as $sender) {
            $sender->tell(0);
        }
        $this->run();

        return $meter->each($size, $total, intdiv($size, $each) * self::sumBelow($each));
    }

    public function ask(int $size): float
    {
        $total = 0;
        $asker = $this->asker($size, $total);
        $meter = Meter::time();
        $asker->tell(0);
        $this->run();

        return $meter->each($size, $total, self::sumBelow($size));
    }

    public function skynet(int $size): float
    {
        $sums = [];
        $collector = $this->system()->spawn(static function ($ctx, int $sum) use (&$sums): void {
            $sums[] = $sum;
        });
        $meter = Meter::time();
        $this->grow($collector, $size);
        $this->run();

        return $meter->each(intdiv($size * self::WIDTH - 1, self::WIDTH - 1), $sums, [self::sumBelow($size)]);
    }

    public function spawn(int $size): float
    {
        $handled = 0;
        $once = static function ($ctx, int $message) use (&$handled): void {
            $handled += $message;
            $ctx->stop();
        };
        $system = $this->system();
        $meter = Meter::time();
        for ($wave = intdiv($size, self::BURST); $wave > 0; --$wave) {
            for ($index = 0; $index < self::BURST; ++$index) {
                $system->spawn($once)->tell(1);
            }
            $this->run();
        }

        return $meter->each($size, $handled, $size);
    }

    public function memory(int $size): float
    {
        $idle = static fn ($ctx) => $ctx->stop();
        $refs = [];
        $meter = Meter::residentBytes();
        while (\count($refs) < $size) {
            $refs[] = $this->system()->spawn($idle);
        }
        $this->run();

        return $meter->each($size, array_reduce($refs, fn (int $sum, $ref): int => $sum + $ref->isAlive(), 0), $size);
    }

    public function timers(int $size): float
    {
        $random = new Randomizer(new Mt19937(1));
        $delays = array_map(fn (): int => $random->getInt(0, 100_000_000), range(1, $size));
        $fired = 0;
        $meter = Meter::processorTime();
        $timers = $this->schedule($delays, static function () use (&$fired): void {
            ++$fired;
        });
        foreach ($timers as $index => $timer) {
            if ($index % 10 !== 0) {
                $timer->cancel();
            }
        }
        $this->run();

        return $meter->each($size, $fired, intdiv($size, 10));
    }

    public function echo(int $size, int $idle = 0): float
    {
        [$address, $serve] = $this->echoServer(self::BUSY + $idle);
        $program = \dirname(__DIR__, 2) . '/build/bench/c/echo-client';
        $pipes = [];
        $client = proc_open([$program, explode(':', $address)[1], self::BUSY, $idle, $size], [], $pipes);
        $meter = Meter::processorTime();
        $serve();

        return $meter->each($size, proc_close($client), 0);
    }

    public function echoIdle(int $size): float
    {
        return $this->echo($size, 900);
    }

    /** @return array{string, Closure} the address, and what serves that many connections until they close */
    abstract protected function echoServer(int $connections): array;

    abstract protected function system(): object;

    abstract protected function run(): void;

    /** An actor that, when told, asks an echo for each number below $size and adds up the answers. */
    abstract protected function asker(int $size, int &$total): object;

    /** Starts the root of a skynet tree. */
    abstract protected function grow(object $collector, int $leaves): void;

    /**
     * @param list<int> $delays in nanoseconds
     * @return list<object>
     */
    abstract protected function schedule(array $delays, Closure $callback): array;

    private static function sumBelow(int $limit): int
    {
        return intdiv($limit * ($limit - 1), 2);
    }
}
