<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\Raw\Abi;
use Actium\Timeout;
use FFI;
use FFI\CData;
use Throwable;
use ValueError;

/** @internal A wait for I/O. Its result is a number or bytes of the library's, and never a PHP value. */
final class Operation extends Promise
{
    private string $bytes = '';

    public static function number(Engine $engine, string $function, mixed ...$arguments): int
    {
        return (new self($engine, $engine->port->call($function, ...$arguments)))->complete();
    }

    public static function bytes(Engine $engine, string $function, mixed ...$arguments): string
    {
        $operation = new self($engine, $engine->port->call($function, ...$arguments));
        $operation->complete();

        return $operation->bytes;
    }

    /** C would stop at a NUL, and so name something else. */
    public static function text(string $text, string $what): string
    {
        return str_contains($text, "\0") ? throw new ValueError("$what cannot contain a NUL byte") : $text;
    }

    public function resume(): ?Throwable
    {
        return $this->resumeInFull();
    }

    protected function accept(CData $result): void
    {
        $this->read = true;
        $message = $result->message;
        if ($result->detail === Abi::TIMEOUT) {
            $this->error = new Timeout(Port::text($result->text));
        } elseif ($result->detail !== Abi::OK) {
            $this->error = $this->engine->port->rejection($result);
        } else {
            $this->value = $message->value;
            $this->bytes = $message->size > 0 ? FFI::string($message->data, $message->size) : '';
        }
    }
}
