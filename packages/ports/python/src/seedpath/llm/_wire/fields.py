"""A field is a place in JSON, written as keys joined by dots. `*` stands for every item or member."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from ..._json_text import JsonObject

REMOVED = object()
# It is given a value and what holds it, and gives the new value or `REMOVED`.
Change = Callable[[object, object], object]


@lru_cache(maxsize=1024)
def _steps(field: str) -> Sequence[str]:
    return tuple(field.split("."))


def _indices(items: list[object], step: str) -> range:
    if step == "*":
        return range(len(items))
    return range(int(step), min(int(step) + 1, len(items))) if step.isascii() and step.isdigit() else range(0)


def values_at(value: object, field: str) -> list[object]:
    """The values of a field that are not null, in the order of the text."""
    steps = _steps(field)
    if type(value) is dict and steps[0] != "*":
        # Most fields are absent or have one key, and need no loop.
        value, steps = value.get(steps[0]), steps[1:]
        if value is None:
            return []
    found = [value]
    for step in steps:
        holders, found = found, []
        for holder in holders:
            if isinstance(holder, dict):
                if step == "*":
                    found += [member for member in holder.values() if member is not None]
                elif (member := holder.get(step)) is not None:
                    found.append(member)
            elif isinstance(holder, list):
                found += [holder[index] for index in _indices(holder, step) if holder[index] is not None]
        if not found:
            break
    return found


def first_at(value: object, fields: Iterable[str]) -> object:
    """The value of the first of the fields that has one, or None."""
    for field in fields:
        if type(value) is dict and "." not in field and field != "*":
            if (member := value.get(field)) is not None:
                return member
        elif found := values_at(value, field):
            return found[0]
    return None


def _edited(value: object, steps: Sequence[str], change: Change) -> object:
    step, rest = steps[0], steps[1:]
    if isinstance(value, dict):
        members = value
        for key in value if step == "*" else (step,) if step in value else ():
            new = _edited(value[key], rest, change) if rest else change(value[key], value)
            if new is not value[key]:
                members = dict(value) if members is value else members
                if new is REMOVED:
                    del members[key]
                else:
                    members[key] = new
        return members
    if isinstance(value, list):
        items = value
        needed = rest[0] if rest and rest[0] != "*" else None
        for index in _indices(value, step):
            item = value[index]
            if needed and type(item) is dict and needed not in item:
                continue  # Most messages lack the field, and this spares a call for each.
            new = _edited(item, rest, change) if rest else change(item, value)
            if new is not item:
                items = list(value) if items is value else items
                items[index] = None if new is REMOVED else new
        return items
    return value


def edited(body: JsonObject, field: str, change: Change) -> JsonObject:
    """The body with each value of a field changed. Only what changes is copied, and the given body is left alone."""
    steps = _steps(field)
    if steps[0] != "*" and steps[0] not in body:
        return body
    result = _edited(body, steps, change)
    assert isinstance(result, dict)
    return result


def without(body: JsonObject, field: str) -> JsonObject:
    """An item of a list becomes null, and an object that is left empty stays."""
    return edited(body, field, lambda value, holder: REMOVED)
