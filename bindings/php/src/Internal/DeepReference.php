<?php

declare(strict_types=1);

namespace Actium\Internal;

/** @internal An actor far down the tree. PHP would free its chain of parents by recursion, and run out of stack. */
final class DeepReference extends Reference
{
    /** @var list<?Reference> */
    private static array $orphans = [];
    private static bool $freeing = false;

    public function __destruct()
    {
        self::$orphans[] = $this->parent;
        $this->parent = null;
        if (!self::$freeing) {
            self::$freeing = true;
            while (self::$orphans !== []) {
                array_pop(self::$orphans);
            }
            self::$freeing = false;
        }
    }
}
