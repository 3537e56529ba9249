<?php

declare(strict_types=1);

namespace Actium\Internal;

use Exception;
use Fiber;
use FiberError;

/** @internal The pool of Fibers in which dispatch loops run. A new one costs as much as thirty messages. */
final class Fibers
{
    /** What a Fiber suspends with when its job is done. */
    public const IDLE = self::class;
    private const KEPT = 256;

    /** @var list<Fiber> */
    private static array $idle = [];
    private static int $alive = 0;

    /**
     * @return Fiber|string an idle Fiber, or why there is none
     * @throws FiberError where PHP cannot switch
     */
    public static function take(): Fiber|string
    {
        return \array_pop(self::$idle) ?? Headroom::shortage(self::$alive) ?? self::start();
    }

    public static function give(Fiber $fiber): void
    {
        if (\count(self::$idle) < self::KEPT && $fiber->isSuspended()) {
            self::$idle[] = $fiber;
        }
    }

    private static function start(): Fiber|string
    {
        $fiber = new Fiber(self::work(...));
        try {
            $fiber->start();
        } catch (Exception $error) {
            return "cannot wait: {$error->getMessage()}: see vm.max_map_count, fiber.stack_size and ulimit -v";
        }

        return $fiber;
    }

    private static function work(): void
    {
        ++self::$alive;
        try {
            do {
                // No variable may hold the dispatcher while this Fiber is idle, or its runtime would never end.
                $dispatcher = null;
                $dispatcher = Fiber::suspend(self::IDLE);
            } while (!$dispatcher instanceof Dispatcher || $dispatcher->work());
        } finally {
            --self::$alive;
        }
    }
}
