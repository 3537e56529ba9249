<?php

declare(strict_types=1);

namespace Actium;

/** A name is 1 to 255 bytes of UTF-8, with no "/", no control character and no leading "$". */
final class InvalidName extends ActiumError
{
}
