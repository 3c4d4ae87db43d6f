from collections.abc import Callable
from itertools import count
from typing import NamedTuple

Derivation = tuple[str, int | None, int]


class SeedRecord(NamedTuple):
    """One distinct derivation. `rep_index` is None for a constant seed, which belongs to every repetition."""

    path: str
    rep_index: int | None
    seed: int


class SeedLog:
    """The derivations of one task. Threads need no lock: a write is one dict store, and a read starts with a copy."""

    __slots__ = ("clock", "last_seen")

    def __init__(self, last_seen: dict[Derivation, int] | None = None) -> None:
        self.last_seen = last_seen or {}
        self.clock = count(max(last_seen.values()) + 1 if last_seen else 0)

    def __reduce__(self) -> tuple[object, ...]:
        # Python 3.14 cannot pickle the clock.
        return SeedLog, (self.last_seen.copy(),)

    def records(self) -> list[SeedRecord]:
        return [SeedRecord(*derivation) for derivation in self.last_seen.copy()]

    def latest(self, include_repetition: Callable[[int | None], bool]) -> dict[str, int]:
        last_seen = self.last_seen.copy()
        included = [derivation for derivation in last_seen if include_repetition(derivation[1])]
        # The first list fixes the order of the keys and the second their values.
        return {path: seed for path, _, seed in included + sorted(included, key=last_seen.__getitem__)}
