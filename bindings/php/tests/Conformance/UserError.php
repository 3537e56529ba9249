<?php

declare(strict_types=1);

namespace Actium\Tests\Conformance;

use Exception;

final class UserError extends Exception
{
}
