<?php

declare(strict_types=1);

namespace Actium;

/** No message came for as long as setReceiveTimeout() allows. */
final readonly class ReceiveTimeout implements Signal
{
}
