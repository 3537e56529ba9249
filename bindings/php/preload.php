<?php

// For opcache.preload. Outside the command line, PHP allows FFI only to preloaded code by default.

declare(strict_types=1);

require_once __DIR__ . '/autoload.php';

foreach ([...glob(__DIR__ . '/src/*.php'), ...glob(__DIR__ . '/src/*/*.php')] as $file) {
    require_once $file;
}
