<?php

declare(strict_types=1);

namespace Actium;

/** What is waited for can never happen. The message says who waits for what. */
final class Deadlock extends ActiumError
{
}
