"""Runs the scenarios of tests/conformance, whose README describes their operations."""

import json
import math
import sys
from asyncio import CancelledError
from collections import Counter
from datetime import datetime, timedelta, timezone
from inspect import isawaitable
from pathlib import Path

import pytest

import actium
from actium import Actor, ActorSystem, Directive, Mailbox, Overflow, Scope, Supervision

SCENARIOS = Path(__file__).parents[3] / "tests/conformance/scenarios"
START = datetime(2026, 1, 1, tzinfo=timezone.utc)

MISSING_SCRIPTS = {
    "@start": [],
    "@stop": [],
    "@pre_restart": [],
    "@terminated": ["log terminated $message"],
    "@child_failed": ["log child_failed $message $detail"],
    "@receive_timeout": ["log receive_timeout"],
    "*": ["log got $message"],
}

ERRORS = {
    actium.MailboxFull: "mailbox_full",
    actium.Timeout: "timeout",
    actium.ActorStopped: "actor_stopped",
    actium.Unhandled: "unhandled",
    actium.Deadlock: "deadlock",
    actium.InvalidName: "invalid_name",
    actium.NameTaken: "name_taken",
    ValueError: "invalid_argument",
    CancelledError: "cancelled",
    actium.ActiumError: "error",
}


class UserError(Exception):
    pass


def error_words(error):
    if isinstance(error, UserError):
        return f"user_error {error}"
    if isinstance(error, actium.ActorFailed):
        return f"actor_failed {error.__cause__}"
    return next(words for kind, words in ERRORS.items() if isinstance(error, kind))


def delay(word):
    return math.inf if word == "never" else int(word) / 1000


def timeout(word):
    return None if word == "never" else delay(word)


def supervision(options):
    def directive(word):
        if word == "decide":
            return lambda error: Directive[str(error).upper()]
        return Directive[word.upper()]

    readers = {"directive": directive, "max_restarts": int, "scope": lambda w: Scope[w.upper()]}
    readers |= dict.fromkeys(["within", "backoff", "max_backoff"], delay)
    given = {key: read(options[key]) for key, read in readers.items() if key in options}
    return Supervision(**given) if given else None


def mailbox(options):
    capacity = options.get("capacity")
    if capacity is not None:
        capacity = Mailbox.UNBOUNDED if capacity == "unbounded" else int(capacity)
    return Mailbox(capacity, Overflow[options.get("overflow", "fail").upper()])


class World:
    def __init__(self, scenario, runtime):
        self.scenario = scenario
        self.runtime = runtime
        self.system = ActorSystem("conformance", runtime)
        self.trace = []
        self.refs, self.labels, self.futures, self.deferreds = {}, {}, {}, {}
        self.kept = []
        self.runs = Counter()
        self.sender = None

    def keep(self, name, future):
        self.futures[name] = future
        self.kept.append(future)

    def script(self, name, message="", detail=""):
        missing = ["log saw $message $detail"] if message or detail else ["log ran"]
        operations = self.scenario.get("scripts", {}).get(name, missing)
        return Script(self, name, name, operations, message=message, detail=detail)


class Scripted(Actor):
    def __init__(self, world, label, behavior):
        self.world, self.label, self.behavior = world, label, behavior
        self.count = 0

    def play(self, ctx, behavior, key, message="", detail=""):
        scripts = self.world.scenario.get("behaviors", {}).get(behavior, {})
        if key not in scripts and not key.startswith("@"):
            key = "*"
        operations = scripts[key] if key in scripts else MISSING_SCRIPTS[key]
        script = Script(self.world, self.label, key, operations, message, detail, self, ctx)
        return script.run() if script.waits() else script.run_at_once()

    def handle(self, behavior, ctx, message):
        self.count += 1
        return self.play(ctx, behavior, message, message)

    def on_start(self, ctx):
        self.world.refs[self.label] = ctx.self
        self.world.labels[ctx.self] = self.label
        return self.play(ctx, self.behavior, "@start")

    def receive(self, ctx, message):
        return self.handle(self.behavior, ctx, message)

    def on_signal(self, ctx, signal):
        match signal:
            case actium.Terminated(ref):
                words = "@terminated", self.world.labels[ref]
            case actium.ChildFailed(ref, error):
                words = "@child_failed", self.world.labels[ref], str(error)
            case actium.PreRestart():
                words = ("@pre_restart",)
            case actium.ReceiveTimeout():
                words = ("@receive_timeout",)
        return self.play(ctx, self.behavior, *words)

    def on_stop(self, ctx):
        return self.play(ctx, self.behavior, "@stop")


WAITS = {"sleep", "yield", "send", "await", "await_all", "await_first", "await_within"}


