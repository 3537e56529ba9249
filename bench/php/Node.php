<?php

declare(strict_types=1);

namespace Actium\Bench;

use Actium\Actor;
use Actium\ActorRef;
use Actium\Context;

/** One node of the skynet tree. */
final class Node extends Actor
{
    private int $total = 0;
    private int $missing = Workloads::WIDTH;

    public function __construct(private ActorRef $parent, private int $first, private int $leaves)
    {
    }

    public function onStart(Context $ctx): void
    {
        if ($this->leaves === 1) {
            $this->parent->tell($this->first);
            $ctx->stop();
            return;
        }
        $share = intdiv($this->leaves, Workloads::WIDTH);
        for ($index = 0; $index < Workloads::WIDTH; ++$index) {
            $ctx->spawn(self::class, args: [$ctx->self(), $this->first + $index * $share, $share]);
        }
    }

    public function receive(Context $ctx, mixed $message): void
    {
        $this->total += $message;
        if (--$this->missing === 0) {
            $this->parent->tell($this->total);
            $ctx->stop();
        }
    }
}
