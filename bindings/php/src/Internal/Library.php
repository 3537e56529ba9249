<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\ActiumError;
use Actium\Raw\Abi;
use FFI;
use FFI\CData;

/** @internal Finds and loads libactium, and makes its structs. */
final class Library
{
    private const SONAME = 'libactium.so.' . Abi::ABI_MAJOR;
    private const INSTALL = 'run `vendor/bin/actium build`, install it with `meson install`, '
        . 'or set ACTIUM_LIBRARY to its path';

    private static ?FFI $ffi = null;

    public static function ffi(): FFI
    {
        return self::$ffi ??= self::load();
    }

    /**
     * One of the structs that begin with their size.
     *
     * @param array<string, int|CData|null> $fields
     */
    public static function options(string $type, array $fields = []): CData
    {
        $options = self::ffi()->new("{$type}[1]");
        foreach (['size' => FFI::sizeof($options)] + $fields as $field => $value) {
            // Adding 0 makes a pointer of an array, which the caller keeps alive.
            $options[0]->$field = $value === null ? null : $value + 0;
        }

        return $options;
    }

    /** A copy with a NUL after it, as a struct cannot point to a PHP string. */
    public static function text(string $text): CData
    {
        $bytes = self::ffi()->new('char[' . (\strlen($text) + 1) . ']');
        FFI::memcpy($bytes, $text, \strlen($text));

        return $bytes;
    }

    private static function load(): FFI
    {
        self::requireFfi();
        $chosen = getenv('ACTIUM_LIBRARY');
        if ($chosen) {
            return self::open($chosen);
        }
        $packaged = \dirname(__DIR__, 4) . '/build/' . self::SONAME;

        return self::preloaded() ?? self::open(is_file($packaged) ? $packaged : self::SONAME);
    }

    private static function requireFfi(): void
    {
        if (!\extension_loaded('ffi')) {
            throw new ActiumError("Actium needs PHP's FFI extension: add extension=ffi to php.ini");
        }
        try {
            FFI::cdef();
        } catch (FFI\Exception $error) {
            $preload = \dirname(__DIR__, 2) . '/preload.php';
            throw new ActiumError("PHP forbids FFI here: set ffi.enable=1, or opcache.preload=$preload", 0, $error);
        }
    }

    private static function preloaded(): ?FFI
    {
        try {
            return self::checked(FFI::scope('ACTIUM'), 'the preloaded library');
        } catch (FFI\Exception) {
            return null;
        }
    }

    private static function open(string $path): FFI
    {
        try {
            // The version comes first, as one missing function fails the whole header.
            self::checked(FFI::cdef('int32_t actium_abi_version(void);', $path), $path);

            return FFI::cdef(file_get_contents(__DIR__ . '/../Raw/actium.h'), $path);
        } catch (FFI\Exception $error) {
            throw new ActiumError("cannot load $path: " . self::INSTALL . " ({$error->getMessage()})", 0, $error);
        }
    }

    private static function checked(FFI $ffi, string $path): FFI
    {
        $version = $ffi->actium_abi_version();
        [$major, $minor] = [$version >> 16, $version & 0xffff];
        if ($major !== Abi::ABI_MAJOR || $minor < Abi::ABI_MINOR) {
            $needed = Abi::ABI_MAJOR . '.' . Abi::ABI_MINOR;
            throw new ActiumError("$path has ABI $major.$minor, and this package needs $needed: " . self::INSTALL);
        }

        return $ffi;
    }
}
