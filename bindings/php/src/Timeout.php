<?php

declare(strict_types=1);

namespace Actium;

/** A wait ran out of time. */
class Timeout extends ActiumError
{
}
