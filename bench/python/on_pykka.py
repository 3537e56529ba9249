"""The workloads on Pykka, where an actor is a thread. It has no timers."""

from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

from pykka import ActorRef, ActorRegistry, ThreadingActor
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
    fanin_total,
    resident_bytes,
    skynet_nodes,
    sum_below,
)

results: SimpleQueue[int] = SimpleQueue()


def run(workload: Callable[[int], float], size: int) -> float:
    try:
        return workload(size)
    finally:
        ActorRegistry.stop_all()


class Member(ThreadingActor):
    def __init__(self, index: int, refs: list[ActorRef[Any]]) -> None:
        super().__init__()
        self.index = index
        self.refs = refs

    def on_receive(self, message: int) -> None:
        if message:
            self.refs[(self.index + 1) % len(self.refs)].tell(message - 1)
        else:
            results.put(self.index)


def pingpong(size: int) -> float:
    return ring(size, members=2)


def ring(size: int, members: int = RING) -> float:
    refs: list[ActorRef[Any]] = []
    refs += [Member.start(index, refs) for index in range(members)]
    meter = Meter()
    refs[0].tell(size - 1)
    return meter.each(size, got=results.get(), expected=(size - 1) % members)


class Sender(ThreadingActor):
    def __init__(self, each_round: int) -> None:
        super().__init__()
        self.each_round = each_round

    def on_receive(self, message: ActorRef[Any]) -> None:
        for number in range(self.each_round):
            message.tell(number)


class Receiver(ThreadingActor):
    def __init__(self, size: int, senders: list[ActorRef[Sender]]) -> None:
        super().__init__()
        self.size = size
        self.senders = senders
        self.total = self.seen = 0

    def on_start(self) -> None:
        self.go()

    def on_receive(self, message: int) -> None:
        self.total += message
        self.seen += 1
        if self.seen == self.size:
            results.put(self.total)
        elif self.seen % BURST == 0:
            self.go()

    def go(self) -> None:
        for sender in self.senders:
            sender.tell(self.actor_ref)


def _add_up(size: int, senders: int, each_round: int, expected: int) -> float:
    refs = [Sender.start(each_round) for _ in range(senders)]
    meter = Meter()
    Receiver.start(size, refs)
    return meter.each(size, got=results.get(), expected=expected)


def count(size: int) -> float:
    return _add_up(size, 1, BURST, count_total(size))


def fanin(size: int) -> float:
    return _add_up(size, SENDERS, EACH_ROUND, fanin_total(size))


class Echo(ThreadingActor):
    def on_receive(self, message: int) -> int:
        return message


def ask(size: int) -> float:
    echo = Echo.start()
    meter = Meter()
    total = sum(echo.ask(number, block=True, timeout=TIMEOUT) for number in range(size))
    return meter.each(size, got=total, expected=sum_below(size))


class Node(ThreadingActor):
    def __init__(self, report: Callable[[int], None], first: int, leaves: int) -> None:
        super().__init__()
        self.report = report
        self.first = first
        self.leaves = leaves
        self.sums: list[int] = []

    def on_start(self) -> None:
        if self.leaves == 1:
            self.finish(self.first)
            return
        share = self.leaves // WIDTH
        for index in range(WIDTH):
            Node.start(self.actor_ref.tell, self.first + index * share, share)

    def on_receive(self, message: int) -> None:
        self.sums.append(message)
        if len(self.sums) == WIDTH:
            self.finish(sum(self.sums))

    def finish(self, total: int) -> None:
        self.report(total)
        self.stop()


def skynet(size: int) -> float:
    meter = Meter()
    Node.start(results.put, 0, size)
    return meter.each(skynet_nodes(size), got=results.get(), expected=sum_below(size))


class Once(ThreadingActor):
    def on_receive(self, message: int) -> None:
        results.put(message)
        self.stop()


def spawn(size: int) -> float:
    meter, handled = Meter(), 0
    for _ in range(size // WAVE):
        for _ in range(WAVE):
            Once.start().tell(1)
        handled += sum(results.get() for _ in range(WAVE))
    return meter.each(size, got=handled, expected=size)


def memory(size: int) -> float:
    meter = Meter(resident_bytes)
    refs = [Echo.start() for _ in range(size)]
    return meter.each(size, got=sum(ref.is_alive() for ref in refs), expected=size)
