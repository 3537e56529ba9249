<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\Cancelled;

/** @internal The waiter itself was cancelled, so ending with this is no failure. */
final class Unwinding extends Cancelled
{
}
