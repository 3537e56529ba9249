"""At a tenth of their size, unless ACTIUM_FULL_SIZE is set."""

import os
import resource
import time

from marks import on_real_clocks

from actium import Accepted, Actor

SCALE = 10 if os.environ.get("ACTIUM_FULL_SIZE") else 1


def test_a_million_actors_live_at_once_and_their_memory_is_reused(python, runtime):
    source = """
        import sys, actium

        def count(ctx, message):
            global handled
            handled += message

        def peak():
            with open("/proc/self/status") as status:
                return next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))

        system = actium.ActorSystem("load", getattr(actium, sys.argv[1])())
        handled, before = 0, peak()
        for _ in range(3):
            refs = [system.spawn(count) for _ in range(int(sys.argv[2]))]
            for ref in refs:
                ref.tell(1)
            system.runtime.run()
            while refs:
                system.stop(refs.pop())
            print(handled, peak() - before)
    """
    size = 100_000 * SCALE
    output, errors = python(source, type(runtime).__name__, str(size)).communicate(timeout=300)
    assert not errors
    (first, one_wave), _, (last, three_waves) = (
        map(int, line.split()) for line in output.splitlines()
    )
    assert (first, last) == (size, 3 * size)
    assert three_waves < 1.4 * one_wave


def test_a_hundred_thousand_handlers_are_suspended_at_once(system, runtime):
    size, gate, waiting, most = 10_000 * SCALE, runtime.deferred(), set(), []

    async def wait(ctx, number):
        waiting.add(number)
        if len(waiting) == size:
            runtime.schedule_once(0, open_gate)
        await gate
        waiting.remove(number)

    def open_gate():
        most.append(len(waiting))
        gate.resolve()

    for number in range(size):
        system.spawn(wait).tell(number)
    runtime.run()
    assert (most, waiting, system.failures.count) == ([size], set(), 0)


def test_a_deep_tree_stops_without_recursion(system, runtime):
    depth, stopped = 10_000 * SCALE, []

    class Link(Actor):
        def receive(self, ctx, left):
            if left:
                ctx.spawn(Link, "a").tell(left - 1)

        def on_stop(self, ctx):
            stopped.append(ctx.self)

    root = system.spawn(Link, "a")
    root.tell(depth - 1)
    runtime.run()
    system.stop(root)
    assert (len(stopped), stopped[-1]) == (depth, root)
    assert stopped[0].path == "/user" + "/a" * depth


@on_real_clocks
def test_eighteen_thousand_idle_connections_take_no_turn_and_no_cpu(python, system, runtime):
    source = """
        import resource, socket, sys, time

        resource.setrlimit(resource.RLIMIT_NOFILE, [int(sys.argv[2]) + 100] * 2)
        address = "127.0.0.1", int(sys.argv[1])
        connections = [socket.create_connection(address) for _ in range(int(sys.argv[2]))]
        time.sleep(300)
    """
    size, accepted, everyone = 1800 * SCALE, [], runtime.deferred()
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))

    def accept(ctx, message):
        if isinstance(message, Accepted):
            accepted.append(ctx.spawn(lambda ctx, closed: ctx.stop()))
            message.socket.deliver_to(accepted[-1])
            if len(accepted) == size:
                everyone.resolve()

    async def watch():
        with runtime.listen("127.0.0.1:0") as listener:
            listener.deliver_to(system.spawn(accept))
            clients = python(source, listener.address.split(":")[1], str(size))
            try:
                await runtime.timeout(everyone, 120)
                before = time.thread_time()
                await runtime.sleep(0.3)
                return time.thread_time() - before, sum(ref.is_alive() for ref in accepted)
            finally:
                clients.kill()

    task = runtime.spawn(watch())
    runtime.run()
    busy, held = task.result()
    assert busy < 0.03
    assert (held, sum(ref.is_alive() for ref in accepted)) == (size, 0)
