<?php

declare(strict_types=1);

namespace Actium;

/** The receiver of an ask called unhandled(). */
final class Unhandled extends ActiumError
{
}
