"""Rule calls-9: identical calls get the lowest index that none of them holds."""

from collections.abc import Hashable
from heapq import heappop, heappush
from threading import RLock


class Samples:
    def __init__(self) -> None:
        # The garbage collector may end an abandoned call in a thread that holds the lock already.
        self._lock = RLock()
        self._counts: dict[Hashable, int] = {}
        self._freed: dict[Hashable, list[int]] = {}

    def take(self, identity: Hashable) -> int:
        with self._lock:
            if freed := self._freed.get(identity):
                return heappop(freed)
            index = self._counts.get(identity, 0)
            self._counts[identity] = index + 1
            return index

    def free(self, identity: Hashable, index: int) -> None:
        with self._lock:
            heappush(self._freed.setdefault(identity, []), index)
