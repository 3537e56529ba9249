import asyncio
import logging
import sys

import pytest
from marks import on_step

from actium import Actor, Directive, Reason, Supervision

RESUME = Supervision(Directive.RESUME)


def throw(ctx, error):
    raise error


def test_a_failure_is_logged_with_its_traceback_and_recorded(system, runtime, caplog):
    error = KeyError("lost")
    system.spawn(throw, "worker", supervision=RESUME).tell(error)
    runtime.run()
    [record] = caplog.records
    assert (record.name, record.levelno, record.exc_info[1]) == ("actium", logging.ERROR, error)
    assert "/user/worker" in record.getMessage()
    assert "in throw" in caplog.text
    [failure] = system.failures.recent
    assert (failure.path, failure.message, failure.error) == ("/user/worker", error, error)


class Unprintable(Exception):
    def __str__(self):
        raise ValueError


@pytest.mark.parametrize(
    "error", [Unprintable(), ValueError("a\0b\n%s\ud800"), StopIteration(), ValueError("x" * 10**6)]
)
def test_any_exception_is_a_failure(system, runtime, error):
    system.spawn(throw, supervision=RESUME).tell(error)
    runtime.run()
    assert system.failures.recent[0].error is error


@on_step
def test_a_failed_assertion_in_a_handler_fails_the_test(system, runtime):
    system.spawn(throw).tell(AssertionError("wrong"))
    with pytest.raises(AssertionError, match="wrong"):
        runtime.run()


@pytest.mark.parametrize("kind", [SystemExit, KeyboardInterrupt, pytest.fail.Exception])
def test_an_exit_is_no_failure_and_loses_no_other_mail(system, runtime, kind):
    got = []

    def receive(ctx, number):
        got.append(number)
        if number == 2:
            raise kind("out")

    ref = system.spawn(receive)
    for number in range(5):
        ref.tell(number)
    with pytest.raises(kind):
        runtime.run()
    assert got == [0, 1, 2]
    runtime.run()
    assert (got, system.failures.count) == ([0, 1, 2, 3, 4], 0)


@pytest.mark.parametrize("place", ["start", "stop", "await", "task", "timer", "observer"])
def test_an_exit_ends_the_run_from_anywhere(system, runtime, place):
    def leave(here):
        if here == place:
            sys.exit(3)

    class Child(Actor):
        def on_start(self, ctx):
            leave("start")

        def receive(self, ctx, message):
            pass

        def on_stop(self, ctx):
            leave("stop")

    async def task():
        leave("task")

    async def parent(ctx, message):
        ctx.stop(ctx.spawn(Child))
        await runtime.yield_now()
        leave("await")
        runtime.spawn(task())
        runtime.schedule_once(0, lambda: leave("timer"))
        ctx.unhandled()

    system.on_dead_letter(lambda letter: leave("observer"))
    system.spawn(parent).tell("go")
    with pytest.raises(SystemExit, match="3"):
        runtime.run()
    answer = system.spawn(lambda ctx, message: ctx.reply("usable")).ask("?")
    runtime.run()
    assert (answer.result(), system.failures.count) == ("usable", 0)


def test_a_dead_letter_has_its_message_recipient_and_reason(system, runtime):
    seen, message = [], object()
    ref = system.spawn(throw, "gone")
    system.on_dead_letter(seen.append)
    system.stop(ref)
    ref.tell(message)
    runtime.run()
    [letter] = seen
    assert (letter.message, letter.recipient, letter.reason) == (message, ref, Reason.STOPPED)
    assert letter.recipient.path == "/user/gone"
    assert system.dead_letters.recent == seen


def test_fewer_dead_letters_and_failures_are_kept_when_they_are_large(system, runtime):
    refuser = system.spawn(lambda ctx, message: ctx.unhandled())
    failer = system.spawn(lambda ctx, message: 1 / 0, supervision=RESUME)
    for _ in range(20):
        refuser.tell({"body": bytes(300_000)})
        failer.tell({"body": bytes(300_000)})
    runtime.run()
    assert (system.dead_letters.count, len(system.dead_letters.recent)) == (20, 3)
    assert (system.failures.count, len(system.failures.recent)) == (20, 3)


@pytest.mark.parametrize(
    "wrap",
    [
        lambda body: lambda: body,
        lambda body: [body[at : at + 300] for at in range(0, 300_000, 300)],
    ],
    ids=["closure", "long list"],
)
def test_a_large_dead_letter_counts_as_large_whatever_holds_it(system, runtime, wrap):
    refuser = system.spawn(lambda ctx, message: ctx.unhandled())
    for _ in range(20):
        refuser.tell(wrap(bytes(300_000)))
    runtime.run()
    assert len(system.dead_letters.recent) == 3


def test_the_log_says_how_to_give_a_handler_an_asyncio_loop(system, runtime, caplog):
    system.spawn(lambda ctx, message: asyncio.sleep(1), supervision=RESUME).tell("wait")
    runtime.run()
    assert "enter the system with `async with`" in caplog.records[0].getMessage()
