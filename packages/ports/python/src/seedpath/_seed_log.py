from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

Derivation = tuple[str, int | None, int]


class SeedRecord(NamedTuple):
    """One distinct derivation. `rep_index` is None for a constant seed, which belongs to every repetition."""

    path: str
    rep_index: int | None
    seed: int


class SeedLog:
    """The derivations of one task. Threads need no lock: each write is one dict call, and a read starts with a copy.

    They are kept by repetition, so that reading one repetition does not cost as much as reading all.
    """

    __slots__ = ("_by_repetition", "_clock", "_last_seen")

    def __init__(self, last_seen: dict[Derivation, int] | None = None) -> None:
        self._last_seen = last_seen or {}
        self._clock = count(max(self._last_seen.values(), default=-1) + 1)
        # Each derivation with its place in the order of first use.
        self._by_repetition: dict[int | None, dict[Derivation, int]] = {}
        for place, derivation in enumerate(self._last_seen):
            self._by_repetition.setdefault(derivation[1], {})[derivation] = place

    def __reduce__(self) -> tuple[object, ...]:
        # Python 3.14 cannot pickle the clock.
        return SeedLog, (self._last_seen.copy(),)

    def append(self, derivation: Derivation) -> None:
        now = self._last_seen[derivation] = next(self._clock)
        self._by_repetition.setdefault(derivation[1], {}).setdefault(derivation, now)

    def records(self) -> list[SeedRecord]:
        return [SeedRecord(*derivation) for derivation in self._last_seen.copy()]

    def latest(self) -> dict[str, int]:
        """The latest seed of each path."""
        return self._latest_of(self._last_seen.copy())

    def latest_in(self, rep_index: int | None) -> dict[str, int]:
        """The latest seed of each path, among the constant seeds and those of one repetition."""
        first_seen = self._by_repetition.get(None, {}).copy() | self._by_repetition.get(rep_index, {}).copy()
        return self._latest_of(sorted(first_seen, key=first_seen.__getitem__))

    def _latest_of(self, derivations: Iterable[Derivation]) -> dict[str, int]:
        in_order = list(derivations)
        # The first list fixes the order of the keys and the second their values.
        return {path: seed for path, _, seed in in_order + sorted(in_order, key=self._last_seen.__getitem__)}
