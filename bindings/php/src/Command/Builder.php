<?php

declare(strict_types=1);

namespace Actium\Command;

use Actium\ActiumError;
use Actium\Raw\Abi;

/** @internal `actium build`: compiles the library where the loader looks for the package's own. */
final class Builder
{
    private const NEEDS = 'It needs a C compiler, Meson and pkg-config, and for the reactor libuv. '
        . 'On Debian: apt-get install gcc libc6-dev meson pkgconf libuv1-dev';

    public static function run(): void
    {
        $package = \dirname(__DIR__, 4);
        $folder = "$package/build";
        // Wiping makes Meson look for libuv again, and forget where the package used to be.
        $wipe = is_file("$folder/build.ninja") ? ['--wipe'] : [];
        self::meson('setup', ...[...$wipe, $folder, $package]);
        self::meson('compile', '-C', $folder);
        echo "Built $folder/libactium.so.", Abi::ABI_MAJOR, "\n";
    }

    private static function meson(string ...$arguments): void
    {
        exec('meson ' . implode(' ', array_map(escapeshellarg(...), $arguments)) . ' 2>&1', $lines, $status);
        if ($status !== 0) {
            throw new ActiumError("the build failed:\n" . implode("\n", $lines) . "\n" . self::NEEDS);
        }
    }
}
