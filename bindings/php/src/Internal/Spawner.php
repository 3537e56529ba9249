<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\Actor;
use Actium\Directive;
use Actium\Mailbox;
use Actium\Raw\Abi;
use Actium\Raw\Word;
use Actium\Supervision;
use Closure;
use FFI;
use FFI\CData;
use ReflectionClass;
use TypeError;
use ValueError;

/** @internal Starts actors. */
final class Spawner
{
    private const FUNCTION_FLAGS = Abi::SKIP_FIRST_START | Abi::SKIP_STOP | Abi::SKIP_PRE_RESTART;

    /** @var array<class-string<Actor>, int> */
    private static array $classFlags = [];

    /** @var array<int, array{Cell, ?Reference, ?string}> actors whose handle comes with their START */
    private array $starting = [];
    private int $context = 0;
    private readonly Port $port;
    /** Most actors have no options of their own and share these, which cost a write only when they change. */
    private readonly CData $plain;
    private int $plainFlags = 0;
    private int $plainParent = 0;

    public function __construct(private readonly Engine $engine)
    {
        $this->port = $engine->port;
        $this->plain = Library::options('actium_spawn_options');
    }

    /** @param array<mixed> $args */
    public function spawn(
        ?Reference $parent,
        mixed $behavior,
        ?string $name,
        array $args,
        ?Mailbox $mailbox,
        ?Supervision $supervision,
    ): Reference {
        $cell = new Cell($this->engine, $behavior instanceof Closure ? $behavior : self::resolve($behavior));
        $flags = \is_string($cell->behavior) ? self::flagsOf($behavior) : self::FUNCTION_FLAGS;
        $parentHandle = $parent->handle ?? 0;
        if ($name === null && $mailbox === null && $supervision === null) {
            $options = $this->plain;
            if ($flags !== $this->plainFlags || $parentHandle !== $this->plainParent) {
                $options[0]->flags = $this->plainFlags = $flags;
                $options[0]->parent = $this->plainParent = $parentHandle;
            }
        } else {
            // The options point into the other two, which must last until the call.
            $buffers = [$name === null ? null : Library::text($name), $this->policy($supervision)];
            $options = $this->options($flags, $parentHandle, $mailbox, ...$buffers);
            $cell->decider = $supervision?->directive instanceof Closure ? $supervision->directive : null;
        }
        if ($flags !== self::FUNCTION_FLAGS) {
            $cell->args = $args;

            return $this->spawnInstance($cell, $parent, $name, $options);
        }
        if ($args !== []) {
            throw new ValueError('args go to the constructor of an Actor, and this behavior is a function');
        }
        // With no start hook no event can come, so this needs no dispatcher.
        $port = $this->port;
        $port->posted = 0;
        $port->quiet = false;
        $handle = $port->ffi->actium_spawn($port->runtime, null, 0, $options);
        if ($handle < 0) {
            throw $port->error($handle);
        }
        $cell->handler = $cell->behavior;

        return $this->enrol($cell, $handle, $parent, $name);
    }

    /** Gives a starting actor its reference. */
    public function admit(int $context, int $handle): Cell
    {
        [$cell, $parent, $name] = $this->starting[$context];
        $this->enrol($cell, $handle, $parent, $name);

        return $cell;
    }

    private function enrol(Cell $cell, int $handle, ?Reference $parent, ?string $name): Reference
    {
        $name ??= $this->port->words[Word::SERIAL];
        $this->engine->actors->cells[$handle] = $cell;

        return $cell->self = isset($parent->parent->parent->parent->parent->parent->parent->parent)
            ? new DeepReference($this->engine, $handle, $parent, $name)
            : new Reference($this->engine, $handle, $parent, $name);
    }

    private function spawnInstance(Cell $cell, ?Reference $parent, ?string $name, CData $options): Reference
    {
        $context = ++$this->context;
        $this->starting[$context] = [$cell, $parent, $name];
        try {
            $this->engine->dispatcher->call('actium_spawn', null, $context, $options);
        } finally {
            unset($this->starting[$context]);
        }

        return $cell->self;
    }

    private static function resolve(string|callable $behavior): Closure|string
    {
        $isClass = \is_string($behavior) && (isset(self::$classFlags[$behavior]) || !\is_callable($behavior));

        return $isClass ? $behavior : $behavior(...);
    }

    private static function flagsOf(string $class): int
    {
        return self::$classFlags[$class] ??= self::inspect($class);
    }

    private static function inspect(string $class): int
    {
        if (!is_subclass_of($class, Actor::class) || !($type = new ReflectionClass($class))->isInstantiable()) {
            throw new TypeError("a behavior is a callable or a concrete subclass of Actium\\Actor, not \"$class\"");
        }

        $skipUnless = fn (string $hook, int $flag): int => $type->getMethod($hook)->class === Actor::class ? $flag : 0;

        return $skipUnless('onSignal', Abi::SKIP_PRE_RESTART) | $skipUnless('onStop', Abi::SKIP_STOP);
    }

    private function options(int $flags, int $parent, ?Mailbox $mailbox, ?CData $name, ?CData $policy): CData
    {
        return Library::options('actium_spawn_options', [
            'flags' => $flags,
            'parent' => $parent,
            'name' => $name,
            'name_size' => $name === null ? 0 : FFI::sizeof($name) - 1,
            'mailbox_capacity' => $mailbox->capacity ?? 0,
            'overflow' => $mailbox->overflow->value ?? 0,
            'supervision' => $policy,
        ]);
    }

    private function policy(?Supervision $supervision): ?CData
    {
        return $supervision === null ? null : Library::options('actium_supervision', [
            'directive' => $supervision->directive instanceof Directive ? $supervision->directive->value : Abi::DECIDE,
            'scope' => $supervision->scope->value,
            'max_restarts' => $supervision->maxRestarts ?: Abi::NONE,
            'within' => $supervision->within->nanoseconds,
            'backoff' => $supervision->backoff->nanoseconds,
            'max_backoff' => $supervision->maxBackoff->nanoseconds,
        ]);
    }
}
