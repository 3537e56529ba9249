"""A chat with rooms over WebSocket: one actor for each connection, and one for each room."""

from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from actium import (
    Accepted,
    Actor,
    ActorRef,
    ActorSystem,
    Closed,
    Context,
    Data,
    Listener,
    Mailbox,
    Socket,
    Terminated,
)

LONGEST_LINE = 4096
PAGE = Path(__file__).with_name("index.html").read_text()


@dataclass
class Enter:
    member: ActorRef
    socket: Socket


@dataclass
class Leave:
    member: ActorRef


@dataclass
class Say:
    frame: bytes


def write(socket: Socket, data: bytes) -> None:
    """A client that has fallen behind is closed, so that it holds nobody up."""
    try:
        if not socket.try_write(data):
            socket.close()
    except OSError:
        pass  # Its own actor hears of that.


class Room(Actor):
    """Writes to its members' sockets itself, so that no mailbox stands between them."""

    def __init__(self) -> None:
        self.sockets: dict[ActorRef, Socket] = {}

    def receive(self, ctx: Context, message: Enter | Leave | Say) -> None:
        match message:
            case Enter(member, socket):
                self.sockets[member] = socket
                ctx.watch(member)
                ctx.reply(None)
            case Leave(member):
                del self.sockets[member]
                ctx.unwatch(member)
                ctx.reply(None)
            case Say(frame):
                for socket in self.sockets.values():
                    write(socket, frame)
                ctx.reply(None)

    def on_signal(self, ctx: Context, signal: object) -> None:
        if isinstance(signal, Terminated):
            del self.sockets[signal.ref]


class Rooms:
    """Starts each room with its first member, and stops it after its last."""

    def __init__(self, system: ActorSystem) -> None:
        self.system = system
        self.open: dict[str, tuple[ActorRef, int]] = {}

    def hold(self, name: str) -> ActorRef:
        # A member awaits each of its requests, so the mailbox never has more than one from each.
        room, members = self.open.get(name) or (
            self.system.spawn(Room, mailbox=Mailbox(Mailbox.UNBOUNDED)),
            0,
        )
        self.open[name] = room, members + 1
        return room

    def release(self, name: str) -> None:
        room, members = self.open.pop(name)
        if members > 1:
            self.open[name] = room, members - 1
        else:
            self.system.stop(room, drain=True)


class Client(Actor):
    """While its handler waits for a room, its socket is not read. That slows a flood down."""

    def __init__(self, socket: Socket, name: str, rooms: Rooms) -> None:
        self.socket = socket
        self.name = name
        self.rooms = rooms
        self.room: tuple[str, ActorRef] | None = None
        self.protocol = ServerProtocol(max_size=LONGEST_LINE)
        self.line = b""

    def on_start(self, ctx: Context) -> None:
        self.socket.deliver_to(ctx.self)

    def on_stop(self, ctx: Context) -> None:
        if self.room is not None:
            self.rooms.release(self.room[0])

    async def receive(self, ctx: Context, message: Data | Closed) -> None:
        if isinstance(message, Closed):
            ctx.stop()
            return
        self.protocol.receive_data(message.data)
        for event in self.protocol.events_received():
            if isinstance(event, Request):
                await self.greet(ctx, event)
            elif isinstance(event, Frame):
                await self.take(ctx, event)
        self.flush()

    async def greet(self, ctx: Context, request: Request) -> None:
        if "Upgrade" in request.headers:
            response = self.protocol.accept(request)
        else:
            response = self.protocol.reject(HTTPStatus.OK, PAGE)
            del response.headers["Content-Type"]
            response.headers["Content-Type"] = "text/html; charset=utf-8"
        self.protocol.send_response(response)
        self.flush()
        if self.protocol.state is State.OPEN:
            await self.join(ctx, "lobby")

    async def take(self, ctx: Context, frame: Frame) -> None:
        if frame.opcode is Opcode.BINARY:
            self.protocol.fail(CloseCode.UNSUPPORTED_DATA)
        elif frame.opcode in (Opcode.TEXT, Opcode.CONT) and self.room is not None:
            self.line += frame.data
            if frame.fin:
                line, self.line = self.line.decode(errors="replace"), b""
                await self.obey(ctx, line, self.room)

    async def obey(self, ctx: Context, line: str, room: tuple[str, ActorRef]) -> None:
        match line.split(" ", 1):
            case ["/name", name] if name:
                self.name = name
                self.introduce(room[0])
            case ["/join", name] if name:
                await room[1].ask(Leave(ctx.self), timeout=None)
                self.rooms.release(room[0])
                await self.join(ctx, name)
            case _:
                await room[1].ask(Say(text_frame(f"{self.name}: {line}")), timeout=None)

    async def join(self, ctx: Context, name: str) -> None:
        self.room = name, self.rooms.hold(name)
        self.introduce(name)
        await self.room[1].ask(Enter(ctx.self, self.socket), timeout=None)

    def introduce(self, room: str) -> None:
        write(self.socket, text_frame(f"* you are {self.name} in {room}"))

    def flush(self) -> None:
        for data in self.protocol.data_to_send():
            if data:
                write(self.socket, data)
            else:
                self.socket.close()


def text_frame(text: str) -> bytes:
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


def start(system: ActorSystem, address: str) -> Listener:
    rooms, guests = Rooms(system), 0

    def welcome(ctx: Context, message: object) -> None:
        nonlocal guests
        if isinstance(message, Accepted):
            guests += 1
            ctx.spawn(Client, args=(message.socket, f"guest{guests}", rooms))

    listener = system.runtime.listen(address)
    listener.deliver_to(system.spawn(welcome, "door"))
    return listener
