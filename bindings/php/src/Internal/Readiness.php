<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\Cancelled;
use Actium\Duration;
use Actium\Io\SocketClosed;

/** @internal Waits for PHP streams. */
final class Readiness
{
    /** @var array<int, resource> by the handle of the wait */
    private array $streams = [];

    public function __construct(private readonly Engine $engine)
    {
    }

    /** @param int|null $descriptor null when the stream is ready */
    public function wait(string $function, mixed $stream, ?int $descriptor, ?Duration $timeout): void
    {
        $engine = $this->engine;
        // Even a stream that is ready yields, or a loop that leaves half a line in its buffer would starve the rest.
        $handle = $engine->port->call(...($descriptor === null ? ['actium_yield'] : [$function, $descriptor]));
        $ready = new Promise($engine, $handle);
        $wait = $timeout === null || $descriptor === null ? $ready : Combination::timeout($engine, $ready, $timeout);
        $this->streams[$handle] = $stream;
        try {
            $wait->await();
        } catch (Cancelled $error) {
            if ($error instanceof Unwinding || \is_resource($stream)) {
                throw $error;
            }
        } finally {
            unset($this->streams[$handle]);
        }
        if (!\is_resource($stream)) {
            throw new SocketClosed('the stream was closed during the wait');
        }
    }

    /** Neither PHP nor the system reports an fclose(), so this looks for one before the runtime sleeps. */
    public function endClosed(): void
    {
        foreach ($this->streams as $handle => $stream) {
            if (!\is_resource($stream)) {
                $this->engine->port->call('actium_cancel', $handle);
            }
        }
    }
}
