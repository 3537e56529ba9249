<?php

// A chat with rooms: one actor for each connection, and one for each room.

declare(strict_types=1);

namespace Chat;

use Actium\{Actor, ActorRef, ActorSystem, Context, Mailbox};
use Actium\Io\{Accepted, Closed, Data, IoError, Listener, Socket};

const LONGEST_LINE = 4096;

/** A client that cannot take a line is closed, so that it holds nobody up. */
function writeOrClose(Socket $client, string $line): void
{
    try {
        $client->tryWrite("$line\n") || $client->close();
    } catch (IoError) {
        $client->close();
    }
}

final readonly class Join
{
    public function __construct(public string $room, public Socket $client)
    {
    }
}

final readonly class Leave
{
    public function __construct(public string $room, public Socket $client)
    {
    }
}

function start(ActorSystem $system, Listener $listener): void
{
    // Each client waits for one request before it makes the next, which bounds this mailbox and the rooms'.
    $listener->deliverTo($system->spawn(Server::class, 'chat', mailbox: new Mailbox(Mailbox::UNBOUNDED)));
}

/** Takes connections, and opens and closes rooms. */
final class Server extends Actor
{
    private int $guests = 0;
    /** @var array<string, ActorRef> */
    private array $rooms = [];
    /** @var array<string, int> */
    private array $members = [];

    public function receive(Context $ctx, mixed $message): void
    {
        match ($message::class) {
            Accepted::class => $message->socket->deliverTo(
                $ctx->spawn(Connection::class, args: [$message->socket, 'guest' . ++$this->guests]),
            ),
            Join::class => $this->join($ctx, $message),
            Leave::class => $this->leave($ctx, $message),
            Closed::class => null,
        };
    }

    private function join(Context $ctx, Join $join): void
    {
        $this->rooms[$join->room] ??= $ctx->spawn(Room::class, mailbox: new Mailbox(Mailbox::UNBOUNDED));
        $this->members[$join->room] = ($this->members[$join->room] ?? 0) + 1;
        $ctx->forward($this->rooms[$join->room], $join);
    }

    private function leave(Context $ctx, Leave $leave): void
    {
        $this->rooms[$leave->room]->tell($leave);
        if (--$this->members[$leave->room] === 0) {
            $ctx->stop($this->rooms[$leave->room], drain: true);
            unset($this->rooms[$leave->room], $this->members[$leave->room]);
        }
    }
}

final class Room extends Actor
{
    /** @var array<int, Socket> */
    private array $clients = [];

    public function receive(Context $ctx, mixed $message): void
    {
        if ($message instanceof Leave) {
            unset($this->clients[spl_object_id($message->client)]);
            return;
        }
        if ($message instanceof Join) {
            $this->clients[spl_object_id($message->client)] = $message->client;
        } else {
            array_map(fn (Socket $client) => writeOrClose($client, $message), $this->clients);
        }
        $ctx->reply($ctx->self());
    }
}

final class Connection extends Actor
{
    private string $unfinished = '';
    private ?string $roomName = null;
    private ActorRef $room;

    public function __construct(private readonly Socket $socket, private string $name)
    {
    }

    public function onStart(Context $ctx): void
    {
        $this->join($ctx, 'lobby');
    }

    public function receive(Context $ctx, mixed $message): void
    {
        if (!$message instanceof Data || !$this->take($ctx, $message->data)) {
            $this->leave($ctx);
            // The actor owns its socket, so this closes that too.
            $ctx->stop();
        }
    }

    /** False after a line that is too long. */
    private function take(Context $ctx, string $bytes): bool
    {
        $lines = explode("\n", $this->unfinished . $bytes);
        $this->unfinished = array_pop($lines);
        foreach ($lines as $line) {
            if (strlen($line) > LONGEST_LINE) {
                return false;
            }
            $this->obey($ctx, rtrim($line, "\r"));
        }

        return strlen($this->unfinished) <= LONGEST_LINE;
    }

    private function obey(Context $ctx, string $line): void
    {
        if (str_starts_with($line, '/join ')) {
            $this->join($ctx, substr($line, 6));
        } elseif (str_starts_with($line, '/name ')) {
            $this->name = substr($line, 6);
            $this->tellWhereabouts();
        } else {
            // The socket is not read while this waits, so a flood slows only its sender.
            $this->room->ask("$this->name: $line", timeout: null)->await();
        }
    }

    private function join(Context $ctx, string $room): void
    {
        $this->leave($ctx);
        $this->room = $ctx->parent()->ask(new Join($this->roomName = $room, $this->socket), timeout: null)->await();
        $this->tellWhereabouts();
    }

    private function leave(Context $ctx): void
    {
        if ($this->roomName !== null) {
            $ctx->parent()->tell(new Leave($this->roomName, $this->socket));
        }
    }

    private function tellWhereabouts(): void
    {
        writeOrClose($this->socket, "* you are $this->name in $this->roomName");
    }
}
