"""One scenario on two runtimes: stepped under virtual time, and then run on the real clock."""

from actium import Actor, ActorSystem, Context, FiberRuntime, StepRuntime


class Counter(Actor):
    def __init__(self) -> None:
        self.count = 0

    def receive(self, ctx: Context, message: str) -> None:
        self.count += 1
        print(f"{ctx.self.path} counted {self.count}")


def start(system: ActorSystem) -> None:
    counter = system.spawn(Counter, name="counter")
    ticks = 0

    def pass_on(ctx: Context, tick: str) -> None:
        nonlocal ticks
        counter.tell(tick)
        ticks += 1
        if ticks == 3:
            timer.cancel()

    ticker = system.spawn(pass_on, name="ticker")
    timer = system.runtime.schedule_repeatedly(0.1, 0.1, lambda: ticker.tell("tick"))


print("step runtime, virtual time")
runtime = StepRuntime()
with ActorSystem("demo", runtime) as system:
    start(system)
    for seconds in (0.25, 0.1):
        runtime.advance_time(seconds)
        pending = runtime.pending_message_count()
        noun = "message" if pending == 1 else "messages"
        print(f"after {runtime.clock.monotonic() * 1000:.0f} ms: {pending} {noun} pending")
        runtime.drain()

print("fiber runtime, real time")
with ActorSystem("demo", FiberRuntime()) as system:
    start(system)
    system.runtime.run()
