"""At a tenth of their size, unless ACTIUM_FULL_SIZE is set."""

import os

from actium import Actor

SCALE = 10 if os.environ.get("ACTIUM_FULL_SIZE") else 1


def test_a_million_actors_live_at_once_and_their_memory_is_reused(python, runtime):
    source = """
        import resource, sys, actium

        def count(ctx, message):
            global handled
            handled += message

        def peak():
            return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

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
