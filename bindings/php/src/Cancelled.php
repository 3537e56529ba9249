<?php

declare(strict_types=1);

namespace Actium;

use Error;

/**
 * Thrown by a wait when the waiter, or the future that it waits for, is cancelled.
 *
 * It is no Exception, so that `catch (Exception)` does not keep a stopped handler going.
 */
class Cancelled extends Error
{
}
