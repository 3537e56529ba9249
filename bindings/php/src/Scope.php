<?php

declare(strict_types=1);

namespace Actium;

use Actium\Raw\Abi;

/** Who restarts: the failed actor alone, all its siblings too, or the younger ones. */
enum Scope: int
{
    case One = Abi::SCOPE_ONE;
    case All = Abi::SCOPE_ALL;
    case Rest = Abi::SCOPE_REST;
}
