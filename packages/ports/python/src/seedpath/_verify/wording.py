"""Users' text and numbers within a sentence."""

import json
import re
from typing import NamedTuple

_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
_MOST_QUOTED = 200


def printable(text: str) -> str:
    """Escapes what a terminal would act on: control characters, line separators and changes of direction."""
    return _ACTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def quoted(text: str) -> str:
    # The Node command shortens text by UTF-16 units, and each unit is two bytes here.
    units = text.encode("utf-16-le", "surrogatepass")
    if len(units) > 2 * _MOST_QUOTED:
        text = units[: 2 * _MOST_QUOTED].decode("utf-16-le", "surrogatepass") + "..."
    return printable(json.dumps(text, ensure_ascii=False))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class Place(NamedTuple):
    """Identifies one seed or, without a path, a whole row. A constant seed has no repetition."""

    task_id: str
    rep_index: int | None
    path: str | None = None

    def __str__(self) -> str:
        task = f"task {quoted(self.task_id)}"
        if self.path is None:
            return task if self.rep_index is None else f"{task}, repetition {self.rep_index}"
        repetition = "constant" if self.rep_index is None else f"repetition {self.rep_index}"
        return f"{task}, {repetition}, path {quoted(self.path)}"