class Script:
    def __init__(self, world, name, key, operations, message="", detail="", actor=None, ctx=None):
        self.world, self.name, self.key = world, name, key
        self.actor, self.ctx = actor, ctx
        values = {"$self": name, "$message": message, "$detail": detail}
        self.lines = [[values.get(word, word) for word in line.split(" ")] for line in operations]
        self.operations = operations_of(self)

    def waits(self):
        return any(WAITS.intersection(words) for words in self.lines)

    def run_at_once(self):
        assert next(self.run().__await__(), "ended") == "ended"

    async def run(self):
        self.world.runs[self.name, self.key] += 1
        number = self.world.runs[self.name, self.key]
        try:
            for words in self.lines:
                await self.perform(words, number)
        except (CancelledError, GeneratorExit):
            self.log("cancelled")
            raise

    async def run_as_task(self):
        await self.run()
        return self.name

    async def perform(self, words, number):
        match words:
            case ["fail", text]:
                raise UserError(text)
            case ["repeat", times, *rest]:
                for _ in range(int(times)):
                    await self.perform(rest, number)
            case ["at", run, *rest]:
                if int(run) == number:
                    await self.perform(rest, number)
            case [name, *arguments]:
                if (result := await self.attempt(name, arguments)) is not None:
                    self.log(*words, "->", result)

    async def attempt(self, name, arguments):
        try:
            result = self.operations[name](*arguments)
            result = await result if isawaitable(result) else result
        except (UserError, *ERRORS) as error:
            if name in WAITS and isinstance(error, CancelledError):
                raise
            return error_words(error)
        if isinstance(result, list):
            return " ".join(result)
        return json.dumps(result) if isinstance(result, int) else result

    def log(self, *words):
        self.world.trace.append(f"{self.name}: {' '.join(words)}")

    def spawn(self, label, *words):
        options = dict(word.split("=") for word in words)
        (self.ctx or self.world.system).spawn(
            Scripted,
            None if "unnamed" in options else options.get("name", label),
            args=(self.world, label, options.get("behavior", label)),
            mailbox=mailbox(options),
            supervision=supervision(options),
        )

    def schedule(self, name, first, period=None):
        def fire():
            self.world.script(name).run_at_once()

        if period is None:
            timer = self.world.runtime.schedule_once(delay(first), fire)
        else:
            timer = self.world.runtime.schedule_repeatedly(delay(first), delay(period), fire)
        self.world.keep(name, timer)

    def deferred(self, name):
        self.world.deferreds[name] = self.world.runtime.deferred()
        self.world.keep(name, self.world.deferreds[name].future)

    def sender(self):
        sender = self.world.sender = self.ctx.sender
        return "none" if sender is None else self.world.labels.get(sender, "ask")


def quiet(_result):
    """For an operation that has no result in the trace."""


