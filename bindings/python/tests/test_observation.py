import json
import time

import pytest
from marks import on_real_clocks, on_step

from actium import EventKind


def echo(ctx, message):
    ctx.reply(message)


def test_the_event_hook_sees_each_message_until_it_is_removed(system, runtime):
    events, sink = [], system.spawn(lambda ctx, message: None, "sink")
    source = system.spawn(lambda ctx, message: sink.tell(message + 1), "source")
    runtime.on_event(events.append)
    source.tell(1)
    runtime.run()
    runtime.on_event(None)
    source.tell(5)
    runtime.run()
    assert [(event.kind, event.path, event.message, event.sender) for event in events] == [
        (EventKind.MESSAGE, "/user/source", 1, None),
        (EventKind.MESSAGE, "/user/sink", 2, source),
    ]


@on_step
def test_the_event_hook_sees_tasks_and_timers_with_their_time(system, runtime):
    async def task():
        await runtime.sleep(1)
        await system.spawn(echo).ask("hi")

    events = []
    runtime.on_event(events.append)
    runtime.spawn(task())
    runtime.schedule_once(2.5, list)
    runtime.run()
    assert [(e.kind.name, e.message, e.sender and e.sender.path, e.time) for e in events] == [
        ("START", None, None, 0),
        ("RESUME", None, None, 1),
        ("MESSAGE", "hi", "/ask", 1),
        ("RESUME", "hi", "/user/$1", 1),
        ("TIMER", None, None, 2.5),
    ]


class Hostile:
    def __repr__(self):
        raise ValueError


def test_a_trace_shows_messages_in_few_words(system, runtime):
    ref = system.spawn(lambda ctx, message: None, "sink")
    runtime.start_trace()
    for message in ({"order": 7}, "x" * 10**6, Hostile(), "\0\ud800", 10**5000):
        ref.tell(message)
    runtime.run()
    trace = runtime.trace()
    assert "{'order': 7}" in str(trace)
    assert "Hostile" in trace.text()
    assert len(trace.text()) < 1000
    assert trace.mermaid().startswith("sequenceDiagram")
    assert "/user/sink" in str(json.loads(trace.perfetto()))
    assert system.failures.count == 0


@on_step
def test_a_snapshot_says_who_waits_for_what(system, runtime):
    async def parent(ctx, message):
        await ctx.spawn(lambda ctx, message: None, "child").ask("?")

    ref = system.spawn(parent, "parent")
    for _ in range(3):
        ref.tell("go")
    runtime.drain()
    first, second = snapshot = runtime.snapshot()
    assert (first.ref, first.mailbox, second.name, second.depth) == (ref, 2, "child", 1)
    assert "/user/parent/child" in first.waits_for
    assert second.waits_for is None
    assert "child" in str(snapshot)


def test_metrics_count_dead_letters(system, runtime):
    system.spawn(echo).tell("nobody asked")
    runtime.run()
    lines = [line for line in runtime.metrics().splitlines() if not line.startswith("#")]
    assert sum(int(line.split()[-1]) for line in lines if "dead_letters" in line) == 1


@on_real_clocks
def test_a_handler_that_blocks_is_named(system, runtime, caplog):
    runtime.warn_when_slow(0.002)
    system.spawn(lambda ctx, seconds: time.sleep(seconds), "sloth").tell(0.01)
    runtime.run()
    assert "/user/sloth" in caplog.text


def test_an_invariant_is_checked_after_each_turn(system, runtime):
    got = []
    ref = system.spawn(lambda ctx, number: got.append(number))
    runtime.add_invariant(lambda: len(got) < 2)
    for number in range(5):
        ref.tell(number)
    with pytest.raises(AssertionError, match="invariant"):
        runtime.run()
    assert got == [0, 1]
