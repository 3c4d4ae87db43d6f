"""The pytest plugin. Installing seedpath registers it; `-p no:seedpath` turns it off."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial

import pytest

from .._default_generator import DefaultSeedGenerator
from ._attempt import Attempt
from ._hooks import RunHooks
from ._items import repeat_of
from ._opt_ins import GLOBAL_RANDOM, LIBRARIES, OptIns
from ._run import GeneratorFactory, open_run
from ._shells import choose_shell

_HOOKS = "seedpath-run"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini(
        GLOBAL_RANDOM,
        "seed: seed random and numpy.random for each test; forbid: fail a test that uses them",
        default="",
    )
    parser.addini(LIBRARIES, "whether Hypothesis and Faker follow each test's seed", type="bool", default=False)


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(RunHooks(config), _HOOKS)
    if config.getini(GLOBAL_RANDOM) or config.getini(LIBRARIES):
        config.pluginmanager.register(OptIns(config), "seedpath-opt-ins")


@pytest.fixture
def seedpath_generator() -> GeneratorFactory:
    """Builds the root generator from the run's global seed. Override this fixture to use your own."""
    return DefaultSeedGenerator


@pytest.fixture
def _seedpath_attempt(request: pytest.FixtureRequest, seedpath_generator: GeneratorFactory) -> Attempt:
    hooks = request.config.pluginmanager.get_plugin(_HOOKS)
    assert isinstance(hooks, RunHooks)
    item, run = request.node, open_run(hooks.env, seedpath_generator)
    hooks.attempts[item] = Attempt(run, repeat_of(item), partial(hooks.own_task, item), choose_shell(os.environ))
    return hooks.attempts[item]


def _value(request: pytest.FixtureRequest, read: Callable[[Attempt], object]) -> object:
    """Another plugin's fixture of the same name is preferred, so that installing seedpath does not change seeds."""
    name = str(request.fixturename)
    try:
        return request.getfixturevalue(name)
    except pytest.FixtureLookupError as error:
        if error.argname != name:
            raise
    return read(request.getfixturevalue("_seedpath_attempt"))


@pytest.fixture
def seed(request: pytest.FixtureRequest) -> object:
    """This test's seed, an integer of 31 bits."""
    return _value(request, lambda attempt: attempt.own.seed)


@pytest.fixture
def seeds(request: pytest.FixtureRequest) -> object:
    """A seed generator for named seeds, scoped to this test and its repetition."""
    return _value(request, lambda attempt: attempt.own.seeds)


@pytest.fixture
def rng(request: pytest.FixtureRequest) -> object:
    """This test's `numpy.random.Generator`, independent of `seed`."""
    return _value(request, lambda attempt: attempt.own.rng)


@pytest.fixture
def for_case(request: pytest.FixtureRequest) -> object:
    """A function from a dataset case's id to its `seed`, `seeds` and `rng`, which do not depend on the test's name."""
    return _value(request, lambda attempt: attempt.for_case)
