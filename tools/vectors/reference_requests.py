"""Request seeds and provider adapters, written from the spec, for what no peer can show."""

import copy
from typing import Any

Json = dict[str, Any]
MAX_SAFE = 2**53 - 1


class Refusal(Exception):
    """Its one argument is the error code."""


def request_path(name: str, turn: int = 0, sample: int = 0, attempt: int = 0) -> str:
    steps = {"turn": turn, "sample": sample, "attempt": attempt}
    return name + "".join(f"/{step}/{number}" for step, number in steps.items() if number)


def fit(seed: int, low: int, high: int, reserved: list[int]) -> int:
    low, high = max(low, 0), min(high, MAX_SAFE)
    holes = sorted({value for value in reserved if low <= value <= high})
    if low <= seed <= high and seed not in holes:
        return seed
    runs = [range(before + 1, after) for before, after in zip([low - 1, *holes], [*holes, high + 1], strict=True)]
    index = seed % sum(map(len, runs))
    for run in runs:
        if index < len(run):
            return run[index]
        index -= len(run)
    raise AssertionError("the index is below the count")


def bounds(row: Json) -> tuple[int, int]:
    return int(row["min"] or 0), 2**31 - 1 if row["max"] is None else int(row["max"])


def by_value(own: object) -> object:
    """Rule providers-8: in a body, a whole number is an integer however it is spelled."""
    return int(own) if isinstance(own, float) and own.is_integer() else own


def check_value(row: Json, seed: object) -> None:
    if type(seed) is not int:
        raise Refusal("invalid-request-seed")
    if seed in row["reserved"]:
        raise Refusal("seed-reserved")
    low, high = bounds(row)
    if not low <= seed <= high:
        raise Refusal("seed-out-of-range")


def set_default(body: object, field: str, value: object) -> object:
    """Writes the value unless the field has one, and returns what was there."""
    if not isinstance(body, dict):
        raise Refusal("invalid-request-body")
    key, _, rest = field.partition(".")
    found = body.get(key)
    if found is None:
        body[key] = {} if rest else value
    return set_default(body[key], rest, value) if rest else found


def seed_field(row: Json, body: object) -> str:
    alias = row["wire_alias"]
    aliased = alias and isinstance(body, dict) and body.get(alias.split(".")[0]) is not None
    return str(alias if aliased else row["wire_field"])


def holds_usable_seed(row: Json, body: object) -> bool:
    try:
        check_value(row, by_value(set_default(copy.deepcopy(body), seed_field(row, body), None)))
    except Refusal:
        return False
    return row["wire_field"] is not None


def apply_seed(row: Json, body: object, seed: object, on_unsupported: str) -> Json:
    if seed is None:
        return {"body": body, "status": "kept" if holds_usable_seed(row, body) else "unseeded"}
    if type(seed) is not int or abs(seed) > MAX_SAFE:
        raise Refusal("invalid-request-seed")
    if row["wire_field"] is None:
        if on_unsupported == "error":
            raise Refusal("seed-unsupported")
        return {"body": body, "status": "omitted"}
    check_value(row, seed)
    sent = copy.deepcopy(body)
    found = set_default(sent, seed_field(row, body), seed)
    if found is not None:
        check_value(row, by_value(found))
    for field, value in row["requires"].items():
        set_default(sent, field, value)
    return {"body": sent, "status": "sent" if found is None else "kept"}
