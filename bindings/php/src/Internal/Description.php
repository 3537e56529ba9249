<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\ActorRef;
use UnitEnum;

/** @internal A value in a few words. It runs none of the user's code, and its cost has a bound. */
final class Description
{
    private const LONGEST = 121;
    private const PARTS = 6;
    private const JSON = JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE;

    public static function brief(mixed $value, int $depth = 2): string
    {
        return match (true) {
            \is_string($value) => json_encode(substr($value, 0, self::LONGEST), self::JSON),
            \is_scalar($value) => var_export($value, true),
            \is_array($value) => '[' . self::parts($value, $depth) . ']',
            $value instanceof ActorRef => $value->path(),
            $value instanceof UnitEnum => self::shortName($value) . "::$value->name",
            \is_object($value) => self::shortName($value) . '(' . self::parts(get_object_vars($value), $depth) . ')',
            default => get_debug_type($value),
        };
    }

    /** @param array<mixed> $values */
    private static function parts(array $values, int $depth): string
    {
        $parts = [];
        foreach (\array_slice($values, 0, $depth > 0 ? self::PARTS : 0) as $key => $value) {
            $parts[] = (\is_string($key) ? "$key: " : '') . self::brief($value, $depth - 1);
        }

        return implode(', ', \count($parts) < \count($values) ? [...$parts, '...'] : $parts);
    }

    private static function shortName(object $value): string
    {
        return substr(strrchr('\\' . get_debug_type($value), '\\'), 1);
    }
}
