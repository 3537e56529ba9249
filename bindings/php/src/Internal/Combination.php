<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\Deferred;
use Actium\Duration;
use Actium\Future;
use Actium\Raw\Abi;
use Actium\Timeout;
use FFI\CData;
use Throwable;

/** @internal A future over others. The library says which member decided it, and the values are in those. */
final class Combination extends Promise
{
    /** @param array<Promise> $members */
    private function __construct(Engine $engine, int $handle, private array $members, private readonly bool $gathers)
    {
        parent::__construct($engine, $handle);
    }

    /** @param array<Future<mixed>|Deferred<mixed>> $futures */
    public static function all(Engine $engine, array $futures): self
    {
        $futures = array_map(self::futureOf(...), $futures);

        return new self($engine, self::combine($engine, 'actium_all', $futures), $futures, true);
    }

    /** @param array<Future<mixed>|Deferred<mixed>> $futures */
    public static function first(Engine $engine, array $futures): self
    {
        $futures = array_map(self::futureOf(...), $futures);

        return new self($engine, self::combine($engine, 'actium_first', $futures), $futures, false);
    }

    public static function timeout(Engine $engine, Future|Deferred $future, Duration $timeout): self
    {
        $future = self::futureOf($future);
        $handle = $engine->port->call('actium_timeout', self::handleOf($future, $engine), $timeout->nanoseconds);

        return new self($engine, $handle, [$future], false);
    }

    public function resume(): ?Throwable
    {
        return $this->resumeInFull();
    }

    protected function accept(CData $result): void
    {
        $decider = array_values($this->members)[$result->message->value] ?? null;
        try {
            $this->value = match (true) {
                $result->detail === Abi::OK && $this->gathers => array_map(
                    static fn (Promise $member): mixed => $member->result(),
                    $this->members,
                ),
                $result->detail !== Abi::CANCELLED && $decider?->done() => $decider->result(),
                $result->detail === Abi::TIMEOUT => throw new Timeout(Port::text($result->text)),
                default => throw $this->engine->port->rejection($result),
            };
        } catch (Throwable $error) {
            $this->error = $error;
        }
        $this->read = true;
        $this->members = [];
    }

    private static function futureOf(mixed $member): mixed
    {
        return $member instanceof Deferred ? $member->future() : $member;
    }

    /** @param array<mixed> $futures */
    private static function combine(Engine $engine, string $function, array $futures): int
    {
        $handles = $engine->port->ffi->new('actium_future[' . max(1, \count($futures)) . ']');
        foreach (array_values($futures) as $index => $future) {
            $handles[$index] = self::handleOf($future, $engine);
        }

        return $engine->port->call($function, $handles, \count($futures));
    }
}
