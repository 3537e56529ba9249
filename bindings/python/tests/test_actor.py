import copy
import functools
import gc
import pickle

import pytest
from marks import on_step

import actium
from actium import Actor, ActorSystem, Directive, Mailbox, StepRuntime, Supervision

STOP = Supervision(Directive.STOP)


def ignore(ctx, message):
    pass


def crash(ctx, message):
    raise KeyError(message)


def test_a_message_arrives_as_the_same_object(system, runtime):
    messages, got = [object(), None, 2**70, b"\0", [1]], []
    ref = system.spawn(lambda ctx, message: got.append(message))
    for message in messages:
        ref.tell(message)
    runtime.run()
    assert list(map(id, got)) == list(map(id, messages))


def test_any_callable_is_a_behaviour_and_its_value_is_ignored(system, runtime):
    got = []

    def receive(label, ctx, message):
        got.append((label, message))
        return message

    ref = system.spawn(functools.partial(receive, "x"))
    for number in range(3):
        ref.tell(number)
    runtime.run()
    assert got == [("x", 0), ("x", 1), ("x", 2)]


def test_a_handler_that_is_a_generator_fails(system, runtime):
    def receive(ctx, message):
        yield message

    system.spawn(receive, supervision=STOP).tell("lost")
    runtime.run()
    assert "receive is a generator" in str(system.failures.recent[0].error)


def test_a_restart_makes_a_fresh_instance_from_args(system, runtime):
    class Counter(Actor):
        def __init__(self, value):
            self.value = value

        def receive(self, ctx, message):
            self.value += 1 // message
            ctx.reply(self.value)

    ref = system.spawn(Counter, args=(10,), supervision=Supervision())
    answers = [ref.ask(1), ref.ask(0), ref.ask(1)]
    runtime.run()
    assert [answers[0].result(), answers[2].result()] == [11, 11]
    with pytest.raises(actium.ActorFailed) as caught:
        answers[1].result()
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_a_restart_undoes_the_become_of_a_function(system, runtime):
    def first(ctx, message):
        ctx.reply("first")
        ctx.become(crash)

    ref = system.spawn(first, supervision=Supervision())
    ref.tell(1)
    ref.tell(2)
    answer = ref.ask(3)
    runtime.run()
    assert answer.result() == "first"


def test_spawn_raises_what_the_constructor_raises_and_frees_the_name(system):
    class Broken(Actor):
        def __init__(self):
            raise LookupError("no")

        def receive(self, ctx, message):
            pass

    with pytest.raises(LookupError, match="no"):
        system.spawn(Broken, "a")
    assert system.spawn(ignore, "a").path == "/user/a"


def test_starts_that_nest_past_the_recursion_limit_leave_the_system_usable(system, runtime):
    def descend(frames, then):
        return descend(frames - 1, then) if frames else then()

    class Nest(Actor):
        def __init__(self, frames):
            self.frames = frames

        def on_start(self, ctx):
            descend(self.frames, lambda: ctx.spawn(Nest, args=(self.frames,)))

        def receive(self, ctx, message):
            pass

    for frames in range(10, 40):
        with pytest.raises(RecursionError):
            system.spawn(Nest, "nest", args=(frames,))
    runtime.run()


def test_every_hook_may_be_async(system, runtime):
    trace = []

    async def note(word):
        await runtime.yield_now()
        trace.append(word)

    class Slow(Actor):
        async def on_start(self, ctx):
            await note("start")

        async def receive(self, ctx, message):
            await note(message)
            raise KeyError

        async def on_signal(self, ctx, signal):
            await note(type(signal.error).__name__)

        async def on_stop(self, ctx):
            await note("stop")

    system.spawn(Slow, supervision=Supervision()).tell("mail")
    runtime.run()
    assert trace == ["start", "mail", "KeyError", "stop", "start"]


def test_a_function_gets_signals_as_messages(system, runtime):
    got, children = [], []

    def parent(ctx, message):
        got.append(message)
        if message == "go":
            children.append(ctx.spawn(crash, "child", supervision=STOP))
            ctx.watch(children[0])
            children[0].tell("bad")
        elif isinstance(message, actium.Terminated):
            ctx.unhandled()
            ctx.set_receive_timeout(0.001)

    system.spawn(parent, "parent").tell("go")
    runtime.run()
    error = system.failures.recent[0].error
    assert got[1:] == [
        actium.ChildFailed(children[0], error),
        actium.Terminated(children[0]),
        actium.ReceiveTimeout(),
    ]
    assert got[1].ref.path == got[2].ref.path == "/user/parent/child"
    assert system.dead_letters.count == 0


@on_step
def test_timer_keys_of_different_types_are_different(system, runtime):
    got = []

    def receive(ctx, message):
        if message == "go":
            for key in (1, "1", (1,), Directive.STOP, (1,)):
                ctx.start_timer(key, key, 1)
        else:
            got.append(message)

    system.spawn(receive).tell("go")
    runtime.run()
    assert got == [1, "1", Directive.STOP, (1,)]


@on_step
def test_a_repeating_timer_delivers_the_same_object_each_time(system, runtime):
    tick, got = object(), []

    def receive(ctx, message):
        if message is tick:
            got.append(message)
        else:
            ctx.start_timer("tick", tick, 1, 1)

    system.spawn(receive).tell("go")
    runtime.run_for(3.5)
    assert got == [tick] * 3


def test_reply_is_an_error_outside_the_actors_own_handler(system, runtime):
    kept = []

    class Child(Actor):
        def on_start(self, ctx):
            with pytest.raises(actium.ActiumError):
                kept[0].reply("from the child")

        def receive(self, ctx, message):
            pass

    def receive(ctx, message):
        kept.append(ctx)
        ctx.spawn(Child)
        ctx.reply("from the parent")

    answer = system.spawn(receive).ask("go")
    runtime.run()
    assert answer.result() == "from the parent"
    for misuse in (lambda: kept[0].reply(1), kept[0].stash, kept[0].unhandled):
        with pytest.raises(actium.ActiumError):
            misuse()


def test_a_path_outlives_its_actor_and_its_runtime():
    children = []
    system = ActorSystem("test", StepRuntime())
    system.spawn(ignore, "first")
    system.spawn(lambda ctx, message: children.append(ctx.spawn(ignore, "é"))).tell("go")
    system.runtime.drain()
    system.close()
    del system
    gc.collect()
    assert children[0].path == "/user/$2/é"
    assert not children[0].is_alive()


def test_references_are_equal_when_they_name_the_same_actor(system, runtime):
    ref = system.spawn(lambda ctx, message: ctx.reply(ctx.self))
    answer = ref.ask("who")
    runtime.run()
    with ActorSystem("other", StepRuntime()) as other:
        assert len({ref, answer.result(), copy.deepcopy(ref), other.spawn(ignore)}) == 2


def test_a_directive_function_that_fails_is_reported(system, runtime):
    system.spawn(crash, supervision=Supervision(lambda error: "restart")).tell(1)
    with pytest.raises(TypeError, match="must be a Directive, not str"):
        runtime.run()


def test_a_reference_can_be_copied_but_not_pickled(system):
    ref = system.spawn(ignore, "orders")
    assert copy.copy(ref) is ref
    with pytest.raises(TypeError, match="/user/orders cannot be pickled"):
        pickle.dumps(ref)


def test_a_capacity_in_place_of_a_mailbox_says_what_to_write(system):
    with pytest.raises(TypeError, match=r"write Mailbox\(Mailbox.UNBOUNDED\)"):
        system.spawn(ignore, mailbox=Mailbox.UNBOUNDED)
