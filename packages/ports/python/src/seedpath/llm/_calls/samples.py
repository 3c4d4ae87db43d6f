"""Rule calls-9: identical calls get the lowest index that none of them holds."""

from collections.abc import Hashable
from heapq import heappop, heappush


class Samples:
    """This class is not safe across threads, so its owner must hold a lock."""

    def __init__(self) -> None:
        self._counts: dict[Hashable, int] = {}
        self._freed: dict[Hashable, list[int]] = {}

    def take(self, identity: Hashable) -> int:
        if freed := self._freed.get(identity):
            return heappop(freed)
        index = self._counts.get(identity, 0)
        self._counts[identity] = index + 1
        return index

    def free(self, identity: Hashable, index: int) -> None:
        heappush(self._freed.setdefault(identity, []), index)

    def count_held(self, identity: Hashable) -> int:
        return self._counts.get(identity, 0) - len(self._freed.get(identity, ()))
