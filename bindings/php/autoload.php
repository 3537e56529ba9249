<?php

// Loads Actium without Composer.

declare(strict_types=1);

require_once __DIR__ . '/psr/autoload.php';

spl_autoload_register(static function (string $class): void {
    if (str_starts_with($class, 'Actium\\')) {
        $file = __DIR__ . '/src/' . strtr(substr($class, strlen('Actium\\')), '\\', '/') . '.php';
        if (is_file($file)) {
            require $file;
        }
    }
});
