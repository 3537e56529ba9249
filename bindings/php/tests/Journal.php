<?php

declare(strict_types=1);

namespace Actium\Tests;

use Psr\Log\AbstractLogger;

/** A PSR-3 logger that keeps what it is given. */
final class Journal extends AbstractLogger
{
    public array $entries = [];

    public function log($level, $message, array $context = []): void
    {
        $this->entries[] = ['level' => $level, 'message' => $message] + $context;
    }
}
