<?php

declare(strict_types=1);

namespace Actium;

/** A living sibling has that name. */
final class NameTaken extends ActiumError
{
}
