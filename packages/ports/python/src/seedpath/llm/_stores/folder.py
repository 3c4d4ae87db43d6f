from dataclasses import dataclass, field
from pathlib import Path

from .._calls.ignored import Ignored


@dataclass
class Folder:
    """The private state of a `Recordings`."""

    path: Path
    ignored: Ignored
    is_offline: bool
    takes_all_calls: bool
    # When a refresh began. Each reply is renewed only once, because a second identical request must get the same reply
    # as the first.
    refresh_time: float | None
    refreshed_keys: set[str] = field(default_factory=set)
    # How many files the explanations of misses have read so far.
    files_searched: int = 0

    def file_of(self, key: str) -> Path:
        return self.path / f"{key}.json"
