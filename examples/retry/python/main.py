"""Supervision: a worker that fails is restarted with a backoff, and takes up its job again."""

import logging
from dataclasses import dataclass

from actium import Actor, ActorSystem, Context, FiberRuntime, Runtime, StepRuntime, Supervision


@dataclass
class Attempt:
    milliseconds: int
    outcome: str


class Worker(Actor):
    def __init__(self, runtime: Runtime, attempts: list[Attempt]) -> None:
        self.clock = runtime.clock
        self.attempts = attempts

    def on_start(self, ctx: Context) -> None:
        # The message that failed is never retried, so each fresh instance asks for the job.
        ctx.self.tell("job")

    def receive(self, ctx: Context, message: str) -> None:
        now = round(self.clock.monotonic() * 1000)
        if len(self.attempts) < 2:
            self.attempts.append(Attempt(now, "failed"))
            raise ConnectionError("the service is down")
        self.attempts.append(Attempt(now, "succeeded"))


def work(runtime: Runtime) -> list[Attempt]:
    attempts: list[Attempt] = []
    with ActorSystem("retry", runtime) as system:
        system.spawn(Worker, args=(runtime, attempts), supervision=Supervision(backoff=0.1))
        runtime.run()
    return attempts


# Each failure is logged with its traceback. These are expected.
logging.getLogger("actium").setLevel(logging.CRITICAL)

print("virtual time")
attempts = work(StepRuntime())
assert [attempt.milliseconds for attempt in attempts] == [0, 100, 300]
for number, attempt in enumerate(attempts, 1):
    print(f"attempt {number} at {attempt.milliseconds} ms {attempt.outcome}")

print("real time")
for number, attempt in enumerate(work(FiberRuntime()), 1):
    print(f"attempt {number} {attempt.outcome}")
