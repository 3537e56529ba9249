<?php

declare(strict_types=1);

namespace Actium\Tests;

use Closure;

final class OnDestruct
{
    public ?object $cycle = null;

    public function __construct(private Closure $action)
    {
    }

    public function __destruct()
    {
        ($this->action)();
    }
}
