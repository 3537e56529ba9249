<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\ActiumError;
use Actium\Raw\Abi;
use Actium\Raw\Word;
use FFI;
use FFI\CData;
use Throwable;

/**
 * @internal The boundary with one C runtime: calls, posts, and the tokens of PHP's values.
 *
 * An integer from zero up is its own token. Any other value is kept here under a negative one.
 *
 * A PHP call costs as much as a post, so Reference::tell(), Dispatcher::serve() and the few other hot
 * paths use the public fields directly.
 */
final class Port
{
    public readonly FFI $ffi;
    /** Null once the runtime is destroyed. */
    public ?CData $runtime;
    /** The C port, as 64-bit words, which PHP reads faster than a struct's fields. */
    public CData $words;
    public CData $event;
    /** How many posts the next call will carry out. */
    public int $posted = 0;
    /** Whether a batch may go on: nothing but tells has happened since the last event. */
    public bool $quiet = false;
    /** @var array<int, mixed> */
    public array $objects = [];
    public int $token = 0;
    private readonly CData $message;

    /** @param array<string, int> $settings fields of actium_runtime_options */
    public function __construct(array $settings)
    {
        $this->ffi = Library::ffi();
        $this->message = $this->ffi->new('actium_message[1]');
        $this->message[0]->tag = Abi::OBJECT;
        $runtime = $this->ffi->new('actium_runtime *[1]');
        $status = $this->ffi->actium_create($this->options('actium_runtime_options', $settings), $runtime);
        if ($status < 0) {
            throw Errors::make($status, $this->ffi->actium_explain(null, $status), null);
        }
        // A pointer read from an array is a view of it. This one is a copy.
        $this->runtime = clone $runtime[0];
        $port = $this->ffi->actium_port_of($this->runtime);
        $this->event = $port->event;
        $this->words = $this->ffi->cast('int64_t *', $port);
    }

    /** @param array<string, int|CData|null> $fields */
    public function options(string $type, array $fields = []): CData
    {
        $options = $this->ffi->new("{$type}[1]");
        foreach (['size' => FFI::sizeof($options)] + $fields as $field => $value) {
            // Adding 0 makes a pointer of an array, which the caller keeps alive.
            $options[0]->$field = $value === null ? null : $value + 0;
        }

        return $options;
    }

    /** Calls a function of the library, and gives its result whatever that is. */
    public function attempt(string $function, mixed ...$arguments): int
    {
        if ($this->runtime === null) {
            return Abi::CLOSED;
        }
        $this->posted = 0;
        $this->quiet = false;

        return $this->ffi->$function($this->runtime, ...$arguments);
    }

    public function call(string $function, mixed ...$arguments): int
    {
        $result = $this->attempt($function, ...$arguments);

        return $result >= 0 ? $result : throw $this->error($result);
    }

    /** Calls a function that takes the token only if it succeeds. */
    public function give(int $token, string $function, mixed ...$arguments): int
    {
        $result = $this->attempt($function, ...$arguments);

        return $result >= 0 ? $result : throw $this->refusal($result, $token);
    }

    /** Ends the event that was shown last, and gives the next status. */
    public function proceed(int $outcome): int
    {
        $this->words[Word::OUTCOME] = $outcome;
        $this->posted = 0;
        $this->quiet = true;

        return $this->ffi->actium_continue($this->runtime);
    }

    /** Makes one of the posts that need no credit. */
    public function post(int $kind, int $operand): void
    {
        if ($this->runtime === null) {
            return;
        }
        if ($this->posted >= Abi::PORT_POSTS) {
            $this->attempt('actium_pending_message_count');
        }
        $this->quiet = false;
        $slot = Word::POSTS + 2 * $this->posted++;
        $this->words[$slot + 1] = $operand;
        $this->words[$slot] = $kind;
    }

    public function keep(mixed $value): int
    {
        if (\is_int($value) && $value >= 0) {
            return $value;
        }
        $this->objects[$token = --$this->token] = $value;

        return $token;
    }

    public function peek(int $token): mixed
    {
        return $token >= 0 ? $token : $this->objects[$token];
    }

    public function take(int $token): mixed
    {
        if ($token >= 0) {
            return $token;
        }
        $value = $this->objects[$token];
        unset($this->objects[$token]);

        return $value;
    }

    /** An actium_message for the next call. */
    public function message(int $token): CData
    {
        $this->message[0]->value = $token;

        return $this->message;
    }

    public function error(int $status): Throwable
    {
        if ($this->runtime === null) {
            return new ActiumError('the runtime is gone: keep a reference to it, or to its system, while you use it');
        }
        $text = $this->ffi->actium_explain($this->runtime, $status);
        $token = $status === Abi::USER_ERROR ? $this->attempt('actium_last_error') : 0;

        return Errors::make($status, $text, $this->objects[$token]->error ?? null);
    }

    /** The error of a call that has left its token with us. */
    public function refusal(int $status, int $token): Throwable
    {
        $error = $this->error($status);
        unset($this->objects[$token]);

        return $error;
    }

    /** The user's error in an actium_event, or else one with the library's text. */
    public function cause(CData $event): Throwable
    {
        return $this->objects[$event->error]->error ?? new ActiumError(self::text($event->text));
    }

    /** The exception for the result of a future that has failed. */
    public function rejection(CData $event): Throwable
    {
        return Errors::make($event->detail, self::text($event->text), $this->objects[$event->error]->error ?? null);
    }

    public static function text(CData|string|null $text): string
    {
        return $text instanceof CData ? FFI::string($text) : (string) $text;
    }

    /** Lets go of the C runtime. References live on, and find a port with no credit. */
    public function detach(): void
    {
        $runtime = $this->runtime;
        $this->runtime = null;
        $this->words = $this->ffi->new('int64_t[' . Word::BATCH . ']');
        $this->event = $this->ffi->new('actium_event');
        $this->ffi->actium_unhold($runtime);
        $this->objects = [];
    }
}
