from dataclasses import dataclass, field
from pathlib import Path

from .._calls.ignored import Ignored


@dataclass
class Folder:
    """What a `Recordings` knows and remembers, out of its users' sight."""

    path: Path
    ignored: Ignored
    is_offline: bool
    takes_all_calls: bool
    # When a refresh began. It renews each reply once, since a second identical request must see what the first saw.
    refresh_time: float | None
    refreshed_keys: set[str] = field(default_factory=set)
    # How many files the explanations of misses have read so far.
    files_searched: int = 0

    def file_of(self, key: str) -> Path:
        return self.path / f"{key}.json"
