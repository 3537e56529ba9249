<?php

declare(strict_types=1);

namespace Actium\Hook;

use Closure;
use FFI;

/** @internal The switches in PHP's engine that the hook needs. */
final class Zend
{
    private const DECLARATIONS = '
        intptr_t zend_interrupt_function;
        bool zend_fiber_switch_blocked(void);
        void zend_fiber_switch_block(void);
        void zend_fiber_switch_unblock(void);';

    private static ?FFI $ffi = null;

    /**
     * The library knows the engine of these versions. A server's next request would find gates with no callback
     * behind them, and compiled code can go round a gate.
     */
    public static function isSuitable(): bool
    {
        $isKnown = PHP_VERSION_ID < 80400 && !PHP_ZTS && PHP_INT_SIZE === 8 && PHP_SAPI === 'cli';
        if (!$isKnown || self::compiles()) {
            return false;
        }
        try {
            self::$ffi ??= FFI::cdef(self::DECLARATIONS);
        } catch (FFI\Exception) {
            return false;
        }

        return true;
    }

    /** False in a destructor or a signal handler. */
    public static function canSwitch(): bool
    {
        return !self::$ffi->zend_fiber_switch_blocked();
    }

    /** For code that comes back before anything beneath it goes on, as a plain call does. */
    public static function whileSwitching(Closure $code): void
    {
        for ($blocks = 0; !self::canSwitch(); ++$blocks) {
            self::$ffi->zend_fiber_switch_unblock();
        }
        try {
            $code();
        } finally {
            for (; $blocks > 0; --$blocks) {
                self::$ffi->zend_fiber_switch_block();
            }
        }
    }

    /** Sets the function through which asynchronous signal handlers run. */
    public static function setInterrupts(int $function): void
    {
        self::$ffi->zend_interrupt_function = $function;
    }

    /** opcache_get_status() can warn, and an error handler can make that an exception. */
    private static function compiles(): bool
    {
        $isOn = static fn (string $name): bool => !\in_array(
            strtolower((string) \ini_get("opcache.$name")),
            ['', '0', 'off', 'disable'],
            true,
        );

        return $isOn('enable') && $isOn('enable_cli') && $isOn('jit') && $isOn('jit_buffer_size');
    }
}
