<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\ActiumError;
use WeakReference;

/** @internal Whether one more Fiber is safe. PHP dies, past any catch, when memory or memory maps run out. */
final class Headroom
{
    private const MAPS_PER_FIBER = 2;
    private const SPARE_MAPS = 2048;
    private const SPARE_BYTES = 4 << 20;
    private const RECOUNT_AFTER_NS = 1_000_000_000;

    /** Counting the maps takes milliseconds, so it waits until there are this many Fibers. */
    private static int $recountAt = 256;
    private static int $fullUntil = 0;
    private static int $maxMaps = 0;
    /** @var WeakReference<ActiumError>|null */
    private static ?WeakReference $error = null;

    /** Why there is no room, or null. */
    public static function shortage(int $fibers): ?string
    {
        $setting = self::memoryShortage() ?? self::mapShortage($fibers);

        return $setting === null ? null : "cannot wait: $fibers Fibers are in use, and $setting leaves no room for "
            . 'another: raise it, or have fewer handlers and tasks waiting at one time';
    }

    /** One exception serves a whole shortage, as a trace for each waiter would use up what memory is left. */
    public static function error(string $shortage): ActiumError
    {
        $error = self::$error?->get();
        if ($error?->getMessage() !== $shortage) {
            self::$error = WeakReference::create($error = new ActiumError($shortage));
        }

        return $error;
    }

    private static function memoryShortage(): ?string
    {
        $setting = \ini_get('memory_limit');
        $limit = ini_parse_quantity($setting);
        $spare = max(self::SPARE_BYTES, intdiv($limit, 8));

        return $limit > 0 && memory_get_usage() + $spare > $limit ? "memory_limit=$setting" : null;
    }

    private static function mapShortage(int $fibers): ?string
    {
        if ($fibers >= self::$recountAt && hrtime(true) >= self::$fullUntil) {
            $room = intdiv(self::freeMaps() - self::SPARE_MAPS, self::MAPS_PER_FIBER);
            // Half, since the rest of the program makes maps too.
            self::$recountAt = $fibers + max(0, intdiv($room, 2));
            self::$fullUntil = self::$recountAt > $fibers ? 0 : hrtime(true) + self::RECOUNT_AFTER_NS;
        }

        return $fibers < self::$recountAt ? null : 'the sysctl vm.max_map_count=' . self::$maxMaps;
    }

    private static function freeMaps(): int
    {
        // Where /proc is out of reach, as under open_basedir, only Fiber::start() can refuse.
        // An error handler of the user's would see the warnings even under @, and may throw.
        set_error_handler(static fn (): bool => true);
        try {
            self::$maxMaps = (int) file_get_contents('/proc/sys/vm/max_map_count');
            $maps = self::$maxMaps > 0 ? fopen('/proc/self/maps', 'r') : false;
        } finally {
            restore_error_handler();
        }
        if ($maps === false) {
            return PHP_INT_MAX;
        }
        $free = self::$maxMaps;
        while (!feof($maps)) {
            $free -= substr_count((string) fread($maps, 1 << 16), "\n");
        }

        return $free;
    }
}
