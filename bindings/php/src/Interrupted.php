<?php

declare(strict_types=1);

namespace Actium;

use Error;

/**
 * Throw this, as from a pcntl handler, to end the running call, which throws it in turn.
 *
 * It is no actor's failure, and the system stays usable.
 */
class Interrupted extends Error
{
}
