"""The boundaries of the `providers` profile, for one row of each shape that the table has."""

import json
from collections.abc import Iterator
from dataclasses import replace

import reference_requests as reference
from boundaries import UNTIDY
from cases import Case, Files
from reference_requests import MAX_SAFE, Json

from profiles.providers import TABLE, applied, holding

SHAPE = ("wire_field", "wire_alias", "min", "max", "reserved", "requires")
FALSY: Json = {"false": False, "empty-text": "", "empty-list": []}

MEMBERS: Json = {
    "integers": [2**31, -(2**31) - 1, 2**32 + 1, 2**24 + 1, MAX_SAFE, -MAX_SAFE],
    "floats": [0.1, 0.30000000000000004, 1e-7, 5e-324, 1.5e300],
    "empty": [None, {}, [], "", False, 0, {"a": None}],
    "texts": {text: text for text in UNTIDY.values()},
    "nested": {"seed": -1},
}


def bounds(row: Json) -> Iterator[Case]:
    low, high = reference.bounds(row)
    for seed in (-MAX_SAFE, 2**32 + 7):
        yield applied(row, f"seed-{seed}", 6, "a seed that is cut before it is checked", seed, {})
    for seed in sorted({low - 1, low, high, high + 1, 2**32 + 5, MAX_SAFE, *row["reserved"]}):
        if abs(seed) <= MAX_SAFE:
            body = holding(row["wire_field"], seed)
            yield applied(row, f"own-{seed}", 8, "a seed in the body that is cut, or held to other bounds", 7, body)
            yield applied(row, f"own-{seed}-alone", 2, "a status that skips the checks of the seed", None, body)


def long_integers(row: Json) -> Iterator[Case]:
    """Each stays on its side of the bounds when it is rounded, so a reader of binary64 can still answer."""
    for seed in (2**53 + 1, -(2**53) - 1, 2**62 + 1, 2**63, 2**63 + 1, 2**64, 2**64 + 5, 5 - 2**64):
        hunts = "a seed in the body that wraps, or is rounded"
        yield applied(row, f"own-{seed}", 8, hunts, 7, holding(row["wire_field"], seed))


def parents(row: Json) -> Iterator[Case]:
    for field in filter(None, [row["wire_field"], row["wire_alias"], *row["requires"]]):
        parent, dot, _ = field.partition(".")
        if dot:
            for name, value in (FALSY | {"zero": 0}).items():
                yield applied(row, f"{parent}-{name}", 7, "a value that is taken as absent", 7, {parent: value})
            yield applied(row, f"{parent}-dotted-key", 7, "a field taken as one key", 7, {field: 5})
    if alias := row["wire_alias"]:
        key = alias.split(".")[0]
        both: Json = holding(row["wire_field"], 5) | {key: {}}
        yield applied(row, "alias-empty", 7, "an empty alias taken as absent", 7, both)
        yield applied(row, "alias-null", 7, "a null alias taken as present", 7, {key: None})
        yield applied(row, "alias-alone", 2, "looking only at the wire field", None, holding(alias, 5))
    for required in row["requires"]:
        yield applied(row, "required-zero", 9, "a value that is taken as absent", 7, holding(required, 0))


def values(row: Json) -> Iterator[Case]:
    """What does not depend on the row is asked of one."""
    field = row["wire_field"]
    yield applied(row, "members", 7, "other members that are rounded, tidied or dropped", 7, MEMBERS)
    yield applied(row, "members-unseeded", 2, "other members that are rounded, tidied or dropped", None, MEMBERS)
    long = {"integers": [2**53 + 1, -(2**63) - 1, 2**64 + 1]}
    yield applied(row, "long-members", 7, "other members that are rounded, or wrap", 7, long)
    yield applied(row, "look-alike-keys", 8, "keys compared loosely", 7, {field.upper(): 5, f"{field} ": 5})
    for name, value in (FALSY | {"true": True, "empty-object": {}, "fraction": 7.5, "list": [5]}).items():
        yield applied(row, f"own-{name}", 8, "a value that is taken as absent, or cast", 7, holding(field, value))
        yield applied(row, f"own-{name}-alone", 2, "a value that is cast", None, holding(field, value))
    for name, body in {"null": None, "text": "{}", "number": 0, "false": False}.items():
        yield applied(row, f"body-{name}", 7, "a body that is taken as an empty object", 7, body)
    for seed in (-(2**53), -(2**63), 2**63 - 1):
        yield applied(row, f"seed-{seed}", 3, "a check of one side only, or an absolute value that wraps", seed, {})


def orders(rows: list[Json]) -> Iterator[Case]:
    reserving = next(row for row in rows if row["wire_field"] == "seed" and 0 in row["reserved"])
    yield applied(reserving, "refused-before-kept", 5, "no check when the body has a seed", 0, {"seed": 5})
    yield applied(reserving, "omit-is-no-licence", 6, "leaving out a seed that is out of range", 2**31, {}, "omit")
    without = next(row for row in rows if row["wire_field"] is None)
    yield applied(without, "omitted-out-of-range", 4, "checking the range first", -1, {}, "omit")
    yield applied(without, "unsupported-out-of-range", 4, "checking the range first", 2**31, {})
    yield applied(without, "unsupported-own", 2, "keeping a seed that the endpoint ignores", None, {"seed": 5})
    known = rows[0]["id"]
    unknown = {"padded": f"{known} ", "nul": f"{known}\0", "longer": f"{known}2", "underscore": known.replace("-", "_")}
    for name, provider in unknown.items():
        given: Json = {"provider": provider, "body": {}, "seed": "7", "on_unsupported": "error"}
        refusal: Json = {"error": "unknown-provider"}
        yield Case(f"id-{name}", "providers-1", "a loose comparison", "the spec", "apply_seed", given, refusal)


def files() -> Files:
    rows = json.loads(TABLE.read_text(encoding="utf-8"))["providers"]
    shapes: dict[str, Json] = {}
    for row in rows:
        if row["wire_field"]:
            shapes.setdefault(json.dumps([row[key] for key in SHAPE]), row)
    by_row = [
        replace(case, name=f"{row['id']}-{case.name.lower()}")
        for row in shapes.values()
        for case in (*bounds(row), *long_integers(row), *parents(row))
    ]
    return {"providers/boundaries": [*by_row, *values(next(iter(shapes.values()))), *orders(rows)]}
