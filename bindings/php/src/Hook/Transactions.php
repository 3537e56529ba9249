<?php

declare(strict_types=1);

namespace Actium\Hook;

use Exception;
use Fiber;
use PDO;
use Redis;
use WeakMap;

/**
 * @internal Ends the transactions that a cancellation cuts short. Code that rolls back in `catch (Exception)` is
 * right without the hook, and would leave the next handler's statements inside its transaction.
 */
final class Transactions
{
    /** @var WeakMap<PDO|Redis, int> who began the latest transaction */
    private WeakMap $begun;
    /** @var WeakMap<Fiber, int> whose hooked call was cancelled there */
    private WeakMap $doomed;

    public function __construct()
    {
        $this->begun = new WeakMap();
        $this->doomed = new WeakMap();
    }

    /** Looks at the client's method that is about to run. False if its caller must not be parked from now on. */
    public function review(int $self): bool
    {
        // This method, Hook's two, and the client's.
        $call = debug_backtrace(DEBUG_BACKTRACE_PROVIDE_OBJECT, 4)[3];
        if ($call['function'] !== '__construct') {
            $this->begun[$call['object']] = $self;

            return true;
        }
        $options = $call['object'] instanceof PDO ? $call['args'][3] ?? null : null;

        return !\is_array($options) || empty($options[PDO::ATTR_PERSISTENT]);
    }

    public function doom(int $self): void
    {
        $this->doomed[Fiber::getCurrent()] = $self;
    }

    /** The running code has ended with its cancellation. */
    public function tidy(): void
    {
        $self = Fiber::getCurrent() ? $this->doomed[Fiber::getCurrent()] ?? null : null;
        if ($self === null) {
            return;
        }
        unset($this->doomed[Fiber::getCurrent()]);
        $clients = [];
        foreach ($this->begun as $client => $beginner) {
            $beginner === $self && $clients[] = $client;
        }
        // The buffer makes these calls block, since a second cancellation would have nowhere to go.
        ob_start();
        array_map(self::end(...), $clients);
        ob_end_flush();
    }

    /** False if the connection is broken, which ends its transaction too. */
    private static function end(PDO|Redis $client): bool
    {
        try {
            return $client instanceof PDO
                ? !$client->inTransaction() || $client->rollBack()
                : $client->getMode() === Redis::ATOMIC || $client->discard();
        } catch (Exception) {
            return false;
        }
    }
}
