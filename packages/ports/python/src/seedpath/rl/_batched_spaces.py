"""A batched space draws all members' samples from one stream, so each would depend on the number of members."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from gymnasium.core import ActType, ObsType
from gymnasium.vector.utils import concatenate, create_empty_array

from .._errors import SeedingError, describe
from ._own_seeds import is_seeded_by_hand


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


def _sample_unless_by_hand(
    batched: gymnasium.Space[object], spaces: Sequence[gymnasium.Space[object]], *args: object, **kwargs: object
) -> object:
    if is_seeded_by_hand(batched):
        return type(batched).sample(batched, *args, **kwargs)
    return sample_each(spaces, *args, **kwargs)


def sample_by_member_unless_by_hand(
    batched: gymnasium.Space[object], spaces: Sequence[gymnasium.Space[object]]
) -> None:
    """Samples each member separately until a caller seeds the batch or a part of it, and from one stream after that."""
    vars(batched)["sample"] = partial(_sample_unless_by_hand, batched, spaces)
