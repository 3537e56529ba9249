<?php

declare(strict_types=1);

namespace Actium\Bench;

use Closure;
use Fiber;
use SplQueue;

/** A Fiber and a queue. */
final class BareActor
{
    private SplQueue $mail;
    private ?Fiber $fiber;
    private bool $scheduled = true;
    private mixed $answer = null;

    public function __construct(private SplQueue $ready, Closure $handler, ?Closure $start)
    {
        $this->mail = new SplQueue();
        $ready->enqueue($this->fiber = new Fiber(function () use ($handler, $start): void {
            if ($start !== null) {
                $start($this);
            }
            $mail = $this->mail;
            while ($this->fiber !== null) {
                if ($mail->isEmpty()) {
                    $this->scheduled = false;
                    Fiber::suspend();
                }
                $handler($this, $mail->dequeue());
            }
        }));
    }

    public function tell(mixed $message): void
    {
        $this->mail->enqueue($message);
        if (!$this->scheduled) {
            $this->scheduled = true;
            $this->ready->enqueue($this->fiber);
        }
    }

    public function ask(self $receiver, mixed $message): mixed
    {
        $receiver->tell([$this, $message]);
        Fiber::suspend();

        return $this->answer;
    }

    public function answer(mixed $value): void
    {
        $this->answer = $value;
        $this->ready->enqueue($this->fiber);
    }

    public function stop(): void
    {
        $this->fiber = null;
    }

    public function isAlive(): bool
    {
        return $this->fiber !== null;
    }
}
