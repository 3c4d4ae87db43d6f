"""The settings that seed other libraries from a test's seed. Unless one is set, none of this is registered."""

from __future__ import annotations

import inspect
from collections.abc import Generator, Iterator
from contextlib import ExitStack, nullcontext
from importlib.util import find_spec
from typing import TYPE_CHECKING

import pytest

from .._errors import describe
from ._attempt import Attempt
from ._global_random import GlobalGenerator, given_back, lend, of_instance, standard_generators

if TYPE_CHECKING:
    from pluggy import Result

GLOBAL_RANDOM, LIBRARIES = "seedpath_global_random", "seedpath_libraries"

# These fixtures keep their values from one Hypothesis example to the next. `rng` does not, so Hypothesis is right to
# refuse it.
_STATELESS_FIXTURES = {("seedpath.testing.plugin", name) for name in ("seed", "seeds", "for_case")}

_ATTEMPT = pytest.StashKey[Attempt]()
_STATEFUL_FIXTURES = pytest.StashKey[set[str]]()


def _read_mode(config: pytest.Config) -> str:
    mode = str(config.getini(GLOBAL_RANDOM))
    if mode not in ("", "seed", "forbid"):
        raise pytest.UsageError(f"{GLOBAL_RANDOM} is {describe(mode)}. Write seed or forbid, or leave it out.")
    return mode


class OptIns:
    def __init__(self, config: pytest.Config) -> None:
        mode, self._libraries = _read_mode(config), bool(config.getini(LIBRARIES))
        if config.getoption("randomly_reset_seed", False):
            cause = "pytest-randomly reseeds the same generators as seedpath's settings do."
            raise pytest.UsageError(f"{cause} Add --randomly-dont-reset-seed to addopts.")
        # Each generator is paired with True if it is seeded, or False if it is forbidden.
        self._generators: list[tuple[GlobalGenerator, bool]] = []
        if mode:
            self._generators += [(generator, mode == "seed") for generator in standard_generators()]
        if self._libraries and find_spec("faker"):
            # Every Faker without a seed of its own draws from this one.
            from faker.generator import random

            self._generators.append((of_instance("faker.generator", random), True))

    @pytest.fixture(autouse=True)
    def _seedpath_opt_ins(self, request: pytest.FixtureRequest, _seedpath_attempt: Attempt) -> Iterator[None]:
        """pytest sets this up after the fixtures that tests share, and before the test's own."""
        request.node.stash[_ATTEMPT] = attempt = _seedpath_attempt
        with ExitStack() as loans:
            for generator, is_seeded in self._generators:
                seed = attempt.seed_for(generator.name) if is_seeded else None
                attempt.list_if(generator.name, loans.enter_context(lend(generator, seed)).was_used)
            yield
        del request.node.stash[_ATTEMPT]

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(
        self, fixturedef: pytest.FixtureDef[object], request: pytest.FixtureRequest
    ) -> Generator[None, Result[object], None]:
        # A shared fixture that is set up during a test would otherwise draw from the seed of whichever test came first.
        with nullcontext() if request.scope == "function" else given_back():
            outcome = yield
        if request.scope != "function" or not self._libraries or outcome.excinfo:
            return
        module, name, stash = fixturedef.func.__module__, fixturedef.argname, request.node.stash
        # pytest passes the values of `parametrize` through fixtures of its own, which Hypothesis allows.
        if (module, name) not in _STATELESS_FIXTURES and module != "_pytest.python":
            stash.setdefault(_STATEFUL_FIXTURES, set()).add(name)
        if (module, name) == ("faker.contrib.pytest.plugin", "faker") and "faker_seed" not in request.fixturenames:
            from faker import Faker

            if isinstance(fake := outcome.get_result(), Faker):
                fake.seed_instance(request.getfixturevalue("_seedpath_attempt").seed_for("faker"))

    # This runs before the hook of Hypothesis, which makes the health check.
    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, Result[None], None]:
        test, attempt = getattr(item, "function", None), item.stash.get(_ATTEMPT, None)
        with ExitStack() as undo:
            if self._libraries and attempt and test and getattr(test, "is_hypothesis_test", False):
                from ._hypothesis import seeded

                forced = item.config.getoption("hypothesis_seed", None) is not None
                stateful = item.stash.get(_STATEFUL_FIXTURES, set()) & set(inspect.signature(test).parameters)
                derive_seed = None if forced else lambda: attempt.seed_for("hypothesis")
                undo.enter_context(seeded(test, derive_seed, allow_fixtures=not stateful))
            yield
