import asyncio
import functools
import sys
import threading

import pytest
from marks import on_real_clocks, on_step

import actium
from actium import Actor, ActorSystem, Directive, Supervision


def on_asyncio(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 20))

    return run


def echo(ctx, message):
    ctx.reply(message)


def silent(ctx, message):
    pass


@on_asyncio
async def test_asyncio_code_awaits_asks(runtime):
    async with ActorSystem("test", runtime) as system:
        ref = system.spawn(echo)
        assert await ref.ask(1) == 1
        assert await asyncio.gather(*(ref.ask(n) for n in range(100))) == list(range(100))
        with pytest.raises(actium.AskTimeout):
            await system.spawn(silent).ask(1, timeout=0.01)


@on_asyncio
async def test_a_failure_that_asyncio_code_reads_late_is_not_raised_again(runtime):
    async with ActorSystem("test", runtime) as system:
        answer = system.spawn(lambda ctx, number: 1 / number).ask(0)
        await asyncio.sleep(0.002)
        with pytest.raises(actium.ActorFailed):
            await answer


@on_asyncio
async def test_a_tell_is_handled_with_no_further_call(runtime):
    queue = asyncio.Queue()
    async with ActorSystem("test", runtime) as system:
        ref = system.spawn(lambda ctx, number: queue.put_nowait(number))
        for number in range(3):
            await asyncio.sleep(0.002)
            ref.tell(number)
            assert await queue.get() == number
        await asyncio.sleep(0.002)
        threading.Timer(0.005, ref.tell, ["from a thread"]).start()
        assert await queue.get() == "from a thread"


@on_asyncio
async def test_handlers_await_asyncio_streams(runtime):
    async def shout(reader, writer):
        writer.write((await reader.readline()).upper())
        writer.close()

    async def fetch(ctx, port):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.sleep(0)
        writer.write(b"hello\n")
        ctx.reply(await asyncio.wait_for(reader.read(), 5))
        writer.close()

    server = await asyncio.start_server(shout, "127.0.0.1", 0)
    async with server, ActorSystem("test", runtime) as system:
        assert await system.spawn(fetch).ask(server.sockets[0].getsockname()[1]) == b"HELLO\n"


@on_asyncio
@pytest.mark.parametrize("on", ["asyncio", "actium"])
async def test_cancelling_the_current_task_interrupts_a_handlers_wait(runtime, on):
    async def wait(ctx, message):
        loop = asyncio.get_running_loop()
        never = loop.create_future() if on == "asyncio" else runtime.deferred().future
        if sys.version_info >= (3, 11):
            with pytest.raises(TimeoutError):
                async with asyncio.timeout(0.005):
                    await never
        else:
            loop.call_later(0.005, asyncio.current_task().cancel)
            with pytest.raises(asyncio.CancelledError):
                await never
        ctx.reply(never.done())

    async with ActorSystem("test", runtime) as system:
        assert await system.spawn(wait).ask("go", timeout=None)


@on_asyncio
async def test_anyio_cancel_scopes_and_task_groups_work_in_a_handler(runtime):
    import anyio

    async def work(ctx, message):
        with anyio.move_on_after(0.005) as scope:
            async with anyio.create_task_group() as group:
                group.start_soon(anyio.sleep, 100)
                await runtime.deferred()
        ctx.reply(scope.cancelled_caught)

    async with ActorSystem("test", runtime) as system:
        assert await system.spawn(work).ask("go", timeout=None)


@on_asyncio
async def test_a_stop_cancels_what_the_handler_awaits_and_waits_for_its_clean_up(runtime):
    trace, started = [], asyncio.Event()

    async def inner():
        try:
            started.set()
            await asyncio.sleep(100)
        finally:
            await asyncio.sleep(0.002)
            trace.append("inner")

    class Waiter(Actor):
        async def receive(self, ctx, message):
            await asyncio.create_task(inner())

        async def on_stop(self, ctx):
            await asyncio.sleep(0.002)
            trace.append("stop hook")

    async with ActorSystem("test", runtime) as system:
        ref = system.spawn(Waiter)
        ref.tell("go")
        await started.wait()
        system.stop(ref)
    assert (trace, system.failures.count) == (["inner", "stop hook"], 0)


