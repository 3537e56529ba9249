<?php

declare(strict_types=1);

namespace Actium\Io;

use Actium\ActiumError;

/** The operating system refused. getCode() is its errno, or 0 in the subclasses. */
class IoError extends ActiumError
{
}
