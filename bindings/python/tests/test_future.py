import asyncio
import contextvars
import fcntl
import gc
import os
import resource
import socket
import weakref

import pytest
from marks import on_real_clocks, on_step

import actium
from actium import ActorSystem, ReactorConfig, ReactorRuntime, StepRuntime

tenant = contextvars.ContextVar("tenant", default="nobody")


def silent(ctx, message):
    pass


def test_the_result_of_an_unsettled_future_is_an_error_on_the_runtimes_thread(system, runtime):
    with pytest.raises(actium.ActiumError, match="not settled"):
        runtime.deferred().future.result(timeout=1)


def test_a_result_can_be_read_again(system, runtime):
    value, deferred = object(), runtime.deferred()
    deferred.resolve(value)
    assert deferred.future.done()
    assert deferred.future.result() is deferred.future.result() is value


@on_step
def test_an_ask_times_out_as_ask_timeout_also_inside_all(system, runtime):
    everything = runtime.all([system.spawn(silent).ask("anyone")])
    runtime.run()
    with pytest.raises(actium.AskTimeout):
        everything.result()
    assert runtime.clock.monotonic() == 5


@on_step
def test_all_first_and_timeout_start_coroutines_as_tasks(system, runtime):
    cleaned = []

    async def after(seconds):
        try:
            await runtime.sleep(seconds)
            return seconds
        finally:
            cleaned.append(seconds)

    async def main():
        assert await runtime.all([]) == []
        assert await runtime.all([after(2), after(1)]) == [2, 1]
        assert await runtime.first([after(4), after(3)]) == 3
        with pytest.raises(TimeoutError):
            await runtime.timeout(after(100), 5)

    runtime.spawn(main())
    runtime.run()
    assert cleaned == [1, 2, 3, 4, 100]
    assert runtime.clock.monotonic() == 10


def test_cancellation_is_asyncios_and_clean_up_may_wait(system, runtime):
    trace = []

    async def work():
        try:
            await runtime.deferred()
        except asyncio.CancelledError:
            await runtime.sleep(0.001)
            trace.append("cleaned")
            raise

    task = runtime.spawn(work())
    runtime.defer(task.cancel)
    runtime.run()
    assert trace == ["cleaned"]
    with pytest.raises(asyncio.CancelledError):
        task.result()


def test_a_task_that_is_cancelled_before_its_start_never_runs(system, runtime):
    async def work():
        pytest.fail("it ran")

    assert runtime.spawn(work()).cancel()
    runtime.run()


def test_clean_up_that_never_ends_is_abandoned(system, runtime, caplog):
    trace = []

    async def stubborn():
        try:
            await runtime.sleep(100)
        finally:
            try:
                await runtime.sleep(100)
            except GeneratorExit:
                trace.append("abandoned")

    runtime.spawn(stubborn())
    runtime.defer(lambda: runtime.shutdown(0.001))
    runtime.run()
    assert trace == ["abandoned"]
    assert "abandon" in caplog.text


def test_callbacks_may_be_async(system, runtime):
    trace = []

    async def note(*_):
        await runtime.yield_now()
        trace.append("ran")

    runtime.defer(note)
    runtime.schedule_once(0, note)
    system.on_dead_letter(note)
    system.spawn(lambda ctx, message: ctx.unhandled()).tell("x")
    runtime.run()
    assert trace == ["ran"] * 3


def test_awaiting_what_belongs_elsewhere_raises_at_the_await(system, runtime):
    async def work():
        await asyncio.sleep(0)
        with pytest.raises(actium.ActiumError, match="does not belong to this runtime"):
            await StepRuntime().deferred()
        return "went on"

    task = runtime.spawn(work())
    runtime.run()
    assert task.result() == "went on"


def test_each_async_handler_and_task_has_context_variables_of_its_own(system, runtime):
    seen = []

    async def serve(ctx, name):
        before = tenant.get()
        tenant.set(name)
        await runtime.yield_now()
        seen.append((before, name, tenant.get()))

    first, second = system.spawn(serve), system.spawn(serve)
    first.tell("a")
    second.tell("b")
    first.tell("c")
    runtime.spawn(serve(None, "d"))
    runtime.run()
    assert sorted(seen) == [("nobody", name, name) for name in "abcd"]
    assert tenant.get() == "nobody"


