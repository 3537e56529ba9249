<?php

declare(strict_types=1);

namespace Actium\Bench;

use Closure;

final class OnBare extends Workloads
{
    public function __construct(private readonly BareLoop $loop = new BareLoop())
    {
    }

    protected function echoServer(int $connections): array
    {
        $context = stream_context_create(['socket' => ['backlog' => 1024, 'tcp_nodelay' => true]]);
        $listener = stream_socket_server('tcp://127.0.0.1:0', context: $context);
        $serve = static function () use ($listener, $connections): void {
            $none = null;
            for ($streams = [(int) $listener => $listener]; $connections > 0;) {
                $ready = $streams;
                stream_select($ready, $none, $none, null);
                foreach ($ready as $key => $stream) {
                    if ($stream === $listener) {
                        stream_set_blocking($stream = stream_socket_accept($listener), false);
                        $streams[(int) $stream] = $stream;
                    } elseif (($data = (string) fread($stream, 65536)) !== '') {
                        fwrite($stream, $data);
                    } else {
                        unset($streams[$key]);
                        --$connections;
                    }
                }
            }
        };

        return [stream_socket_get_name($listener, false), $serve];
    }

    protected function system(): BareLoop
    {
        return $this->loop;
    }

    protected function run(): void
    {
        $this->loop->run();
    }

    protected function asker(int $size, int &$total): object
    {
        $echo = $this->loop->spawn(static fn (BareActor $ctx, array $request) => $request[0]->answer($request[1]));

        return $this->loop->spawn(static function (BareActor $ctx) use ($echo, $size, &$total): void {
            for ($number = 0; $number < $size; ++$number) {
                $total += $ctx->ask($echo, $number);
            }
        });
    }

    protected function grow(object $collector, int $leaves, int $first = 0): void
    {
        $total = 0;
        $missing = self::WIDTH;
        $this->loop->spawn(
            static function (BareActor $ctx, int $sum) use ($collector, &$total, &$missing): void {
                $total += $sum;
                if (--$missing === 0) {
                    $collector->tell($total);
                    $ctx->stop();
                }
            },
            function (BareActor $ctx) use ($collector, $leaves, $first): void {
                if ($leaves === 1) {
                    $collector->tell($first);
                    $ctx->stop();
                    return;
                }
                $share = intdiv($leaves, self::WIDTH);
                for ($index = 0; $index < self::WIDTH; ++$index) {
                    $this->grow($ctx, $share, $first + $index * $share);
                }
            },
        );
    }

    protected function schedule(array $delays, Closure $callback): array
    {
        $timers = [];
        foreach ($delays as $delay) {
            $timers[] = $this->loop->schedule($delay, $callback);
        }

        return $timers;
    }
}
