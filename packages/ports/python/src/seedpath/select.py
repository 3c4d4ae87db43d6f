"""Subsets, splits, orders and picks that depend on each item's key, so that adding one item moves no other.

Every function takes `seed`, a global seed or a derived one, and `name`, which says what the selection is for.
Selections with different names are independent. `seed=None` draws a fresh seed for that call. `key` gives an item's
key, which is text or an integer, and is by default the item itself.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import itemgetter
from typing import SupportsFloat, SupportsIndex, TypeVar

from ._checks import check_index, check_path
from ._errors import SeedingError, describe
from ._ranks import RANK_COUNT, Place, check_key, ranker_of, seed_or_fresh, weighted_place

__all__ = ["assign", "order", "pick", "sample", "unit"]

_Item = TypeVar("_Item")
_Group = TypeVar("_Group", bound=str)
_KeyOf = Callable[[_Item], str | SupportsIndex] | None
_WeightOf = Callable[[_Item], SupportsFloat] | None

_place_of = itemgetter(0)


def _check_arguments(items: object, **functions: object) -> None:
    # Iterating over a table gives the names of its columns, and selecting among those would look like success.
    if hasattr(items, "columns"):
        raise SeedingError("invalid-options", "Cannot select from a table. Pass its column of ids, or its rows.")
    for option, value in functions.items():
        if value is not None and not callable(value):
            message = f"The option {option} is {describe(value)}. Pass a function of the item."
            raise SeedingError("invalid-options", message)


def _refuse_duplicates(keys: list[str]) -> None:
    seen = set()
    for key in keys:
        if key in seen:
            cause = f"Two items have the key {describe(key)}, so only their position would order them."
            raise SeedingError("duplicate-key", f"{cause} Give each item its own key, or remove the duplicate.")
        seen.add(key)


def _first(items: list[_Item], count: int) -> list[_Item]:
    if len(items) < count:
        cause = f"Cannot select {count} of only {len(items)} items."
        raise SeedingError("too-few-items", f"{cause} An item of weight 0 does not count.")
    return items[:count]


def _placed(
    keyed: Iterable[tuple[str, _Item]], rank_of: Callable[[str], int], weight: _WeightOf[_Item]
) -> Iterator[tuple[Place, _Item]]:
    for key, item in keyed:
        if place := weighted_place(key, rank_of(key), weight(item)) if weight else (0.0, rank_of(key), key):
            yield place, item


def order(
    items: Iterable[_Item],
    *,
    seed: SupportsIndex | None,
    name: str,
    key: _KeyOf[_Item] = None,
    weight: _WeightOf[_Item] = None,
) -> list[_Item]:
    """Returns all the items in a shuffled order. Adding or removing an item never reorders the others.

    With `weight`, an item comes first with a probability in proportion to its weight, and weight 0 leaves it out.

    >>> order("abcde", seed=42, name="subset")
    ['e', 'c', 'b', 'a', 'd']
    """
    _check_arguments(items, key=key, weight=weight)
    rank_of, listed = ranker_of(seed_or_fresh(seed), name), list(items)
    keys = list(map(check_key, map(key, listed) if key else listed))
    if weight is None:
        # If the ranks are distinct, the keys are too. Sorting by rank alone is faster than sorting tuples.
        by_rank = dict(zip(map(rank_of, keys), listed, strict=True))
        if len(by_rank) == len(listed):
            return [by_rank[rank] for rank in sorted(by_rank)]
    _refuse_duplicates(keys)
    return [item for _, item in sorted(_placed(zip(keys, listed, strict=True), rank_of, weight), key=_place_of)]


def sample(
    items: Iterable[_Item],
    k: SupportsIndex,
    *,
    seed: SupportsIndex | None,
    name: str,
    key: _KeyOf[_Item] = None,
    weight: _WeightOf[_Item] = None,
) -> list[_Item]:
    """Returns the first `k` items of `order`. Adding one item to the input replaces at most one item of the sample.

    It keeps only `k` + 1 items in memory, so it notices a duplicate key only when both copies are among those.

    >>> sample("abcde", 2, seed=42, name="subset")
    ['e', 'c']
    """
    _check_arguments(items, key=key, weight=weight)
    count = check_index(k, "size of the sample", "invalid-options")
    keyed = ((check_key(key(item) if key else item), item) for item in items)
    kept = heapq.nsmallest(count + 1, _placed(keyed, ranker_of(seed_or_fresh(seed), name), weight), key=_place_of)
    _refuse_duplicates([place[2] for place, _ in kept])
    return [item for _, item in _first(kept, count)]


def pick(
    items: Iterable[_Item],
    *,
    seed: SupportsIndex | None,
    name: str,
    key: _KeyOf[_Item] = None,
    weight: _WeightOf[_Item] = None,
) -> _Item:
    """Returns the first item of `order`.

    If you add an item or raise an item's weight, the result either stays the same or becomes that item.
    """
    return _first(order(items, seed=seed, name=name, key=key, weight=weight), 1)[0]


def unit(item: _Item, *, seed: SupportsIndex | None, name: str, key: _KeyOf[_Item] = None) -> float:
    """Returns a number for this item, from 0 up to but not including 1. About a tenth of all items are below 0.1.

    >>> unit("a", seed=42, name="subset")
    0.7114547330917468
    """
    _check_arguments(None, key=key)
    return ranker_of(seed_or_fresh(seed), name)(check_key(key(item) if key else item)) / RANK_COUNT


def assign(
    item: _Item,
    groups: Mapping[_Group, SupportsFloat],
    *,
    seed: SupportsIndex | None,
    name: str,
    key: _KeyOf[_Item] = None,
) -> _Group:
    """The group that an item belongs to, with chances in proportion to the groups' weights.

    No other item plays a part, and a new group or a raised weight moves items only into that group.

    >>> assign("a", {"train": 8, "test": 2}, seed=42, name="split")
    'test'
    """
    _check_arguments(None, key=key)
    if not isinstance(groups, Mapping):
        message = f"assign takes weights by group, such as {{'train': 8, 'test': 2}}, not {describe(groups)}."
        raise SeedingError("invalid-options", message)
    fixed_seed, prefix, own_key = seed_or_fresh(seed), check_path(name), check_key(key(item) if key else item)
    named = ((check_path(group), group) for group in groups)
    placed = _placed(named, lambda group: ranker_of(fixed_seed, f"{prefix}/{group}")(own_key), groups.__getitem__)
    return _first(sorted(placed, key=_place_of), 1)[0][1]
