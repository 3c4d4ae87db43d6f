"""A batched space draws all members' samples from one stream, so each would depend on the number of members."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from gymnasium.core import ActType, ObsType
from gymnasium.vector.utils import concatenate, create_empty_array

from .._errors import SeedingError, describe


def _share_of(given: object, index: int, size: int) -> object:
    """One member's part of a mask or of probabilities. For a Dict space, Gymnasium has the members inside the keys."""
    if isinstance(given, Mapping):
        return {key: None if part is None else _share_of(part, index, size) for key, part in given.items()}
    if not isinstance(given, Sequence | np.ndarray) or len(given) != size:
        raise SeedingError("invalid-options", f"sample takes one item for each of {size} members: {describe(given)}.")
    return given[index]


def sample_each(spaces: Sequence[gymnasium.Space[Any]], mask: object = None, probability: object = None) -> object:
    given = {key: value for key, value in (("mask", mask), ("probability", probability)) if value is not None}
    samples = [
        space.sample(**{key: _share_of(value, index, len(spaces)) for key, value in given.items()})
        for index, space in enumerate(spaces)
    ]
    batch: Any = create_empty_array(spaces[0], len(spaces))
    return concatenate(spaces[0], samples, batch)


def sample_by_member(batched: gymnasium.Space[ObsType], spaces: Sequence[gymnasium.Space[ActType]]) -> None:
    vars(batched)["sample"] = partial(sample_each, spaces)


def seed_as_one(batched: gymnasium.Space[ObsType], seed: int | None = None) -> object:
    """Stands in for `seed`, so that a caller's seed is not ignored: the batch goes back to its own single stream."""
    vars(batched).pop("sample", None)
    return type(batched).seed(batched, seed)
