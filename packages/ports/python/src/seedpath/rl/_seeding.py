"""Where an `Environment` or an `InstanceGenerator` gets the MT19937 of each episode: by spawn or by path."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from .._checks import check_path
from .._errors import SeedingError
from .._seed_generator import SeedGenerator, derive_checked
from ..random import Mt19937
from ._episodes import Episode, episode_at
from ._source import RandomSource, check_environment_seed


def needs_name(what: str) -> SeedingError:
    return SeedingError("not-seeded-by-path", f"{what} needs seeding by path. Pass seeds and name in place of source.")


def generator_of(episode: Episode) -> Mt19937:
    """Rule episodes-10."""
    high, low = divmod(secrets.randbits(53) if episode.seed is None else episode.seed, 2**32)
    return Mt19937.from_seed_seq([low, high])


class BySpawn:
    """All episodes draw from one generator, as in Ecole."""

    def __init__(self, source: RandomSource) -> None:
        self._kept = source.spawn()

    def seed(self, seed: int) -> None:
        self._kept = Mt19937(check_environment_seed(seed))

    @contextmanager
    def attempt(self, index: int | None) -> Iterator[tuple[Mt19937, Episode | None]]:
        """The block draws from a copy, so that a failure uses up no draw."""
        if index is not None:
            raise needs_name("Starting from an index")
        rng = Mt19937.from_position(*self._kept.position)
        yield rng, None
        self._kept = rng


class ByPath:
    """Each episode has a generator of its own."""

    def __init__(self, seeds: SeedGenerator, name: str, per_repetition: bool) -> None:
        self._name = check_path(name)
        self._root_seed = derive_checked(seeds, name, per_repetition)
        self._next_index = 0

    def seed(self, seed: int) -> None:
        fix = "To repeat an episode, call reset(instance, episode=k). To repeat an instance, call at(k)."
        raise SeedingError("seeded-by-path", f"{self._name!r} is seeded by its name and takes no other seed. {fix}")

    def episode(self, index: int) -> Episode:
        return episode_at(self._root_seed, index)

    @contextmanager
    def attempt(self, index: int | None) -> Iterator[tuple[Mt19937, Episode | None]]:
        """The episode is counted only when the block succeeds, so that a retry gets the same seed."""
        episode = self.episode(self._next_index if index is None else index)
        yield generator_of(episode), episode
        self._next_index = episode.number + 1


def seeding_for(
    source: RandomSource | None, seeds: SeedGenerator | None, name: str | None, per_repetition: bool
) -> BySpawn | ByPath:
    if source is None and seeds is not None and name is not None:
        return ByPath(seeds, name, per_repetition)
    if isinstance(source, RandomSource) and seeds is None and name is None and per_repetition is True:
        return BySpawn(source)
    fix = "Pass either source=RandomSource(seed), or seeds and name, with per_repetition if you need it."
    raise SeedingError("invalid-options", f"The options must choose exactly one way of seeding. {fix}")
