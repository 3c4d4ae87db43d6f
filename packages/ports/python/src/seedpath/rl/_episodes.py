"""Seeding by path: a name gives one root seed, and the root seed gives every episode its own."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from .._checks import check_index
from .._errors import SeedingError

INDEX_KEY = "episode_index"
EPISODE_OPTION = "episode"


class Episode(NamedTuple):
    """Its seeds are None when the generator is disabled."""

    number: int
    seed: int | None
    action_seed: int | None

    def label(self, info: Mapping[str, object]) -> dict[str, object]:
        return {**info, INDEX_KEY: self.number, **({} if self.seed is None else {"episode_seed": self.seed})}


def check_episode_index(index: object) -> int:
    return check_index(index, "episode's index", "invalid-episode")


def episode_at(root_seed: int | None, index: object) -> Episode:
    number = check_episode_index(index)
    if root_seed is None:
        return Episode(number, None, None)
    first, second = np.random.SeedSequence(root_seed, spawn_key=(number,)).generate_state(2, np.uint64)
    return Episode(number, int(first) >> 11, int(second) >> 11)


def refuse_seed(seed: object, name: str) -> None:
    if seed is not None:
        mend = f'To repeat episode k, call reset(options={{"{EPISODE_OPTION}": k}}).'
        raise SeedingError("seeded-by-path", f"{name!r} is seeded by its name and takes no other seed. {mend}")


def no_episode(name: str) -> SeedingError:
    return SeedingError("no-episode", f"{name!r} has no episode under way. Call reset first.")


def chosen_index(options: Mapping[str, object] | None, default: int) -> int:
    if options and INDEX_KEY in options:
        # It would be passed on, and the next episode would start in place of the one that was meant.
        raise SeedingError("invalid-options", f'To start episode k, call reset(options={{"{EPISODE_OPTION}": k}}).')
    return check_episode_index((options or {}).get(EPISODE_OPTION, default))
