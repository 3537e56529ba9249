<?php

declare(strict_types=1);

namespace Actium;

use RuntimeException;

/** The base of every error that the actor system reports. */
class ActiumError extends RuntimeException
{
}
