import os
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import actium
from actium import ActorSystem, FiberRuntime, ReactorRuntime, StepRuntime

# A shell starts background jobs with SIGINT ignored, and the tests' programs would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

REAL = {"fiber": FiberRuntime, "reactor": ReactorRuntime}
ALL = {"step": lambda: StepRuntime(timed_sleep=True), **REAL}


@pytest.fixture(params=ALL)
def runtime(request):
    """Each of the three, unless the test is marked `on_step` or `on_real_clocks`."""
    return ALL[request.param]()


@pytest.fixture
def system(runtime):
    with ActorSystem("test", runtime) as system:
        yield system


@pytest.fixture
def python():
    """Starts a program in an interpreter of its own."""
    started = []

    def start(source, *arguments, **variables):
        path = os.pathsep.join(str(Path(each.__file__).parents[1]) for each in (actium, pytest))
        process = subprocess.Popen(
            [sys.executable, "-u", "-X", "dev", "-c", textwrap.dedent(source), *arguments],
            env={**os.environ, "PYTHONPATH": path, **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        with process:
            process.kill()
