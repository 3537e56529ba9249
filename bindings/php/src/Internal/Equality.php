<?php

declare(strict_types=1);

namespace Actium\Internal;

use Closure;
use DateTimeInterface;
use ReflectionReference;

/** @internal Compares messages. PHP's == takes null for 0 inside an object, and dies on a cycle. */
final class Equality
{
    /** @var array<string, array{mixed, mixed}> pairs that have been met, kept so that their ids stay theirs */
    private array $met = [];

    public static function holds(mixed $one, mixed $other): bool
    {
        return (new self())->values($one, $other);
    }

    private function values(mixed $one, mixed $other): bool
    {
        return match (true) {
            \is_array($one) && \is_array($other) => $this->arrays($one, $other),
            \is_object($one) && \is_object($other) => $one === $other || $this->objects($one, $other),
            default => $one === $other,
        };
    }

    /**
     * @param array<mixed> $one
     * @param array<mixed> $other
     */
    private function arrays(array $one, array $other): bool
    {
        if (array_keys($one) !== array_keys($other)) {
            return false;
        }
        foreach ($one as $key => $value) {
            // Only a PHP reference can close a cycle of arrays.
            $ids = [ReflectionReference::fromArrayElement($one, $key)?->getId()];
            $ids[] = ReflectionReference::fromArrayElement($other, $key)?->getId();
            $isKnown = !\in_array(null, $ids, true) && $this->hasMet(implode($ids), $one, $other);
            if (!$isKnown && !$this->values($value, $other[$key])) {
                return false;
            }
        }

        return true;
    }

    private function objects(object $one, object $other): bool
    {
        return match (true) {
            $one::class !== $other::class, Contents::isOurs($one) => false,
            $one instanceof DateTimeInterface, $one instanceof Closure => $one == $other,
            $this->hasMet(spl_object_id($one) . ' ' . spl_object_id($other), $one, $other) => true,
            default => $this->properties(Contents::of($one), Contents::of($other)),
        };
    }

    /**
     * @param array<mixed> $one
     * @param array<mixed> $other
     */
    private function properties(array $one, array $other): bool
    {
        ksort($one, SORT_STRING);
        ksort($other, SORT_STRING);

        return $this->arrays($one, $other);
    }

    private function hasMet(string $pair, mixed $one, mixed $other): bool
    {
        $known = isset($this->met[$pair]);
        $this->met[$pair] ??= [$one, $other];

        return $known;
    }
}