@on_asyncio
async def test_a_start_hook_has_a_current_task_of_its_own(runtime):
    tasks = [asyncio.current_task()]

    class Starter(Actor):
        async def on_start(self, ctx):
            tasks.append(asyncio.current_task())

        receive = staticmethod(silent)

    async with ActorSystem("test", runtime) as system:
        system.spawn(Starter, "starter")
        assert asyncio.current_task() is tasks[0] is not tasks[1]


@on_real_clocks
@on_asyncio
async def test_cancelling_an_asyncio_task_cancels_the_ask_that_it_awaits(runtime):
    async with ActorSystem("test", runtime) as system:
        answer = system.spawn(silent).ask("?", timeout=None)
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(answer, 0.005)
        assert answer.done()


@on_real_clocks
@on_asyncio
async def test_a_busy_actor_does_not_starve_the_loop(runtime):
    async with ActorSystem("test", runtime) as system:
        busy = system.spawn(lambda ctx, message: ctx.self.tell(message))
        busy.tell("again")
        await asyncio.sleep(0.01)
        assert runtime.pending_message_count() == 1
        system.stop(busy)


@on_asyncio
async def test_a_task_that_only_asks_does_not_starve_the_loop(runtime):
    async with ActorSystem("test", runtime) as system:
        ref, other = system.spawn(echo), asyncio.create_task(asyncio.sleep(0.002))
        while not other.done():
            assert await ref.ask(1) == 1


@on_real_clocks
@on_asyncio
async def test_the_block_ends_by_finishing_queued_work(runtime):
    got = []

    async def slow(ctx, number):
        await asyncio.sleep(0.001)
        got.append(number)

    async with ActorSystem("test", runtime) as system:
        ref = system.spawn(slow)
        for number in range(3):
            ref.tell(number)
    assert got == [0, 1, 2]


@on_asyncio
async def test_a_fatal_failure_ends_the_block_with_its_error(runtime):
    async def main():
        async with ActorSystem("test", runtime) as system:
            system.spawn(lambda ctx, n: 1 / n, supervision=Supervision(Directive.ESCALATE)).tell(0)
            await asyncio.sleep(100)

    with pytest.raises(ZeroDivisionError):
        await main()
    await asyncio.sleep(0)


@on_asyncio
async def test_runs_can_be_awaited(runtime):
    fired = []
    async with ActorSystem("test", runtime):
        runtime.schedule_once(0.002, lambda: fired.append(1))
        await runtime.run_async()
        runtime.schedule_once(0.002, lambda: fired.append(2))
        runtime.schedule_once(100, lambda: fired.append(3))
        await runtime.run_for_async(0.004)
        runtime.defer(runtime.shutdown)
        await runtime.serve_async()
    assert fired == [1, 2]


@on_asyncio
async def test_a_run_that_would_block_the_loop_is_an_error(runtime):
    async with ActorSystem("test", runtime):
        task = runtime.spawn(asyncio.sleep(0.002, "woke"))
        with pytest.raises(actium.ActiumError, match="would block"):
            runtime.run()
        assert await task == "woke"


@on_step
@on_asyncio
async def test_virtual_time_passes_only_for_an_await_and_not_during_a_wait_on_the_loop(runtime):
    async def slow(ctx, message):
        await asyncio.sleep(0.005)
        before = runtime.clock.monotonic()
        await runtime.sleep(3600)
        ctx.reply(before)

    async with ActorSystem("test", runtime) as system:
        runtime.schedule_repeatedly(60, 60, list)
        await asyncio.sleep(0.005)
        assert await system.spawn(slow).ask("go", timeout=None) == 0
        await asyncio.sleep(0.005)
        assert runtime.clock.monotonic() == 3600


@on_real_clocks
@on_asyncio
async def test_asyncio_code_awaits_a_runtime_that_another_thread_serves(system, runtime):
    ref = system.spawn(echo)
    runtime.serve_in_thread()
    assert await asyncio.gather(*(ref.ask(n) for n in range(100))) == list(range(100))


@on_asyncio
async def test_awaiting_a_runtime_that_nothing_runs_is_an_error(system):
    with pytest.raises(actium.ActiumError, match="async with"):
        await system.spawn(echo).ask(1)
