<?php

declare(strict_types=1);

namespace Actium\Io;

/** A host's name could not be looked up. */
final class UnknownHost extends IoError
{
}
