<?php

declare(strict_types=1);

require_once dirname(__DIR__) . '/autoload.php';
require_once 'Psr/Log/autoload.php';

spl_autoload_register(static function (string $class): void {
    if (str_starts_with($class, 'Actium\\Tests\\')) {
        require __DIR__ . '/' . strtr(substr($class, strlen('Actium\\Tests\\')), '\\', '/') . '.php';
    }
});
