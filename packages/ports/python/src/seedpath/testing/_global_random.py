"""Seeds or forbids the global generators for one test at a time, and restores their state afterwards.

A generator is seeded through its state, which also affects a function that was imported by name. Calls are intercepted
only when they may have to be refused.
"""

from __future__ import annotations

import pickle
import random
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import NamedTuple

import pytest

from .._errors import SeedingError


class GlobalGenerator(NamedTuple):
    # The generator's name, which is also the path of its seed.
    name: str
    seed: Callable[[int], object]
    # Gives the state as bytes, which can be compared.
    save: Callable[[], bytes]
    load: Callable[[bytes], object]
    # The functions that draw from it, each given as an object and the name of its attribute.
    draws: list[tuple[object, str]]


def of_instance(name: str, instance: random.Random) -> GlobalGenerator:
    """Every method of `Random` draws through either `random` or `getrandbits`."""
    return GlobalGenerator(
        name,
        instance.seed,
        lambda: pickle.dumps(instance.getstate()),
        lambda state: instance.setstate(pickle.loads(state)),
        [(instance, "random"), (instance, "getrandbits")],
    )


def _of_numpy() -> GlobalGenerator:
    import numpy.random as module

    not_draws = {"RandomState", "seed", "get_state", "set_state", "get_bit_generator", "set_bit_generator"}
    return GlobalGenerator(
        "numpy.random",
        # NumPy's `seed` takes 32 bits at a time, and a custom generator's seeds may have more.
        lambda seed: module.seed(seed if seed < 2**32 else [seed % 2**32, seed >> 32]),
        lambda: pickle.dumps(module.get_state(legacy=False)),
        lambda state: module.set_state(pickle.loads(state)),
        [(module, name) for name in vars(module)["mtrand"].__all__ if name not in not_draws and hasattr(module, name)],
    )


def standard_generators() -> list[GlobalGenerator]:
    """NumPy is imported now. Otherwise a test that imports it would be seeded only if an earlier test had done so."""
    ours = of_instance("random", vars(random)["_inst"])
    ours.draws.extend([(random, "random"), (random, "getrandbits")])
    return [ours, _of_numpy()] if find_spec("numpy") else [ours]


class Loan:
    """One test's use of a global generator. If the seed is None, the test may not use the generator."""

    def __init__(self, generator: GlobalGenerator, seed: int | None) -> None:
        self.generator, self.seed = generator, seed
        self._outside = generator.save()
        if seed is not None:
            generator.seed(seed)
        self._start = generator.save()
        self._end: bytes | None = None
        # A thread that existed before the test started may be working for any test, or for none.
        self._strangers = set(threading.enumerate()) - {threading.current_thread()}

    def was_used(self) -> bool:
        return (self._end or self.generator.save()) != self._start

    def may_refuse(self) -> bool:
        return self.seed is None or bool(self._strangers)

    def objection(self) -> str | None:
        if self.seed is None:
            return "and seedpath_global_random is forbid. Draw from the fixture rng instead."
        if (thread := threading.current_thread()) in self._strangers:
            cause = f"by the thread {thread.name!r}, which started before the running test."
            return f"{cause} seedpath cannot tell which test it belongs to. Start the thread within the test."
        return None

    def give_back(self) -> None:
        self._end = self.generator.save()
        self.generator.load(self._outside)

    def take_again(self) -> None:
        self._outside = self.generator.save()
        self.generator.load(self._end or self._start)
        self._end = None


# The current loans, by the generator's name. A module that is imported during a test keeps that test's guard functions,
# so each guard looks up the current loan here.
_loans: dict[str, Loan] = {}


def _guard(name: str, owner: object, attribute: str) -> Callable[..., object]:
    draw = getattr(owner, attribute)

    def guarded(*args: object, **kwargs: object) -> object:
        __tracebackhide__ = True
        if name in _loans and (objection := _loans[name].objection()):
            caller = next(at for at in reversed(traceback.extract_stack()) if at.filename not in _OWN_FILES)
            place = f"{caller.filename}:{caller.lineno}"
            raise SeedingError("unseeded-random", f"The global generator of {name} was used at {place}, {objection}")
        return draw(*args, **kwargs)

    # Pickle finds a function by these attributes.
    guarded.__module__, guarded.__qualname__, guarded.__name__ = name, attribute, attribute
    return guarded


_OWN_FILES = (_guard.__code__.co_filename, random.Random.choice.__code__.co_filename)


@contextmanager
def lend(generator: GlobalGenerator, seed: int | None) -> Iterator[Loan]:
    name = generator.name
    if name in _loans:
        raise SeedingError("unseeded-random", f"Two tests cannot use the global generator of {name} at the same time.")
    loan = _loans[name] = Loan(generator, seed)
    try:
        with pytest.MonkeyPatch.context() as patch:
            for owner, attribute in generator.draws if loan.may_refuse() else []:
                patch.setitem(vars(owner), attribute, _guard(name, owner, attribute))
            yield loan
    finally:
        del _loans[name]
        loan.give_back()
    if seed is None and loan.was_used():
        cause = f"The test seeded the global generator of {name}, or drew from it by a function imported by name,"
        raise SeedingError("unseeded-random", f"{cause} and seedpath_global_random is forbid.")


@contextmanager
def given_back() -> Iterator[None]:
    """Pauses the loans, for code that runs during a test without being part of it."""
    paused = dict(_loans)
    _loans.clear()
    for loan in paused.values():
        loan.give_back()
    try:
        yield
    finally:
        for loan in paused.values():
            loan.take_again()
        _loans.update(paused)
