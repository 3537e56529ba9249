import pytest
from marks import on_step

from actium.testing import Probe


def test_a_probe_takes_mail_and_answers_asks(system, runtime):
    probe = Probe(system)
    answer = probe.ref.ask("ping")
    probe.ref.tell(None)
    assert probe.expect_message() == "ping"
    probe.reply("pong")
    probe.expect_message(None)
    probe.expect_silence(0.001)
    assert answer.result() == "pong"


@on_step
def test_a_probe_says_what_it_expected_and_what_came(system, runtime):
    probe = Probe(system, "probe")
    runtime.schedule_once(6, lambda: probe.ref.tell("late"))
    runtime.schedule_once(6.5, lambda: probe.ref.tell("noise"))
    with pytest.raises(AssertionError, match="/user/probe expected 'a', and none came"):
        probe.expect_message("a")
    with pytest.raises(AssertionError, match="expected 'a', and got 'late'"):
        probe.expect_message("a")
    with pytest.raises(AssertionError, match="expected silence, and got 'noise'"):
        probe.expect_silence()


@on_step
def test_a_probe_takes_a_repeating_timers_message_each_time(system, runtime):
    def tick(ctx, message):
        if message == "go":
            ctx.start_timer("tick", "tick", 1, 1)
        else:
            ctx.forward(probe.ref, message)

    probe = Probe(system)
    system.spawn(tick).tell("go")
    assert [probe.expect_message() for _ in range(3)] == ["tick"] * 3


@on_step
def test_run_until_stops_at_the_future(system, runtime):
    runtime.schedule_repeatedly(1, 1, list)
    nap = runtime.sleep(10)
    assert not runtime.run_until(nap, timeout=4)
    assert runtime.run_until(nap)
    assert runtime.clock.monotonic() == 10


def test_the_plugin_fails_a_test_in_which_an_actor_failed(python, tmp_path):
    (tmp_path / "test_users.py").write_text(
        """
import actium

def test_passes(actium_system, actium_probe):
    actium_system.spawn(lambda ctx, n: actium_probe.ref.tell(n + 1)).tell(1)
    actium_probe.expect_message(2)

def test_supervised(actium_system, actium_runtime):
    actium_system.spawn(lambda ctx, n: 1 / n, supervision=actium.Supervision()).tell(0)
    actium_runtime.drain()

def test_unexpected(actium_system, actium_runtime):
    actium_system.spawn(lambda ctx, n: 1 / n).tell(0)
    actium_runtime.step()

def test_overflow(actium_system):
    ref = actium_system.spawn(print)
    for number in range(1001):
        ref.tell(number)
"""
    )
    source = "import pytest, sys; sys.exit(pytest.main(sys.argv[1:]))"
    options = ["-q", "-p", "actium.pytest_plugin", "-p", "no:cacheprovider", str(tmp_path)]
    output, _ = python(source, *options, COLUMNS="300").communicate(timeout=60)
    assert "test_unexpected - ZeroDivisionError" in output
    assert "test_overflow - actium.errors.MailboxFull" in output
    assert "2 failed, 2 passed in" in output
