<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\ActorSystem;
use Actium\Io\Endpoint;
use Actium\Runtime\Runtime;
use ArrayIterator;
use ArrayObject;
use Closure;
use ReflectionFunction;
use ReflectionMethod;
use SplDoublyLinkedList;
use SplHeap;
use SplObjectStorage;
use SplPriorityQueue;

/** @internal What an object holds, found without running any of the user's code. */
final class Contents
{
    /** PHP's own containers keep their elements outside their properties, and these give both. */
    private const READERS = [
        ArrayObject::class => '__serialize',
        ArrayIterator::class => '__serialize',
        SplDoublyLinkedList::class => '__serialize',
        SplObjectStorage::class => '__serialize',
        SplHeap::class => '__debugInfo',
        SplPriorityQueue::class => '__debugInfo',
    ];

    /** Whether it is a part of a runtime. That leads to the whole system, and is equal only to itself. */
    public static function isOurs(object $object): bool
    {
        return $object instanceof Endpoint || $object instanceof Runtime || $object instanceof ActorSystem
            || str_starts_with($object::class, __NAMESPACE__ . '\\');
    }

    /** @return array<mixed> */
    public static function of(object $object): array
    {
        if ($object instanceof Closure) {
            return (new ReflectionFunction($object))->getClosureUsedVariables();
        }
        foreach (self::READERS as $class => $reader) {
            if ($object instanceof $class) {
                return (new ReflectionMethod($class, $reader))->invoke($object);
            }
        }

        return (array) $object;
    }
}
