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
 * A PHP call costs as much as a post, so the hot paths use the public fields directly. Here and in the
 * other classes on those paths, fields that are written for each message or actor have their types in
 * comments only: PHP checks a declared type at each write, which doubles its cost.
 */
final class Port
{
    public readonly FFI $ffi;
    /** actium_continue(), looked up once. */
    public readonly CData $continue;
    /** Null once the runtime is destroyed. */
    public ?CData $runtime;
    /** The C port, as 64-bit words, which PHP reads faster than a struct's fields. */
    public CData $words;
    public CData $event;
    /** @var int how many posts the next call will carry out */
    public $posted = 0;
    /** @var bool whether a batch may go on: nothing but tells has happened since the last event */
    public $quiet = false;
    /** @var array<int, mixed> */
    public $objects = [];
    /** @var int */
    public $token = 0;
    private readonly CData $message;

    private function __construct(CData $made)
    {
        $this->ffi = Library::ffi();
        $this->continue = $this->ffi->actium_continue;
        $this->message = $this->ffi->new('actium_message[1]');
        $this->message[0]->tag = Abi::OBJECT;
        // A pointer read from an array is a view of it. This one is a copy.
        $this->runtime = clone $made[0];
        $port = $this->ffi->actium_port_of($this->runtime);
        $this->event = $port->event;
        $this->words = $this->ffi->cast('int64_t *', $port);
    }

    public static function open(int $kind, int $flags = 0, int $mailboxCapacity = 0, int $maxCoroutines = 0): self
    {
        $options = Library::options('actium_runtime_options', [
            'kind' => $kind,
            'flags' => $flags | Abi::WITH_PORT,
            'default_mailbox_capacity' => $mailboxCapacity,
            'max_coroutines' => $maxCoroutines,
        ]);
        $made = Library::ffi()->new('actium_runtime *[1]');
        Errors::check(Library::ffi()->actium_create($options, $made));

        return new self($made);
    }

    /** That of an explorer's next run, or null when there is no more. */
    public static function next(CData $explorer): ?self
    {
        $options = Library::options('actium_runtime_options', ['flags' => Abi::WITH_PORT]);
        $made = Library::ffi()->new('actium_runtime *[1]');

        return Errors::check(Library::ffi()->actium_explorer_next($explorer, $options, $made)) ? new self($made) : null;
    }

    /** Calls a function of the library, and gives its result whatever that is. */
    public function attempt(string $function, mixed ...$arguments): int
    {
        $this->posted = 0;
        $this->quiet = false;

        return $this->runtime === null ? Abi::CLOSED : $this->ffi->$function($this->runtime, ...$arguments);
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
        if ($outcome !== Abi::DONE) {
            $this->words[Word::OUTCOME] = $outcome;
        }
        $this->posted = 0;
        $this->quiet = true;

        return ($this->continue)($this->runtime);
    }

    /** Like proceed(), for code that waits for this future. */
    public function suspend(int $future): int
    {
        if ($this->posted >= Abi::PORT_POSTS) {
            $this->flush();
        }
        $words = $this->words;
        $words[($slot = Word::POSTS + 2 * $this->posted) + 1] = $future;
        $words[$slot] = Abi::POST_AWAIT;
        $words[Word::OUTCOME] = Abi::PENDING;
        $this->posted = 0;
        $this->quiet = true;

        return ($this->continue)($this->runtime);
    }

    /** Makes one of the posts that need no credit. */
    public function post(int $kind, int $operand): void
    {
        if ($this->posted >= Abi::PORT_POSTS) {
            $this->flush();
        }
        $this->quiet = false;
        $words = $this->words;
        $words[($slot = Word::POSTS + 2 * $this->posted++) + 1] = $operand;
        $words[$slot] = $kind;
    }

    /** Any call carries out the posts. */
    private function flush(): void
    {
        $this->attempt('actium_pending_message_count');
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
        $errno = $status === Abi::SYSTEM_ERROR ? $this->attempt('actium_last_errno') : 0;

        return Errors::make($status, $text, $this->objects[$token]->error ?? null, $errno);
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
        $cause = $this->objects[$event->error]->error ?? null;

        return Errors::make($event->detail, self::text($event->text), $cause, $event->message->value);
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
        $this->words = $this->ffi->new('int64_t[' . (Word::POSTS + 2 * Abi::PORT_POSTS) . ']');
        $this->event = $this->ffi->new('actium_event');
        $this->ffi->actium_unhold($runtime);
        $this->objects = [];
    }
}
