"""Posts and batches must not show, whatever interrupts them."""

import gc
import random
import signal
import sys

import pytest
from marks import on_real_clocks

import actium
from actium import Directive, Mailbox, Supervision

ROOMY = Mailbox(Mailbox.UNBOUNDED)


@pytest.mark.parametrize("seed", range(5))
def test_a_burst_is_handled_once_and_in_order_whatever_its_handlers_do(system, runtime, seed):
    choose, got, echoed = random.Random(seed).choice, [], []
    echo = system.spawn(lambda ctx, message: echoed.append(message), mailbox=ROOMY)

    async def wait():
        await runtime.yield_now()

    actions = [
        lambda ctx: ctx.reply("x"),
        lambda ctx: ctx.become(receive),
        lambda ctx: ctx.stop(ctx.spawn(receive)),
        lambda ctx: runtime.deferred() and None,
        lambda ctx: wait(),
        lambda ctx: 1 / 0,
        lambda ctx: "a value",
        *[lambda ctx: None] * 40,
    ]

    def receive(ctx, message):
        got.append(message)
        echo.tell(message)
        return choose(actions)(ctx)

    ref = system.spawn(receive, mailbox=ROOMY, supervision=Supervision(Directive.RESUME))
    for number in range(3000):
        ref.tell(number)
    runtime.run()
    assert got == echoed == list(range(3000))


def test_a_stop_inside_a_burst_makes_the_rest_dead_letters(system, runtime):
    ref = system.spawn(lambda ctx, number: ctx.stop() if number == 4 else None)
    for number in range(10):
        ref.tell(number)
    runtime.run()
    assert [letter.message for letter in system.dead_letters.recent] == [5, 6, 7, 8, 9]


@pytest.mark.parametrize("capacity", [1, 2, 511, 512, 513, 2000])
def test_the_tell_that_finds_no_room_is_the_one_that_raises(system, runtime, capacity):
    got = []
    ref = system.spawn(lambda ctx, number: got.append(number), mailbox=Mailbox(capacity))
    for number in range(capacity):
        ref.tell(number)
    with pytest.raises(actium.MailboxFull, match=ref.path.replace("$", r"\$")):
        ref.tell("too many")
    runtime.run()
    assert got == list(range(capacity))


def test_each_ask_in_a_burst_gets_its_own_answer(system, runtime):
    ref = system.spawn(lambda ctx, number: ctx.reply(number * 2))
    answers = [ref.ask(number) for number in range(900)]
    runtime.run()
    assert [answer.result() for answer in answers] == list(range(0, 1800, 2))


class Bystander:
    """Uses the runtime from finalizers and signal handlers, while other mail goes round."""

    def __init__(self, system):
        self.system = system
        self.told, self.got, self.busy = 0, [], False
        self.ref = system.spawn(lambda ctx, number: self.got.append(number), mailbox=ROOMY)

    def interfere(self, *_):
        if self.busy:
            return
        self.busy = True
        self.ref.tell(self.told)
        self.told += 1
        if self.told % 3 == 0:
            self.system.runtime.deferred()
        if self.told % 5 == 0:
            self.system.stop(self.system.spawn(print))
        self.busy = False

    def work(self, finished, litter=list):
        runtime, sent, got = self.system.runtime, [], []

        async def produce(ctx, sink):
            while not finished():
                for _ in range(len(sent) % 7):
                    sink.tell(len(sent))
                    sent.append(None)
                    litter()
                assert await sink.ask(len(sent)) == len(sent)
                sent.append(None)

        def consume(ctx, number):
            got.append(number)
            litter()
            if ctx.sender.path == "/ask":
                ctx.reply(number)

        self.system.spawn(produce).tell(self.system.spawn(consume))
        runtime.run()
        self.busy = True
        runtime.run()
        assert got == list(range(len(sent)))
        assert self.got == list(range(self.told))
        assert self.system.failures.count == 0


def test_signal_handlers_may_use_the_runtime_at_any_moment(system):
    bystander = Bystander(system)
    earlier = signal.signal(signal.SIGALRM, bystander.interfere)
    signal.setitimer(signal.ITIMER_REAL, 0.001, 0.0001)
    try:
        bystander.work(lambda: bystander.told > 2000)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)


@pytest.mark.parametrize("threshold", [2, 3, 7])
@on_real_clocks
def test_finalizers_may_use_the_runtime_at_any_moment(system, threshold):
    bystander = Bystander(system)

    class Litter:
        def __init__(self):
            self.cycle = self

        def __del__(self):
            bystander.interfere()

    earlier = gc.get_threshold()
    gc.set_threshold(threshold, 10**6, 10**6)
    try:
        bystander.work(lambda: bystander.told > 1000, lambda: [Litter(), Litter()])
    finally:
        gc.set_threshold(*earlier)


@pytest.mark.parametrize("rarity", [3, 30, 100])
def test_the_runtime_may_be_used_around_every_call(system, rarity):
    """A profiler stands in for a signal at the same places, in an order that repeats."""
    bystander, source = Bystander(system), random.Random(rarity)

    def profile(frame, event, argument):
        if event in ("call", "c_return") and bystander.told < 1000 and not source.randrange(rarity):
            bystander.interfere()

    sys.setprofile(profile)
    try:
        bystander.work(lambda: bystander.told >= 1000)
    finally:
        sys.setprofile(None)
