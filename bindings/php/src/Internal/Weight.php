<?php

declare(strict_types=1);

namespace Actium\Internal;

/** @internal Roughly how much memory a message keeps alive, so that few large ones are remembered. */
final class Weight
{
    private const VISITS = 64;
    private const SLOT = 16;

    public static function estimate(mixed $message): int
    {
        $bytes = 0;
        $values = [$message];
        for ($visit = 0; $visit < \count($values); ++$visit) {
            $value = $values[$visit];
            $parts = self::parts($value);
            $bytes += \is_string($value) ? \strlen($value) : \count($parts) * self::SLOT;
            array_push($values, ...array_values(\array_slice($parts, 0, self::VISITS - \count($values))));
        }

        return $bytes;
    }

    /** @return array<mixed> */
    private static function parts(mixed $value): array
    {
        if (\is_object($value)) {
            // A reference leads to the whole system, which the message does not keep alive.
            return str_starts_with($value::class, __NAMESPACE__) ? [] : get_mangled_object_vars($value);
        }

        return \is_array($value) ? $value : [];
    }
}
