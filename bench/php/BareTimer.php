<?php

declare(strict_types=1);

namespace Actium\Bench;

use Closure;

final class BareTimer
{
    public function __construct(public int $deadline, private ?Closure $callback)
    {
    }

    public function cancel(): void
    {
        $this->callback = null;
    }

    public function fire(): void
    {
        if ($this->callback !== null) {
            $early = $this->deadline - hrtime(true);
            if ($early > 0) {
                time_nanosleep(0, $early);
            }
            ($this->callback)();
        }
    }
}
