<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\ActiumError;
use Actium\ActorFailed;
use Actium\ActorStopped;
use Actium\AskTimeout;
use Actium\Cancelled;
use Actium\Deadlock;
use Actium\Interrupted;
use Actium\InvalidName;
use Actium\Io\IoError;
use Actium\Io\SocketClosed;
use Actium\Io\SocketFull;
use Actium\Io\UnknownHost;
use Actium\MailboxFull;
use Actium\NameTaken;
use Actium\Raw\Abi;
use Actium\Unhandled;
use Throwable;
use ValueError;

/** @internal Turns the library's statuses into exceptions. */
final class Errors
{
    private const CLASSES = [
        Abi::INVALID_ARGUMENT => ValueError::class,
        Abi::INVALID_NAME => InvalidName::class,
        Abi::NAME_TAKEN => NameTaken::class,
        Abi::MAILBOX_FULL => MailboxFull::class,
        Abi::ACTOR_STOPPED => ActorStopped::class,
        Abi::ACTOR_FAILED => ActorFailed::class,
        Abi::UNHANDLED => Unhandled::class,
        Abi::TIMEOUT => AskTimeout::class,
        Abi::CANCELLED => Cancelled::class,
        Abi::DEADLOCK => Deadlock::class,
        Abi::INTERRUPTED => Interrupted::class,
        Abi::SYSTEM_ERROR => IoError::class,
        Abi::SOCKET_CLOSED => SocketClosed::class,
        Abi::SOCKET_FULL => SocketFull::class,
        Abi::UNKNOWN_HOST => UnknownHost::class,
    ];

    public static function make(int $status, string $text, ?Throwable $cause, int $errno = 0): Throwable
    {
        if ($status === Abi::USER_ERROR && $cause !== null) {
            return $cause;
        }
        $class = self::CLASSES[$status] ?? ActiumError::class;

        return new $class($text, $status === Abi::SYSTEM_ERROR ? $errno : 0, $cause);
    }

    /** For the result of a call that has no runtime to explain it. */
    public static function check(int $status): int
    {
        return $status >= 0 ? $status : throw self::make($status, Library::ffi()->actium_explain(null, $status), null);
    }

    public static function line(Throwable $error): string
    {
        return get_debug_type($error) . ': ' . strtr($error->getMessage(), "\0\r\n", '   ');
    }
}
