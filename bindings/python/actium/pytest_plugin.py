"""Fixtures for tests of actors. An installed package registers them with pytest by itself."""

from collections.abc import Generator, Iterator

import pytest

from .reactor import ReactorConfig
from .step import StepRuntime
from .system import ActorSystem
from .testing import Probe

_SYSTEM = pytest.StashKey[ActorSystem]()


@pytest.fixture
def actium_runtime() -> StepRuntime:
    """A step runtime whose mailboxes overflow where the reactor's would."""
    return StepRuntime(default_mailbox_capacity=ReactorConfig().default_mailbox_capacity)


@pytest.fixture
def actium_system(
    request: pytest.FixtureRequest, actium_runtime: StepRuntime
) -> Iterator[ActorSystem]:
    """Its system. The failure of an actor that has no supervision of its own fails the test."""
    with ActorSystem(request.node.name, actium_runtime) as system:
        request.node.stash[_SYSTEM] = system
        yield system


@pytest.fixture
def actium_probe(actium_system: ActorSystem) -> Probe:
    """A probe at /user/probe."""
    return Probe(actium_system, "probe")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Raises a failure that is left as the test's own, and not as an error of its teardown."""
    yield
    system = item.stash.get(_SYSTEM, None)
    if system is not None and system.failures.count:
        system.close()
