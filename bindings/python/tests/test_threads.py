import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from marks import on_real_clocks

import actium
from actium import Actor, ActorSystem, Directive, Supervision


def echo(ctx, message):
    ctx.reply(message)


def elsewhere(function):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function).result()


@on_real_clocks
def test_mail_from_many_threads_keeps_each_senders_order(system, runtime):
    got = {name: [] for name in "abcd"}
    ref = system.spawn(lambda ctx, message: got[message[0]].append(message[1]))
    runtime.serve_in_thread()

    def produce(name):
        for number in range(3000):
            ref.tell((name, number))
        assert ref.try_tell((name, 3000)) or ref.send((name, 3000)).result(10) is None
        ref.send((name, 3001)).result(10)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(produce, got))
    system.close()
    assert all(numbers == list(range(3002)) for numbers in got.values())


@on_real_clocks
def test_result_blocks_on_other_threads(system, runtime):
    ref, gate = system.spawn(echo), runtime.deferred()
    runtime.serve_in_thread()
    with pytest.raises(actium.Timeout):
        gate.future.result(timeout=0.01)
    with ThreadPoolExecutor(4) as pool:
        waits = [pool.submit(gate.future.result, 10) for _ in range(3)]
        assert pool.submit(lambda: [ref.ask(n).result() for n in range(200)]).result() == [
            *range(200)
        ]
        gate.resolve(ref)
        assert [wait.result() for wait in waits] == [ref] * 3


@on_real_clocks
def test_another_threads_future_can_be_awaited_and_dropped_by_the_runtimes(system, runtime):
    async def wait(future):
        return await future

    ref, value = system.spawn(echo), set()
    task = runtime.spawn(wait(elsewhere(lambda: ref.ask(1))))
    runtime.run()
    assert task.result() == 1
    futures = elsewhere(lambda: [ref.ask(value)])
    runtime.run()
    unread, value = weakref.ref(value), None
    futures.clear()
    runtime.run()
    assert unread() is None


@on_real_clocks
def test_other_threads_run_while_the_runtime_waits(system, runtime):
    thread = threading.Timer(0.01, runtime.shutdown)
    thread.start()
    runtime.serve()
    thread.join()


def test_other_calls_from_another_thread_are_errors(system, runtime):
    ref, timer = system.spawn(echo), runtime.schedule_once(0, print)
    calls = [
        lambda: system.spawn(echo),
        lambda: system.stop(ref),
        lambda: runtime.sleep(1),
        runtime.run,
        system.close,
        timer.cancel,
    ]
    for call in calls:
        with pytest.raises(actium.ActiumError, match="thread"):
            elsewhere(call)
    timer.cancel()


@on_real_clocks
def test_close_stops_the_serving_thread_and_raises_its_errors(runtime):
    threads = []

    class Doomed(Actor):
        def receive(self, ctx, message):
            raise LookupError(message)

        def on_stop(self, ctx):
            threads.append(threading.current_thread())

    system = ActorSystem("test", runtime)
    ref = system.spawn(Doomed, supervision=Supervision(Directive.ESCALATE))
    runtime.serve_in_thread()
    with pytest.raises(actium.ActiumError, match="thread"):
        system.spawn(echo)
    ref.tell("fatal")
    with pytest.raises(LookupError, match="fatal"):
        system.close()
    assert not threads[0].is_alive()
    assert system.failures.count == 1
    system.close()


def test_a_reference_is_safe_on_any_thread_after_the_close(system):
    ref = system.spawn(echo)
    system.close()
    for call in (lambda: ref.tell(1), lambda: ref.ask(1).result(1)):
        with pytest.raises(actium.ActiumError):
            call()
        with pytest.raises(actium.ActiumError):
            elsewhere(call)
