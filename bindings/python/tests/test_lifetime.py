import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from marks import each_real_class, on_step

import actium
from actium import Actor, ActorSystem, FiberRuntime, Mailbox, StepRuntime

ALIVE = weakref.WeakSet()


class Thing:
    """Counts the living ones. The collector is off, so only a prompt release lowers the count."""

    def __init__(self):
        ALIVE.add(self)

    def __call__(self, *_):
        pass


@pytest.fixture
def things():
    gc.collect()
    gc.disable()
    yield ALIVE
    gc.enable()


@pytest.mark.parametrize("burst", [1, 5])
def test_a_message_is_released_when_its_turn_ends(system, runtime, things, burst):
    counts = []
    ref = system.spawn(lambda ctx, message: counts.append(len(things)))
    for _ in range(burst):
        ref.tell(Thing())
    runtime.schedule_once(0.001, lambda: counts.append(len(things)))
    runtime.run()
    assert counts == list(range(burst, -1, -1))


def test_a_stopped_actor_releases_all_that_it_held(system, runtime, things):
    contexts = []

    class Hoarder(Actor):
        def __init__(self, thing):
            self.thing = thing

        async def receive(self, ctx, message):
            contexts.append(ctx)
            ctx.start_timer("once", Thing(), 100)
            ctx.start_timer("again", Thing(), 100, 100)
            ctx.become(Thing())
            await runtime.sleep(100)

    ref = system.spawn(Hoarder, args=(Thing(),))
    ref.tell(Thing())
    runtime.run_for(0.001)
    assert len(things) == 5
    system.stop(ref)
    runtime.run()
    assert not things


def test_results_and_callbacks_are_released(system, runtime, things):
    async def make():
        return Thing()

    ref = system.spawn(lambda ctx, message: ctx.reply(Thing()))
    futures = [ref.ask(Thing()), ref.ask(Thing()), runtime.spawn(make())]
    runtime.schedule_once(0, Thing())
    runtime.schedule_repeatedly(1, 1, Thing()).cancel()
    runtime.defer(Thing())
    runtime.run()
    assert isinstance(futures[0].result(), Thing)
    futures.clear()
    runtime.run()
    assert not things


@on_step
def test_a_refused_message_stays_with_its_sender(system, things):
    ref = system.spawn(Thing.__call__, mailbox=Mailbox(1))
    ref.tell(0)
    assert not ref.try_tell(Thing())
    for refused in (ref.tell, ref.ask):
        with pytest.raises(actium.MailboxFull):
            refused(Thing())
    assert not things


def test_a_dropped_system_stops_its_actors_and_logs_pending_mail(things, caplog):
    ActorSystem("test", FiberRuntime()).spawn(Thing()).tell(Thing())
    gc.collect()
    gc.collect()
    assert not things
    assert "pending" in caplog.text


def test_a_system_that_another_thread_collects_ends_on_its_own_thread(things):
    ActorSystem("test", FiberRuntime()).spawn(Thing())
    with ThreadPoolExecutor(1) as pool:
        pool.submit(gc.collect).result()
    StepRuntime()
    assert not things


@each_real_class
@pytest.mark.parametrize("last_line", ["runtime.run_for(0.01)", "runtime.serve_in_thread()"])
def test_the_interpreters_exit_runs_stop_hooks(python, kind, last_line):
    source = f"""
        import sys, actium

        class Service(actium.Actor):
            def receive(self, ctx, message):
                print(message)

            def on_stop(self, ctx):
                print("stopped")

        runtime = getattr(actium, sys.argv[1])()
        system = actium.ActorSystem("test", runtime)
        # What sys holds outlives the names in the package's modules.
        sys.kept = [*sys.modules.values()], system.spawn(Service).ask("hello", timeout=0.01)
        {last_line}
    """
    process = python(source, kind)
    assert process.communicate(timeout=20) == ("hello\nstopped\n", "")
    assert process.returncode == 0


@each_real_class
def test_an_exit_in_a_handler_gives_its_status(python, kind):
    source = """
        import sys, actium

        with actium.ActorSystem("test", getattr(actium, sys.argv[1])()) as system:
            system.spawn(lambda ctx, status: sys.exit(status)).tell(3)
            system.runtime.run()
    """
    process = python(source, kind)
    assert process.communicate(timeout=20) == ("", "")
    assert process.returncode == 3


@each_real_class
def test_a_forked_child_is_refused_and_may_make_its_own_runtime(python, kind):
    source = """
        import os, sys, actium

        def start():
            system = actium.ActorSystem("test", getattr(actium, sys.argv[1])())
            return system.runtime, system.spawn(lambda ctx, message: print(message))

        runtime, ref = start()
        ref.tell("parent")
        if os.fork() == 0:
            for call in (lambda: ref.tell("lost"), runtime.run):
                try:
                    call()
                except actium.ActiumError as error:
                    print("fork" in str(error))
            runtime, ref = start()
            ref.tell("child")
        else:
            os.wait()
        runtime.run()
    """
    assert python(source, kind).communicate(timeout=20) == ("True\nTrue\nchild\nparent\n", "")


@pytest.mark.parametrize("library", ["/nonexistent/libactium.so.1", "libm.so.6"])
def test_a_missing_library_is_an_import_error_that_says_what_to_do(python, library):
    _, errors = python("import actium", ACTIUM_LIBRARY=library).communicate(timeout=20)
    last_line = errors.splitlines()[-1]
    assert last_line.startswith("ImportError")
    assert library in last_line
    assert "meson install" in last_line
