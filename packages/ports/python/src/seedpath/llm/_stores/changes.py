"""How two JSON values differ, field by field."""

from collections.abc import Iterator, Sequence
from os.path import commonprefix
from typing import NamedTuple

from ..._json_text import JsonObject, stringify

_MAX_SHOWN = 3
_CONTEXT = 30
_FIELD_COST = 8
_ABSENT = object()


class Change(NamedTuple):
    field: str
    recorded: str
    now: str


def _members(value: JsonObject | list[object]) -> JsonObject:
    return value if isinstance(value, dict) else {str(index): item for index, item in enumerate(value)}


def changes_of(recorded: object, now: object, field: str = "") -> Iterator[Change]:
    if not (isinstance(recorded, dict | list) and isinstance(now, dict | list) and type(recorded) is type(now)):
        spellings = ["absent" if value is _ABSENT else stringify(value) for value in (recorded, now)]
        if spellings[0] != spellings[1]:
            yield Change(field, *spellings)
        return
    before, after = _members(recorded), _members(now)
    if field.endswith(".properties") and before.keys() == after.keys() and list(before) != list(after):
        yield Change(f"the order of {field}", f"[{','.join(before)}]", f"[{','.join(after)}]")
    for key in before | after:
        yield from changes_of(before.get(key, _ABSENT), after.get(key, _ABSENT), f"{field}.{key}" if field else key)


def _start_of(change: Change) -> int:
    return len(commonprefix([change.recorded, change.now]))


def size_of(changes: Sequence[Change]) -> int:
    """The number of differing characters, where each differing field counts as a few more."""
    size = 0
    for change in changes:
        start = _start_of(change)
        rests = [change.recorded[start:][::-1], change.now[start:][::-1]]
        size += _FIELD_COST + max(map(len, rests)) - len(commonprefix(rests))
    return size


def excerpt(text: str, at: int) -> str:
    start, end = max(0, at - _CONTEXT), at + 2 * _CONTEXT
    return f"{'...' if start else ''}{text[start:end]}{'...' if end < len(text) else ''}"


def show_changes(changes: Sequence[Change]) -> str:
    parts = []
    for change in changes[:_MAX_SHOWN]:
        field, start = stringify(change.field)[1:-1], _start_of(change)
        parts.append(f"{field} was {excerpt(change.recorded, start)} and is now {excerpt(change.now, start)}")
    if len(changes) > _MAX_SHOWN:
        parts.append(f"and {len(changes) - _MAX_SHOWN} more")
    return "; ".join(parts)