def operations_of(script):
    world, ctx, actor = script.world, script.ctx, script.actor
    runtime, system, refs, futures = world.runtime, world.system, world.refs, world.futures

    def journal(entries, words):
        return [str(entries.count), *map(words, entries.recent)]

    def observer(name, words):
        return lambda entry: world.script(name, *words(entry)).run_at_once()

    return {
        "log": script.log,
        "spawn": script.spawn,
        "stop": lambda a: (ctx or system).stop(refs[a]),
        "stop_after_drain": lambda a: (ctx or system).stop(refs[a], drain=True),
        "tell": lambda a, m: refs[a].tell(m),
        "try_tell": lambda a, m: refs[a].try_tell(m),
        "ask": lambda f, a, m, *t: world.keep(f, refs[a].ask(m, *map(timeout, t))),
        "answer": lambda m: world.sender.tell(m),
        "alive": lambda a: refs[a].is_alive(),
        "path": lambda a: refs[a].path,
        "task": lambda s: world.keep(s, runtime.spawn(world.script(s).run_as_task())),
        "defer": lambda s: runtime.defer(world.script(s).run_at_once),
        "schedule": script.schedule,
        "deferred": script.deferred,
        "resolve": lambda f, m: world.deferreds[f].resolve(m),
        "reject": lambda f, text: world.deferreds[f].reject(UserError(text)),
        "cancel": lambda f: quiet(futures[f].cancel()),
        "result": lambda f: futures[f].result() if futures[f].done() else "pending",
        "now": lambda: (runtime.clock.now() - START) // timedelta(milliseconds=1),
        "pending": runtime.pending_message_count,
        "idle": runtime.is_idle,
        "dead_letters": lambda: journal(system.dead_letters, lambda d: f"{d.message}:{d.reason}"),
        "failures": lambda: journal(system.failures, lambda f: f"{f.path}:{f.error}"),
        "on_dead_letter": lambda s: system.on_dead_letter(
            observer(s, lambda letter: (letter.message, str(letter.reason)))
        ),
        "on_failure": lambda s: system.on_failure(
            observer(s, lambda failure: (failure.path, str(failure.error)))
        ),
        "shutdown": lambda *t: runtime.shutdown(*map(timeout, t)),
        "run": runtime.run,
        "run_for": lambda t: runtime.run_for(delay(t)),
        "serve": runtime.serve,
        "step": lambda: runtime.step(),
        "drain": lambda *n: quiet(runtime.drain(*map(int, n))),
        "advance_time": lambda t: runtime.advance_time(delay(t)),
        "clock_advance": lambda t: runtime.clock.advance(delay(t)),
        "clock_set": lambda t: runtime.clock.set(START + timedelta(milliseconds=int(t))),
        "close": system.close,
        "sleep": lambda t: runtime.sleep(delay(t)),
        "yield": runtime.yield_now,
        "send": lambda a, m: refs[a].send(m),
        "await": lambda f: futures[f],
        "await_all": lambda *names: runtime.all(futures[f] for f in names),
        "await_first": lambda *names: runtime.first(futures[f] for f in names),
        "await_within": lambda t, f: runtime.timeout(futures[f], timeout(t)),
        "reply": lambda m: ctx.reply(m),
        "forward": lambda a, m: ctx.forward(refs[a], m),
        "sender": script.sender,
        "parent": lambda: world.labels[ctx.parent] if ctx.parent else "none",
        "children": lambda: [world.labels[child] for child in ctx.children] or "none",
        "count": lambda: actor.count,
        "become": lambda b: ctx.become(lambda ctx, message: actor.handle(b, ctx, message)),
        "stash": lambda: ctx.stash(),
        "unstash_all": lambda: ctx.unstash_all(),
        "unhandled": lambda: ctx.unhandled(),
        "watch": lambda a: ctx.watch(refs[a]),
        "unwatch": lambda a: ctx.unwatch(refs[a]),
        "start_timer": lambda key, m, *t: ctx.start_timer(key, m, *map(delay, t)),
        "cancel_timer": lambda key: ctx.cancel_timer(key),
        "set_receive_timeout": lambda t: ctx.set_receive_timeout(timeout(t)),
    }


def make_runtime(kind, options):
    if kind == "step":
        return actium.StepRuntime(**options)
    if kind == "fiber":
        return actium.FiberRuntime()
    options = {key: value for key, value in options.items() if key != "timed_sleep"}
    return actium.ReactorRuntime(actium.ReactorConfig(**options))


EXPLORATIONS = [
    pytest.param(scenario, id=f"{file.stem}: {scenario['name']}")
    for file in sorted(SCENARIOS.with_name("explorations").glob("*.json"))
    for scenario in json.loads(file.read_text())
]
CASES = [
    pytest.param(scenario, kind, id=f"{file.stem}: {scenario['name']} on {kind}")
    for file in sorted(SCENARIOS.glob("*.json"))
    for scenario in json.loads(file.read_text())
    for kind in scenario.get("runtimes", ["step", "fiber", "reactor"])
]
assert CASES
assert EXPLORATIONS


@pytest.fixture(autouse=True)
def _room_for_nested_starts():
    """Each of 100 nested starts goes through a dozen frames of this driver."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(5000)
    yield
    sys.setrecursionlimit(limit)


@pytest.mark.parametrize(("scenario", "kind"), CASES)
def test_scenario(scenario, kind):
    world = World(scenario, make_runtime(kind, scenario.get("options", {})))
    Script(world, "main", "main", scenario["main"]).run_at_once()
    assert world.trace == scenario["trace"]
    if "close" not in scenario["main"]:
        world.system.close()


@pytest.mark.parametrize("scenario", EXPLORATIONS)
def test_exploration(scenario):
    failures = []

    def play(runtime):
        world = World(scenario, runtime)
        Script(world, "main", "main", scenario["main"]).run_at_once()
        if world.trace != scenario["trace"]:
            failures.append(world.trace[:])
            raise UserError("the trace differs")

    if "mismatch" in scenario:
        with pytest.raises(actium.ScheduleMismatch) as caught:
            actium.replay(play, scenario["schedule"])
        assert caught.value.turn == scenario["mismatch"]
    elif "schedule" in scenario:
        actium.replay(play, scenario["schedule"])
    elif "found" in scenario:
        with pytest.raises(actium.ExplorationFailed) as caught:
            actium.explore(play, seed=scenario["seed"])
        assert caught.value.schedule == scenario["found"]
        assert failures[0] == scenario["first_failure"]
    else:
        assert actium.explore(play, seed=scenario["seed"]).runs == 1000
