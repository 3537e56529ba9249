<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\Raw\Abi;
use FFI;
use WeakReference;

/** @internal Finds the cell and the one reference for an actor's handle. */
final class Actors
{
    private const FIRST_SWEEP = 1024;

    /** @var array<int, Cell> the living */
    public $cells = [];
    /** @var array<int, WeakReference<Reference>> the stopped, and probes, for as long as the user holds their references */
    private $stopped = [];
    private int $sweepAt = self::FIRST_SWEEP;

    public function __construct(private readonly Engine $engine)
    {
    }

    public function reference(int $handle, string $path = ''): Reference
    {
        $reference = $this->cells[$handle]->self ?? ($this->stopped[$handle] ?? null)?->get();
        if ($reference === null) {
            $reference = new Reference($this->engine, $handle, null, $path ?: $this->path($handle));
            $this->remember($handle, WeakReference::create($reference));
        }

        return $reference;
    }

    public function sender(int $handle): ?Reference
    {
        if ($handle === 0) {
            return null;
        }

        return $this->engine->port->ffi->actium_is_actor($handle)
            ? $this->reference($handle)
            : new Asker($this->engine, $handle, null, '/ask');
    }

    public function free(int $handle): void
    {
        $cell = $this->cells[$handle] ?? null;
        if ($cell !== null) {
            $this->remember($handle, WeakReference::create($cell->self));
            unset($this->cells[$handle]);
            $cell->clear();
        }
    }

    /** @param WeakReference<Reference> $reference */
    private function remember(int $handle, WeakReference $reference): void
    {
        $this->stopped[$handle] = $reference;
        if (\count($this->stopped) >= $this->sweepAt) {
            $held = [];
            foreach ($this->stopped as $stopped => $weak) {
                if ($weak->get() !== null) {
                    $held[$stopped] = $weak;
                }
            }
            $this->stopped = $held;
            $this->sweepAt = max(self::FIRST_SWEEP, 2 * \count($held));
        }
    }

    /** The library forgets the path of an actor that stopped long ago. */
    private function path(int $handle): string
    {
        $port = $this->engine->port;
        $length = $port->attempt('actium_path', $handle, null, 0);
        if ($length < Abi::OK) {
            return '/stopped';
        }
        $path = $port->ffi->new('char[' . ($length + 1) . ']');
        $port->call('actium_path', $handle, $path, $length + 1);

        return FFI::string($path, $length);
    }
}
