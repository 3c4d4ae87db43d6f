from collections.abc import Callable, Iterator
from typing import TypeVar

from .._errors import SeedingError, describe
from .._seed_generator import SeedGenerator
from ..random import Mt19937
from ._seeding import ByPath, generator_of, needs_name, seeding_for
from ._source import RandomSource

Instance = TypeVar("Instance")


class InstanceGenerator(Iterator[Instance]):
    """An endless iterator of the problems that `generate` draws, like Ecole's instance generators.

    With `source`, it spawns one random generator, and all instances draw from that. With `seeds` and `name`, each
    instance gets its own generator, which does not depend on earlier instances. If `generate` raises, the next try
    draws the same instance.
    """

    def __init__(
        self,
        generate: Callable[[Mt19937], Instance],
        *,
        source: RandomSource | None = None,
        seeds: SeedGenerator | None = None,
        name: str | None = None,
        per_repetition: bool = True,
    ) -> None:
        if not callable(generate):
            message = f"InstanceGenerator takes a function of a generator, not {describe(generate)}."
            raise SeedingError("invalid-environment", message)
        self._generate = generate
        self._seeding = seeding_for(source, seeds, name, per_repetition)

    def seed(self, seed: int) -> None:
        """Seeds the random generator that the following instances draw from. It raises when seeding is by path."""
        self._seeding.seed(seed)

    def __next__(self) -> Instance:
        with self._seeding.attempt(None) as (rng, _):
            return self._generate(rng)

    def at(self, index: int) -> Instance:
        """The instance with this index, counted from 0. It needs seeding by path, and does not move the iterator."""
        if not isinstance(self._seeding, ByPath):
            raise needs_name("An instance by index")
        return self._generate(generator_of(self._seeding.episode(index)))
