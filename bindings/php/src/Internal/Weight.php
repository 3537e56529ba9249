<?php

declare(strict_types=1);

namespace Actium\Internal;

/** @internal Roughly how much memory a message keeps alive, so that few large ones are remembered. */
final class Weight
{
    private const VISITS = 64;
    private const SAMPLE = 16;
    private const SLOT = 16;
    private const HEAVIEST = 1 << 40;

    public static function estimate(mixed $message): int
    {
        $bytes = 0;
        // Each value comes with the number of values that it stands for, as only the start of a long list is read.
        $values = [[$message, 1]];
        for ($visit = 0; $visit < \count($values); ++$visit) {
            [$value, $share] = $values[$visit];
            $parts = self::parts($value);
            $bytes += $share * (\is_string($value) ? \strlen($value) : \count($parts) * self::SLOT);
            $most = min(self::VISITS - \count($values), array_is_list($parts) ? self::SAMPLE : self::VISITS);
            $sample = \array_slice($parts, 0, $most);
            foreach ($sample as $part) {
                $values[] = [$part, $share * \count($parts) / \count($sample)];
            }
        }

        return (int) min($bytes, self::HEAVIEST);
    }

    /** @return array<mixed> */
    private static function parts(mixed $value): array
    {
        if (\is_object($value)) {
            return Contents::isOurs($value) ? [] : Contents::of($value);
        }

        return \is_array($value) ? $value : [];
    }
}
