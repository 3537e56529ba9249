import dataclasses
import math
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from fractions import Fraction

import pytest
from marks import on_step

import actium
from actium import Actor, ActorSystem, Mailbox, ReactorConfig, StepRuntime, Supervision


def ignore(ctx, message):
    pass


class Idle(Actor):
    def receive(self, ctx, message):
        pass


BAD = [
    (TypeError, "behavior", lambda ctx, system: system.spawn(42)),
    (TypeError, "subclass of Actor", lambda ctx, system: system.spawn(dict)),
    (TypeError, "takes the class", lambda ctx, system: system.spawn(Idle())),
    (TypeError, "abstract", lambda ctx, system: system.spawn(Actor)),
    (TypeError, "args", lambda ctx, system: system.spawn(Idle, args="ab")),
    (TypeError, "args", lambda ctx, system: system.spawn(ignore, args=(1,))),
    (TypeError, "name", lambda ctx, system: system.spawn(ignore, b"a")),
    (actium.InvalidName, "UTF-8", lambda ctx, system: system.spawn(ignore, "\ud800")),
    (actium.InvalidName, "name", lambda ctx, system: system.spawn(ignore, "a\0b")),
    (TypeError, "mailbox", lambda ctx, system: system.spawn(ignore, mailbox=3)),
    (TypeError, "supervision", lambda ctx, system: system.spawn(ignore, supervision="stop")),
    (TypeError, "ActorRef", lambda ctx, system: system.stop(ctx)),
    (ValueError, "another", lambda ctx, _: ctx.watch(ActorSystem("b", StepRuntime()).spawn(Idle))),
    (TypeError, "handler", lambda ctx, system: ctx.become(Idle)),
    (TypeError, "key", lambda ctx, system: ctx.start_timer([], "m", 1)),
    (ValueError, "key", lambda ctx, system: ctx.start_timer("k" * 256, "m", 1)),
    (ValueError, "period", lambda ctx, system: ctx.start_timer("k", "m", 1, 1e-10)),
    (TypeError, "timeout", lambda ctx, system: ctx.self.ask("m", "5")),
    (TypeError, "observer", lambda ctx, system: system.on_failure(1)),
    (TypeError, "callback", lambda ctx, system: system.runtime.defer(1)),
    (TypeError, "callback", lambda ctx, system: system.runtime.schedule_once(print, 1)),
    (TypeError, "coroutine", lambda ctx, system: system.runtime.spawn(ignore)),
    (TypeError, "Future", lambda ctx, system: system.runtime.all([1])),
    (ValueError, "another", lambda ctx, system: system.runtime.all([StepRuntime().deferred()])),
    (ValueError, "one", lambda ctx, system: system.runtime.first([])),
    (TypeError, "exception", lambda ctx, system: system.runtime.deferred().reject("no")),
    (TypeError, "descriptor", lambda ctx, system: system.runtime.readable("0")),
    (ValueError, "descriptor", lambda ctx, system: system.runtime.readable(2**32)),
    (ValueError, "max_steps", lambda ctx, system: system.runtime.drain(0)),
    (ValueError, "time zone", lambda ctx, system: system.runtime.clock.set(datetime.today())),  # noqa: DTZ002
    (actium.ActiumError, "a system already", lambda ctx, system: ActorSystem("b", system.runtime)),
    (TypeError, "Runtime", lambda ctx, system: ActorSystem("b", StepRuntime)),
    (ValueError, "capacity", lambda *_: Mailbox(0)),
    (ValueError, "capacity", lambda *_: Mailbox(-1)),
    (ValueError, "capacity", lambda *_: Mailbox(2**64 + 1)),
    (TypeError, "capacity", lambda *_: Mailbox(1.5)),
    (TypeError, "overflow", lambda *_: Mailbox(1, "fail")),
    (TypeError, "directive", lambda *_: Supervision("stop")),
    (ValueError, "max_restarts", lambda *_: Supervision(max_restarts=-1)),
    (ValueError, "within", lambda *_: Supervision(within=0)),
    (TypeError, "scope", lambda *_: Supervision(scope=1)),
    (ValueError, "max_coroutines", lambda *_: ReactorConfig().with_max_coroutines(0)),
    (TypeError, "enable_coroutine_hook", lambda *_: ReactorConfig(enable_coroutine_hook="no")),
]


@on_step
@pytest.mark.parametrize(("kind", "words", "call"), BAD)
def test_a_bad_argument_is_named(system, runtime, kind, words, call):
    def receive(ctx, message):
        with pytest.raises(kind, match=words):
            call(ctx, system)
        ctx.reply("refused")

    answer = system.spawn(receive).ask("go")
    runtime.drain()
    assert answer.result() == "refused"


@pytest.mark.parametrize("duration", [-1, -1e-12, math.nan, -math.inf, timedelta(microseconds=-1)])
def test_a_negative_duration_is_a_value_error(duration):
    with pytest.raises(ValueError, match="delay must be zero or more"):
        StepRuntime().schedule_once(duration, print)


@pytest.mark.parametrize("duration", [None, True, "1", 1j])
def test_a_duration_of_another_type_is_a_type_error(duration):
    with pytest.raises(TypeError, match="seconds or a timedelta"):
        StepRuntime().sleep(duration)


@pytest.mark.parametrize(
    "tenth", [0.1, timedelta(milliseconds=100), Decimal("0.1"), Fraction(1, 10)]
)
def test_decimal_durations_add_up_exactly(tenth):
    runtime = StepRuntime()
    for _ in range(30):
        runtime.advance_time(tenth)
    assert runtime.clock.now() == datetime(2026, 1, 1, 0, 0, 3, tzinfo=timezone.utc)


@pytest.mark.parametrize("forever", [math.inf, 10**30, 1e10, timedelta.max])
def test_a_delay_too_large_to_count_means_never(runtime, forever):
    runtime.schedule_once(forever, pytest.fail)
    runtime.run()


def test_a_reactors_configuration_is_frozen():
    config = ReactorConfig().with_default_mailbox_capacity(5).with_enable_coroutine_hook(False)
    assert actium.ReactorRuntime(config).config == ReactorConfig(5, False, 100_000)
    with pytest.raises(dataclasses.FrozenInstanceError):
        config.max_coroutines = 1
