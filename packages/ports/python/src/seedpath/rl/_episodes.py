"""Seeding by path: one root seed is derived from the name, and each episode's seed is computed from the root seed."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np

from .._checks import as_integer, check_index
from .._errors import SeedingError, describe

INDEX_KEY = "episode_index"
SEED_KEY = "episode_seed"
EPISODE_OPTION = "episode"

SeedBits = Literal[31, 32, 53]
OnOuterSeed = Literal["error", "ignore"]


class _WideInteger(int):
    """Gymnasium's vectors put a plain `int` in an array that may have 32 bits, but store a subclass as it is."""


# NumPy 1 on Windows has a default integer of 32 bits. A NumPy scalar would also do, but JSON cannot hold one.
_LABEL_TYPE: type[int] = int if np.dtype(int).itemsize >= 8 else _WideInteger


class Episode(NamedTuple):
    """Its seeds are None when the generator is disabled. Pickles hold these fields in order, so new ones go last."""

    number: int
    seed: int | None
    action_seed: int | None
    observation_seed: int | None = None
    # The seed for actions that the environment and its wrappers sample themselves, such as a random opening.
    inner_action_seed: int | None = None

    def labels(self) -> dict[str, int]:
        index = {INDEX_KEY: _LABEL_TYPE(self.number)}
        return index if self.seed is None else {**index, SEED_KEY: _LABEL_TYPE(self.seed)}

    def label(self, info: Mapping[str, object]) -> dict[str, object]:
        return {**info, **self.labels()}


def seeds_from(entropy: int, spawn_key: tuple[int, ...]) -> list[int]:
    """The top 53 bits of a SeedSequence's first four 64-bit words."""
    words = np.random.SeedSequence(entropy, spawn_key=spawn_key).generate_state(4, np.uint64)
    return [word >> 11 for word in words.tolist()]


def check_episode_index(index: object) -> int:
    return check_index(index, "episode's index", "invalid-episode")


def episode_at(root_seed: int | None, index: object, seed_bits: int = 53) -> Episode:
    number = check_episode_index(index)
    if root_seed is None:
        return Episode(number, None, None)
    seed, action_seed, observation_seed, inner_action_seed = seeds_from(root_seed, (number,))
    # The last two seeds have only 31 bits, so that a custom space that rejects large seeds cannot make a reset fail.
    return Episode(number, seed >> (53 - seed_bits), action_seed, observation_seed >> 22, inner_action_seed >> 22)


def check_seed_bits(value: object) -> int:
    bits = as_integer(value)
    if bits is None or bits not in (31, 32, 53):
        raise SeedingError("invalid-options", f"The option seed_bits is {describe(value)}. Pass 31, 32 or 53.")
    return bits


def check_on_outer_seed(value: object) -> str:
    if not isinstance(value, str) or value not in ("error", "ignore"):
        fix = 'Pass "error" or "ignore".'
        raise SeedingError("invalid-options", f"The option on_outer_seed is {describe(value)}. {fix}")
    return value


def meet_outer_seed(seed: object, name: str, on_outer_seed: str) -> None:
    if seed is not None and on_outer_seed == "error":
        fix = (
            f'To repeat episode k, call reset(options={{"{EPISODE_OPTION}": k}}). '
            'If a library passes the seed, as Stable-Baselines3 does, build this with on_outer_seed="ignore".'
        )
        raise SeedingError("seeded-by-path", f"{name!r} is seeded by its name and takes no other seed. {fix}")


def no_episode(name: str) -> SeedingError:
    return SeedingError("no-episode", f"{name!r} has no episode under way. Call reset first.")


def chosen_index(options: Mapping[str, object] | None, default: int) -> int:
    if options and INDEX_KEY in options:
        # This key would be passed on to the environment, and the next episode would silently start instead of the one
        # that was meant.
        raise SeedingError("invalid-options", f'To start episode k, call reset(options={{"{EPISODE_OPTION}": k}}).')
    return check_episode_index((options or {}).get(EPISODE_OPTION, default))
