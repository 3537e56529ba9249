import itertools
import pickle

import pytest

import actium
from actium import ActorSystem, ExplorationFailed, Faults, explore, replay


def lost_update(runtime, repaired=False):
    value = 0

    def store(ctx, message):
        nonlocal value
        if message == "get":
            ctx.reply(value)
        else:
            value = value + 1 if message == "add" else message

    async def add(ctx, ref):
        ref.tell("add" if repaired else await ref.ask("get") + 1)

    with ActorSystem("test", runtime) as system:
        ref = system.spawn(store, "store")
        system.spawn(add, "a").tell(ref)
        system.spawn(add, "b").tell(ref)
        runtime.run()
    assert value == 2


def find(scenario, **options):
    with pytest.raises(ExplorationFailed) as caught:
        explore(scenario, **options)
    return caught.value


@pytest.mark.parametrize("seed", [None, 0, 1, 2])
def test_a_bug_that_the_default_order_hides_is_found_shrunk_and_replayed(seed):
    lost_update(actium.StepRuntime())
    failed = find(lost_update, seed=seed)
    assert (failed.departures, failed.faults) == (1, 0)
    assert type(failed.__cause__) is AssertionError
    assert failed.schedule in str(failed)
    assert "AssertionError at test_exploration.py" in str(failed)
    assert "'get'" in failed.diagram
    assert find(lost_update, seed=failed.seed).schedule == failed.schedule
    assert pickle.loads(pickle.dumps(failed)).schedule == failed.schedule
    with pytest.raises(AssertionError, match="1 == 2"):
        replay(lost_update, failed.schedule)


def test_a_repaired_program_passes_and_can_be_exhausted():
    def repaired(runtime):
        lost_update(runtime, repaired=True)

    assert explore(repaired, 50, 7) == actium.Exploration(runs=50, seed=7, exhaustive=False)
    assert explore(repaired, exhaustive=True).exhaustive


def race(runtime, then):
    """Calls `then` in the runs where the second actor goes first."""
    system, order = ActorSystem("test", runtime), []

    def receive(ctx, number):
        order.append(number)
        return then(ctx) if order == [1] else None

    for number in range(2):
        system.spawn(receive).tell(number)


async def wait_for_ever(ctx):
    await ctx.runtime.deferred()


def spin(ctx):
    ctx.become(lambda ctx, message: ctx.self.tell(0))
    ctx.self.tell(0)


@pytest.mark.parametrize(
    ("then", "kind"),
    [
        (lambda ctx: 1 / 0, ZeroDivisionError),
        (lambda ctx: pytest.fail("no"), pytest.fail.Exception),
        (wait_for_ever, actium.Deadlock),
        (spin, actium.Livelock),
        (lambda ctx: [ctx.self.tell(0) for _ in range(1001)], actium.MailboxFull),
        (lambda ctx: ctx.runtime.add_invariant(lambda: False), AssertionError),
    ],
)
def test_each_kind_of_trouble_fails_a_run_and_logs_nothing(then, kind, caplog):
    def scenario(runtime):
        race(runtime, then)
        runtime.run()

    assert type(find(scenario, seed=1, max_steps=500).__cause__) is kind
    assert not caplog.records


def test_a_failure_that_only_the_close_raises_fails_a_run():
    def scenario(runtime):
        race(runtime, lambda ctx: 1 / 0)
        runtime.step()

    assert type(find(scenario, seed=1).__cause__) is ZeroDivisionError


def test_ctrl_c_ends_an_exploration():
    def interrupt(ctx):
        raise KeyboardInterrupt

    def scenario(runtime):
        race(runtime, interrupt)
        runtime.run()

    with pytest.raises(KeyboardInterrupt):
        explore(scenario, seed=1)


def test_a_fault_is_injected_only_when_asked_for():
    def scenario(runtime):
        got = []
        with ActorSystem("test", runtime) as system:
            system.spawn(lambda ctx, message: got.append(message)).tell(1)
            runtime.run()
        assert got == [1]

    explore(scenario, runs=50)
    assert find(scenario, seed=1, faults=Faults(fail=True)).faults == 1


def test_random_numbers_are_replayed():
    def scenario(runtime):
        assert runtime.random(20) != 13

    with pytest.raises(AssertionError, match="13 != 13"):
        replay(scenario, find(scenario, seed=1).schedule)


def test_a_schedule_that_no_longer_fits_names_the_turn():
    def other(runtime):
        ActorSystem("test", runtime).spawn(lambda ctx, message: None).tell(1)
        runtime.run()

    with pytest.raises(actium.ScheduleMismatch) as caught:
        replay(other, find(lost_update, seed=1).schedule)
    assert f"turn {caught.value.turn}" in str(caught.value)


def test_a_scenario_that_is_not_deterministic_is_named():
    runs = itertools.count()

    def scenario(runtime):
        lost_update(runtime, repaired=True)
        assert next(runs) != 3

    with pytest.raises(actium.ScheduleMismatch, match="not deterministic"):
        explore(scenario)


def test_a_reference_outlives_its_run():
    refs = []

    def scenario(runtime):
        refs.append(ActorSystem("test", runtime).spawn(print))
        runtime.random(2)

    explore(scenario, runs=3)
    assert not refs[0].is_alive()
    with pytest.raises(actium.ActiumError, match="closed"):
        refs[0].tell(1)


@pytest.mark.parametrize(
    ("kind", "words", "call"),
    [
        (TypeError, "scenario", lambda: explore(None)),
        (TypeError, "async", lambda: explore(wait_for_ever)),
        (ValueError, "no turn", lambda: explore(lambda runtime: None)),
        (ValueError, "runs", lambda: explore(lost_update, runs=0)),
        (TypeError, "seed", lambda: explore(lost_update, seed="1")),
        (ValueError, "faults", lambda: explore(print, exhaustive=True, faults=Faults(cut=True))),
        (TypeError, "fail", lambda: Faults(fail=0.5)),
        (ValueError, "cannot be read", lambda: replay(lost_update, "nonsense")),
        (TypeError, "schedule", lambda: replay(lost_update, None)),
    ],
)
def test_a_bad_argument_is_named(kind, words, call):
    with pytest.raises(kind, match=words):
        call()
