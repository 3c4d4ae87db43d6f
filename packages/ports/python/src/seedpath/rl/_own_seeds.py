"""Seeds the spaces that nobody else has seeded. One that a program seeded by hand must keep its stream."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np
from gymnasium import Space
from gymnasium.spaces import Dict, Graph, OneOf, Sequence, Tuple

from ._episodes import seeds_from

# A space holds here the generator that we may replace. Any later `seed` makes a new one, and a copy keeps the pair.
_MARK = "_seedpath_generator"
# NumPy draws 128 bits for a generator that gets no seed. Fewer than this come up once in four billion times.
_FEWEST_RANDOM_BITS = 97


def _children(space: Space[object]) -> list[Space[object]]:
    if type(space).seed is Space.seed:
        return []
    if isinstance(space, Dict | Tuple | OneOf):
        return list(space.spaces.values() if isinstance(space.spaces, Mapping) else space.spaces)
    if isinstance(space, Graph):
        return [part for part in (space.node_space, space.edge_space) if part is not None]
    return [space.feature_space] if isinstance(space, Sequence) else []


def _parts(space: Space[object]) -> Iterator[Space[object]]:
    yield space
    for child in _children(space):
        yield from _parts(child)


def _came_from_entropy(generator: object) -> bool:
    """A space that is sampled or batched before it has a seed makes itself such a generator."""
    bits = getattr(generator, "bit_generator", None)
    if not isinstance(bits, np.random.PCG64):
        return False
    entropy = getattr(getattr(bits, "_seed_seq", None), "entropy", None)
    if not isinstance(entropy, int) or not _FEWEST_RANDOM_BITS <= entropy.bit_length() <= 128:
        return False
    # NumPy 1 gives the copy of any generator fresh entropy, which then does not fit the copy's stream.
    return np.random.PCG64(entropy).state["state"]["inc"] == bits.state["state"]["inc"]


def _seeds_itself(space: Space[object]) -> bool:
    """A class with its own `seed` may keep its generator anywhere, so it cannot be known to have none."""
    return not type(space).seed.__module__.startswith("gymnasium.")


def is_seeded_by_hand(space: Space[object]) -> bool:
    """Whether the space or any part of it is."""
    # Every reset asks this, mostly of a space without parts that was last seeded here.
    if type(space).seed is Space.seed and getattr(space, "_np_random", None) is vars(space).get(_MARK):
        return False
    for part in _parts(space):
        generator = getattr(part, "_np_random", None)
        is_free = generator is None or generator is vars(part).get(_MARK) or _came_from_entropy(generator)
        if not is_free or _seeds_itself(part):
            return True
    return False


def mark_as_ours(space: Space[object]) -> None:
    vars(space)[_MARK] = getattr(space, "_np_random", None)
    for child in _children(space):
        mark_as_ours(child)


def seed_unless_by_hand(space: Space[object], seed: int | None) -> None:
    if seed is None:
        return
    if not is_seeded_by_hand(space):
        space.seed(seed)
        mark_as_ours(space)
    elif not _seeds_itself(space):
        for index, child in enumerate(_children(space)):
            seed_unless_by_hand(child, seeds_from(seed, (index,))[0] >> 22)


def _seed_now(space: Space[object], waiting: int, seed: int | None = None) -> object:
    vars(space).pop("seed", None)
    result = space.seed(waiting if seed is None else seed)
    if seed is None:
        mark_as_ours(space)
    return result


def seed_on_first_use(space: Space[object], seed: int | None) -> bool:
    """Saves making a generator for a space that is about to get another. If it gives True, call `stop_waiting` soon.

    Gymnasium calls a space's `seed` when it is sampled without a generator, and this stands in for that method.
    """
    attributes = vars(space)
    if seed is None or type(space).seed is not Space.seed or "seed" in attributes or is_seeded_by_hand(space):
        seed_unless_by_hand(space, seed)
        return False
    attributes.update({"seed": partial(_seed_now, space, seed), "_np_random": None, _MARK: None})
    return True


def stop_waiting(space: Space[object], *, needs_seed: bool) -> None:
    stand_in = vars(space).pop("seed", None)
    if stand_in and needs_seed and not is_seeded_by_hand(space):
        stand_in()


def seed_anyway(space: Space[object], seed: int | None) -> None:
    """For the caller's action space. If it was seeded by hand it goes on counting as such, for the next reset."""
    is_ours = seed is not None and isinstance(space, Space) and not is_seeded_by_hand(space)
    space.seed(seed)
    if is_ours:
        mark_as_ours(space)
