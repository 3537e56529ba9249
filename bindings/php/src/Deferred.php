<?php

declare(strict_types=1);

namespace Actium;

use Actium\Internal\Promise;
use Throwable;

/**
 * A future that is settled by hand, once.
 *
 * @template T
 */
final readonly class Deferred
{
    /** @internal */
    public function __construct(private Promise $promise)
    {
    }

    /** @param T $value */
    public function resolve(mixed $value = null): void
    {
        $this->promise->resolve($value);
    }

    public function reject(Throwable $error): void
    {
        $this->promise->reject($error);
    }

    /** @return Future<T> */
    public function future(): Future
    {
        return $this->promise;
    }

    /** @return T */
    public function await(): mixed
    {
        return $this->promise->await();
    }
}
