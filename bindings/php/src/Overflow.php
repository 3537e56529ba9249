<?php

declare(strict_types=1);

namespace Actium;

use Actium\Raw\Abi;

/** What a full mailbox does with one more message. */
enum Overflow: int
{
    case Fail = Abi::OVERFLOW_FAIL;
    case DropNewest = Abi::OVERFLOW_DROP_NEWEST;
    case DropOldest = Abi::OVERFLOW_DROP_OLDEST;
}
