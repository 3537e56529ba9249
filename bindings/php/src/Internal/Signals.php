<?php

declare(strict_types=1);

namespace Actium\Internal;

/** @internal PHP's signal handlers, where pcntl is there. */
final class Signals
{
    /** Keeps asynchronous handlers from running, and says whether they were on. */
    public static function hold(): bool
    {
        return \function_exists('pcntl_async_signals') && \pcntl_async_signals(false);
    }

    public static function allow(): void
    {
        pcntl_async_signals(true);
    }

    /** Whether the script can have handlers. Finding out whether it has any costs as much as assuming so. */
    public static function areHandled(): bool
    {
        return \function_exists('pcntl_signal_dispatch');
    }

    public static function dispatch(): void
    {
        if (self::areHandled()) {
            pcntl_signal_dispatch();
        }
    }
}
