<?php

// Declares PSR-20's interface when it is first needed, unless an earlier autoloader has it.

declare(strict_types=1);

spl_autoload_register(static function (string $class): void {
    if ($class === Psr\Clock\ClockInterface::class) {
        require __DIR__ . '/ClockInterface.php';
    }
});
