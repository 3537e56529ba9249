<?php

declare(strict_types=1);

namespace Actium;

/** An ask was not answered in time. */
final class AskTimeout extends Timeout
{
}
