"""The workloads on Actium."""

import time
from collections.abc import Callable

import load
import uvloop
from workload import (
    BURST,
    EACH_ROUND,
    RING,
    SENDERS,
    TIMEOUT,
    WAVE,
    WIDTH,
    Meter,
    count_total,
    delays,
    fanin_total,
    resident_bytes,
    skynet_nodes,
    sum_below,
)

from actium import Accepted, Actor, ActorRef, ActorSystem, Closed, Context, Data, Runtime


def run(
    runtime: Callable[[], Runtime], workload: Callable[[ActorSystem, int], float], size: int
) -> float:
    with ActorSystem("bench", runtime()) as system:
        return workload(system, size)


def pingpong(system: ActorSystem, size: int) -> float:
    return ring(system, size, members=2)


def ring(system: ActorSystem, size: int, members: int = RING) -> float:
    finishers = []

    def member(index: int) -> tuple[ActorRef, Callable[[ActorRef], None]]:
        following: ActorRef

        def receive(ctx: Context, left: int) -> None:
            if left:
                following.tell(left - 1)
            else:
                finishers.append(index)

        def link(ref: ActorRef) -> None:
            nonlocal following
            following = ref

        return system.spawn(receive), link

    made = [member(index) for index in range(members)]
    for index, (ref, _) in enumerate(made):
        made[index - 1][1](ref)
    meter = Meter()
    made[0][0].tell(size - 1)
    system.runtime.run()
    return meter.each(size, got=finishers, expected=[(size - 1) % members])


def _add_up(system: ActorSystem, size: int, senders: int, each_round: int) -> tuple[Meter, int]:
    total = seen = 0

    def send(ctx: Context, message: None) -> None:
        for number in range(each_round):
            receiver.tell(number)

    def receive(ctx: Context, number: int) -> None:
        nonlocal total, seen
        total += number
        seen += 1
        if seen % BURST == 0 and seen < size:
            go()

    def go() -> None:
        for ref in refs:
            ref.tell(None)

    receiver = system.spawn(receive)
    refs = [system.spawn(send) for _ in range(senders)]
    meter = Meter()
    go()
    system.runtime.run()
    return meter, total


def count(system: ActorSystem, size: int) -> float:
    meter, total = _add_up(system, size, 1, BURST)
    return meter.each(size, got=total, expected=count_total(size))


def fanin(system: ActorSystem, size: int) -> float:
    meter, total = _add_up(system, size, SENDERS, EACH_ROUND)
    return meter.each(size, got=total, expected=fanin_total(size))


def ask(system: ActorSystem, size: int) -> float:
    total = 0

    async def ask_all(ctx: Context, echo: ActorRef) -> None:
        nonlocal total
        for number in range(size):
            total += await echo.ask(number, TIMEOUT)

    def answer(ctx: Context, number: int) -> None:
        ctx.reply(number)

    system.spawn(ask_all).tell(system.spawn(answer))
    meter = Meter()
    system.runtime.run()
    return meter.each(size, got=total, expected=sum_below(size))


class Node(Actor):
    def __init__(self, parent: ActorRef, first: int, leaves: int) -> None:
        self.parent = parent
        self.first = first
        self.leaves = leaves

    def on_start(self, ctx: Context) -> None:
        if self.leaves == 1:
            self.parent.tell(self.first)
            ctx.stop()
            return
        self.total = 0
        self.missing = WIDTH
        share = self.leaves // WIDTH
        for index in range(WIDTH):
            ctx.spawn(Node, args=(ctx.self, self.first + index * share, share))

    def receive(self, ctx: Context, message: int) -> None:
        self.total += message
        self.missing -= 1
        if not self.missing:
            self.parent.tell(self.total)
            ctx.stop()


def skynet(system: ActorSystem, size: int) -> float:
    sums = []
    collector = system.spawn(lambda ctx, total: sums.append(total))
    meter = Meter()
    system.spawn(Node, args=(collector, 0, size))
    system.runtime.run()
    return meter.each(skynet_nodes(size), got=sums, expected=[sum_below(size)])


def spawn(system: ActorSystem, size: int) -> float:
    handled = 0

    def once(ctx: Context, message: int) -> None:
        nonlocal handled
        handled += message
        ctx.stop()

    meter = Meter()
    for _ in range(size // WAVE):
        for _ in range(WAVE):
            system.spawn(once).tell(1)
        system.runtime.run()
    return meter.each(size, got=handled, expected=size)


def memory(system: ActorSystem, size: int) -> float:
    def idle(ctx: Context, message: object) -> None:
        ctx.reply(message)

    meter = Meter(resident_bytes)
    refs = [system.spawn(idle) for _ in range(size)]
    system.runtime.run()
    return meter.each(size, got=sum(ref.is_alive() for ref in refs), expected=size)


def timers(system: ActorSystem, size: int) -> float:
    runtime, times, fired = system.runtime, delays(size), 0

    def fire() -> None:
        nonlocal fired
        fired += 1

    meter = Meter(time.process_time_ns)
    scheduled = [runtime.schedule_once(delay, fire) for delay in times]
    for index, timer in enumerate(scheduled):
        if index % 10:
            timer.cancel()
    runtime.run()
    return meter.each(size, got=fired, expected=size // 10)


def ask_asyncio(system: ActorSystem, size: int) -> float:
    async def ask_all() -> float:
        async with system:
            echo = system.spawn(lambda ctx, number: ctx.reply(number))
            meter, total = Meter(), 0
            for number in range(size):
                total += await echo.ask(number, TIMEOUT)
            return meter.each(size, got=total, expected=sum_below(size))

    return uvloop.run(ask_all())


def echo(system: ActorSystem, size: int, idle: int = 0) -> float:
    runtime = system.runtime

    def serve(ctx: Context, message: Data | Closed) -> object:
        if isinstance(message, Closed):
            ctx.stop()
        elif not message.socket.try_write(message.data):
            return write(message)
        return None

    async def write(message: Data) -> None:
        await message.socket.write(message.data)

    def accept(ctx: Context, message: object) -> None:
        if isinstance(message, Accepted):
            message.socket.deliver_to(ctx.spawn(serve))

    async def measure() -> float:
        with runtime.listen("127.0.0.1:0") as listener:
            listener.deliver_to(system.spawn(accept))
            port = int(listener.address.rpartition(":")[2])
            return await runtime.run_blocking(load.measure, port, idle, size)

    figure = runtime.spawn(measure())
    runtime.run()
    return figure.result()


def echo_idle(system: ActorSystem, size: int) -> float:
    return echo(system, size, load.IDLE)