def test_a_task_starts_with_the_context_variables_of_its_spawner(system, runtime):
    async def read():
        return tenant.get()

    async def outer():
        tenant.set("a")
        return await runtime.spawn(read())

    task = runtime.spawn(outer())
    runtime.run()
    assert task.result() == "a"


def test_a_wait_past_max_coroutines_raises_and_leaves_the_future_usable():
    runtime = ReactorRuntime(ReactorConfig().with_max_coroutines(1))
    gate, trace = runtime.deferred(), []

    async def wait(ctx, message):
        try:
            trace.append(await gate)
        except actium.LimitReached:
            gate.resolve("opened")

    with ActorSystem("test", runtime) as system:
        system.spawn(wait).tell(1)
        system.spawn(wait).tell(2)
        runtime.run()
    assert trace == ["opened"]


@on_real_clocks
def test_a_descriptor_above_1024_can_be_waited_for(system, runtime):
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    near, far = socket.socketpair()
    high = fcntl.fcntl(near, fcntl.F_DUPFD, 2000)

    async def read():
        await runtime.writable(high)
        await runtime.readable(high)
        return os.read(high, 10)

    with near, far:
        task = runtime.spawn(read())
        runtime.schedule_once(0.005, lambda: far.send(b"hello"))
        runtime.run()
    os.close(high)
    assert task.result() == b"hello"


class JobError(Exception):
    """Unlike the built-in ones, it takes weak references."""


def give_up():
    raise JobError


async def give_up_later(runtime):
    await runtime.yield_now()
    give_up()


def rejected(runtime):
    deferred = runtime.deferred()
    try:
        give_up()
    except JobError as error:
        deferred.reject(error)
    return deferred.future


@pytest.mark.parametrize(
    "start",
    [
        lambda runtime: runtime.spawn(give_up_later(runtime)),
        lambda runtime: runtime.all([give_up_later(runtime)]),
        lambda runtime: runtime.timeout(runtime.first([give_up_later(runtime)]), 5),
        lambda runtime: runtime.run_blocking(give_up),
        rejected,
    ],
    ids=["task", "all", "nested", "blocking", "deferred"],
)
def test_an_error_is_freed_although_its_traceback_holds_its_future(system, runtime, start):
    async def catch(future):
        try:
            await future
        except JobError as error:
            return error

    async def main():
        future = start(runtime)
        errors = await runtime.all([catch(future), catch(future)])
        errors.append(await catch(runtime.first([future])))
        assert errors == [errors[0]] * 3
        assert (future.done(), future.cancel()) == (True, False)
        return weakref.ref(errors[0])

    task = runtime.spawn(main())
    runtime.run()
    for _ in range(3):
        gc.collect()
        runtime.run_for(0.01)
    assert task.result()() is None


def test_an_unread_error_of_blocking_work_is_logged(caplog):
    runtime = StepRuntime()
    with pytest.raises(JobError):
        runtime.run_blocking(give_up).result()
    gc.collect()
    assert not caplog.records
    runtime.run_blocking(give_up)
    gc.collect()
    assert [record.exc_info[0] for record in caplog.records] == [JobError]


@on_real_clocks
def test_an_unread_error_from_the_pool_is_logged_without_the_collector(python, runtime):
    process = python(f"""
        import actium, gc
        gc.disable()
        runtime = actium.{type(runtime).__name__}()
        runtime.run_blocking(int, "one")
        runtime.run()
    """)
    assert "invalid literal" in process.communicate(timeout=60)[1]


def test_a_job_that_holds_its_failed_ask_is_freed(system, runtime, caplog):
    caplog.set_level("CRITICAL", "actium")  # A captured record would hold the job too.
    worker = system.spawn(
        lambda ctx, job: give_up(), supervision=actium.Supervision(actium.Directive.RESUME)
    )
    job = JobError()
    job.answer = worker.ask(job)
    runtime.run()
    for _ in range(2):
        with pytest.raises(actium.ActorFailed):
            runtime.first([job.answer]).result()
    freed = weakref.ref(job)
    del job
    for _ in range(100):  # They push it out of the recent failures.
        worker.tell(None)
    runtime.run()
    gc.collect()
    assert freed() is None


def test_blocking_work_cannot_be_async(runtime):
    with pytest.raises(TypeError, match="nothing would await"):
        runtime.run_blocking(give_up_later)
