"""Seeds the spaces that nobody else has seeded. One that a program seeded by hand must keep its stream."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np
from gymnasium import Space
from gymnasium.spaces import Dict, Graph, OneOf, Sequence, Tuple

from ._episodes import seeds_from

# In this attribute a space stores the generator that we gave it, and that we may therefore replace. A later call of
# `seed` makes a new generator, which no longer matches. A copy of the space still matches.
_MARK = "_seedpath_generator"
# NumPy draws 128 bits of entropy for a generator that gets no seed. The result has fewer bits than this only once in
# four billion times.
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
    """Whether the generator was seeded from entropy, as when a space is sampled or batched before it has a seed."""
    bits = getattr(generator, "bit_generator", None)
    if not isinstance(bits, np.random.PCG64):
        return False
    entropy = getattr(getattr(bits, "_seed_seq", None), "entropy", None)
    if not isinstance(entropy, int) or not _FEWEST_RANDOM_BITS <= entropy.bit_length() <= 128:
        return False
    # NumPy 1 gives fresh entropy to the copy of any generator, so this checks that the entropy matches the stream.
    return np.random.PCG64(entropy).state["state"]["inc"] == bits.state["state"]["inc"]


def _seeds_itself(space: Space[object]) -> bool:
    """A class with its own `seed` method may store its generator anywhere, so we cannot tell that it is unseeded."""
    return not type(space).seed.__module__.startswith("gymnasium.")


def is_seeded_by_hand(space: Space[object]) -> bool:
    """Whether the program has seeded the space, or any part of it, itself."""
    # This is a fast path. Every reset asks, usually about a space that has no parts and that we seeded last.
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


def mark_unseeded_parts(space: object) -> None:
    """Call this before a space is copied. NumPy 1 forgets where a copied generator came from, but the mark survives."""
    for part in _parts(space) if isinstance(space, Space) else ():
        generator = getattr(part, "_np_random", None)
        if _came_from_entropy(generator):
            vars(part)[_MARK] = generator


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
    """Delays seeding a space until it is sampled, which saves making a generator that is about to be replaced.

    Gymnasium calls a space's `seed` when it is sampled without a generator, so this temporarily replaces that method.
    If it returns True, the caller must call `stop_waiting` soon.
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
    """Seeds the caller's action space in any case. If it was seeded by hand, it still counts as such afterwards."""
    is_ours = seed is not None and isinstance(space, Space) and not is_seeded_by_hand(space)
    space.seed(seed)
    if is_ours:
        mark_as_ours(space)
