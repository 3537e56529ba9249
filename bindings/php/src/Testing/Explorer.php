<?php

declare(strict_types=1);

namespace Actium\Testing;

use Actium\Internal\Errors;
use Actium\Internal\Library;
use Actium\Internal\Operation;
use Actium\Internal\Port;
use Actium\Interrupted;
use Actium\Raw\Abi;
use Actium\Runtime\StepRuntime;
use FFI;
use FFI\CData;
use Throwable;
use ValueError;

/** Runs a scenario in many orders, to find the one that breaks it. */
final class Explorer
{
    private readonly FFI $ffi;
    private readonly CData $explorer;
    private ?Throwable $lastError = null;

    /** @param array<string, int|CData> $settings fields of actium_explore_options */
    private function __construct(array $settings)
    {
        $this->ffi = Library::ffi();
        $made = $this->ffi->new('actium_explorer *[1]');
        $options = Library::options('actium_explore_options', $settings);
        Errors::check($this->ffi->actium_explorer_create($options, $made));
        $this->explorer = clone $made[0];
    }

    public function __destruct()
    {
        $this->ffi->actium_explorer_destroy($this->explorer);
    }

    /**
     * Gives the scenario a fresh runtime for each run, and closes that afterwards.
     *
     * @param callable(StepRuntime): mixed $scenario
     * @param bool $exhaustive try every order, one after another, in place of random ones
     * @param int|null $maxSteps turns, while the clock stands still, that count as a livelock; by default 100,000
     * @throws ExplorationFailed
     * @throws ScheduleMismatch when the scenario is not deterministic
     */
    public static function explore(
        callable $scenario,
        int $runs = 1000,
        ?int $seed = null,
        Faults $faults = new Faults(),
        bool $exhaustive = false,
        ?int $maxSteps = null,
    ): Exploration {
        if ($runs < 1 || ($maxSteps ?? 1) < 1) {
            throw new ValueError('runs and maxSteps must be at least 1');
        }
        $flags = self::flagsOf($faults);
        if ($exhaustive && $flags !== 0) {
            throw new ValueError('an exhaustive exploration cannot have faults');
        }
        $flags |= ($exhaustive ? Abi::EXHAUSTIVE : 0) | ($seed === null ? Abi::ANY_SEED : 0);
        $limits = ['runs' => $runs, 'max_steps' => $maxSteps ?? 0, 'max_faults' => $faults->max];
        $explorer = new self(['flags' => $flags, 'seed' => $seed ?? 0] + $limits);
        $found = $explorer->search($scenario, quiet: true);
        if ($found->verdict === Abi::VERDICT_FAILED) {
            throw new ExplorationFailed(
                Port::text($found->text),
                $found->seed,
                Port::text($found->schedule),
                $found->departures,
                Port::text($found->diagram),
                $explorer->lastError,
            );
        }

        return new Exploration($found->runs, $found->seed, $found->verdict === Abi::VERDICT_EXHAUSTED);
    }

    /**
     * Runs the scenario once in that order, and throws what it throws.
     *
     * @param callable(StepRuntime): mixed $scenario
     * @throws ScheduleMismatch
     */
    public static function replay(callable $scenario, string $schedule): void
    {
        $text = Library::text(Operation::text($schedule, 'a schedule'));
        $explorer = new self(['schedule' => $text]);
        $explorer->search($scenario, quiet: false);
        if ($explorer->lastError !== null) {
            throw $explorer->lastError;
        }
    }

    /**
     * Gives the actium_finding, whose strings last as long as this explorer.
     *
     * @SuppressWarnings(PHPMD.UnusedPrivateMethod) the static methods call it
     */
    private function search(callable $scenario, bool $quiet): CData
    {
        while ($port = Port::next($this->explorer)) {
            $this->lastError = self::attempt($scenario, StepRuntime::adopt($port), $quiet);
            $kind = $this->lastError === null ? null : self::kindOf($this->lastError);
            Errors::check($this->ffi->actium_explorer_end($this->explorer, $kind));
        }
        $found = $this->ffi->new('actium_finding');
        Errors::check($this->ffi->actium_explorer_finding($this->explorer, FFI::addr($found)));
        $text = Port::text($found->text);

        return match ($found->verdict) {
            Abi::VERDICT_INVALID => throw new ValueError($text),
            Abi::VERDICT_MISMATCH => throw new ScheduleMismatch($text, $found->turn, $this->lastError),
            default => $found,
        };
    }

    private static function attempt(callable $scenario, StepRuntime $runtime, bool $quiet): ?Throwable
    {
        $engine = $runtime->engine();
        $engine->log->quiet = $quiet;
        $errors = [];
        foreach ([fn () => $scenario($runtime), $engine->close(...), $engine->destroy(...)] as $part) {
            try {
                $part();
            } catch (Throwable $error) {
                $errors[] = $error;
            }
        }
        foreach ($errors as $error) {
            if ($error instanceof Interrupted) {
                throw $error;
            }
        }

        return $errors[0] ?? null;
    }

    /** Shrinking keeps to one kind of failure: the error's class, and the user's line that raised it. */
    private static function kindOf(Throwable $error): string
    {
        $kind = get_debug_type($error);
        foreach ([['file' => $error->getFile(), 'line' => $error->getLine()], ...$error->getTrace()] as $frame) {
            $file = $frame['file'] ?? __FILE__;
            if (!str_starts_with($file, \dirname(__DIR__) . '/') && stripos($file, '/phpunit/') === false) {
                return "$kind at $file:{$frame['line']}";
            }
        }

        return $kind;
    }

    private static function flagsOf(Faults $faults): int
    {
        return ($faults->fail ? Abi::FAULT_FAIL : 0)
            | ($faults->time ? Abi::FAULT_TIME : 0)
            | ($faults->delay ? Abi::FAULT_DELAY : 0)
            | ($faults->split ? Abi::FAULT_SPLIT : 0)
            | ($faults->cut ? Abi::FAULT_CUT : 0);
    }
}
