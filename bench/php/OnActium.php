<?php

declare(strict_types=1);

namespace Actium\Bench;

use Actium\ActorSystem;
use Actium\Context;
use Actium\Duration;
use Actium\Io\Accepted;
use Actium\Io\Closed;
use Actium\Io\Data;
use Actium\Runtime\Runtime;
use Closure;

final class OnActium extends Workloads
{
    private readonly ActorSystem $system;

    public function __construct(private readonly Runtime $runtime)
    {
        $this->system = ActorSystem::create('bench', $runtime);
    }

    protected function echoServer(int $connections): array
    {
        $echo = static function (Context $ctx, Data|Closed $mail): void {
            $mail instanceof Data ? $mail->socket->write($mail->data) : $ctx->stop();
        };
        $listener = $this->runtime->listen('127.0.0.1:0');
        $listener->deliverTo($this->system->spawn(
            static function (Context $ctx, Accepted|Closed $mail) use ($echo, &$connections): void {
                if ($mail instanceof Accepted) {
                    $mail->socket->deliverTo($ctx->spawn($echo));
                    --$connections > 0 || $mail->listener->close();
                }
            },
        ));

        return [$listener->address(), $this->runtime->run(...)];
    }

    protected function system(): ActorSystem
    {
        return $this->system;
    }

    protected function run(): void
    {
        $this->runtime->run();
    }

    protected function asker(int $size, int &$total): object
    {
        $echo = $this->system->spawn(static fn (Context $ctx, int $number) => $ctx->reply($number));

        return $this->system->spawn(static function () use ($echo, $size, &$total): void {
            for ($number = 0; $number < $size; ++$number) {
                $total += $echo->ask($number)->await();
            }
        });
    }

    protected function grow(object $collector, int $leaves): void
    {
        $this->system->spawn(Node::class, args: [$collector, 0, $leaves]);
    }

    protected function schedule(array $delays, Closure $callback): array
    {
        $timers = [];
        foreach ($delays as $delay) {
            $timers[] = $this->runtime->scheduleOnce(new Duration($delay), $callback);
        }

        return $timers;
    }
}
