<?php

declare(strict_types=1);

namespace Actium\Hook;

use Actium\Internal\Dispatcher;
use Closure;
use Generator;
use ReflectionClass;
use ReflectionFunction;
use ReflectionMethod;

/** @internal Where PHP has state for the whole process half way, so that no other handler may run. */
final class Obstacles
{
    private const INCLUDES = ['include' => 1, 'include_once' => 1, 'require' => 1, 'require_once' => 1];
    /** PHP's own functions and classes that keep nothing but their stack while they call back. */
    private const HARMLESS = [
        'array_filter' => 1,
        'array_map' => 1,
        'array_reduce' => 1,
        'call_user_func' => 1,
        'call_user_func_array' => 1,
        'iterator_apply' => 1,
        'iterator_to_array' => 1,
        Closure::class => 1,
        Generator::class => 1,
        ReflectionClass::class => 1,
        ReflectionFunction::class => 1,
        ReflectionMethod::class => 1,
    ];

    private mixed $errorHandler;
    /** @var list<callable> */
    private array $autoloaders = [];
    /** @var array<string, list<array{int, int}>> the lines that those take up, by file */
    private array $autoloaderLines = [];

    public function __construct()
    {
        $this->takeBearings();
    }

    /** Notes the error handler that belongs to everybody. */
    public function takeBearings(): void
    {
        $this->errorHandler = self::errorHandler();
    }

    /** Until restore_error_handler(). */
    public function useRunsErrorHandler(): void
    {
        set_error_handler($this->errorHandler);
    }

    public function any(): bool
    {
        return ob_get_level() > 0
            || !Zend::canSwitch()
            || self::errorHandler() !== $this->errorHandler
            || $this->onStack(debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS));
    }

    private static function errorHandler(): mixed
    {
        $handler = set_error_handler(null);
        restore_error_handler();

        return $handler;
    }

    /** @param list<array<string, mixed>> $frames */
    private function onStack(array $frames): bool
    {
        $this->findAutoloaders();
        $isOurs = true;
        foreach ($frames as $index => $frame) {
            $class = $frame['class'] ?? null;
            if ($isOurs) {
                $isOurs = $frame['function'] !== 'receive';
            } elseif ($class === Dispatcher::class) {
                break;
            } elseif ($this->isObstacle($frame, $frames[$index + 1] ?? [])) {
                return true;
            }
        }

        return false;
    }

    /**
     * @param array<string, mixed> $frame
     * @param array<string, mixed> $caller
     */
    private function isObstacle(array $frame, array $caller): bool
    {
        if (!isset($frame['file'])) {
            return !isset(self::HARMLESS[$caller['class'] ?? $caller['function'] ?? '']);
        }
        foreach ($this->autoloaderLines[$frame['file']] ?? [] as [$first, $last]) {
            if ($frame['line'] >= $first && $frame['line'] <= $last) {
                return true;
            }
        }

        return !isset($frame['class']) && isset(self::INCLUDES[$frame['function']]);
    }

    /** A trace does not say that a function was called to load a class. */
    private function findAutoloaders(): void
    {
        $autoloaders = spl_autoload_functions();
        if ($autoloaders === $this->autoloaders) {
            return;
        }
        $this->autoloaders = $autoloaders;
        $this->autoloaderLines = [];
        foreach ($autoloaders as $autoloader) {
            $code = \is_array($autoloader) && method_exists(...$autoloader)
                ? new ReflectionMethod(...$autoloader)
                : new ReflectionFunction($autoloader(...));
            $this->autoloaderLines[$code->getFileName()][] = [$code->getStartLine(), $code->getEndLine()];
        }
    }
}
