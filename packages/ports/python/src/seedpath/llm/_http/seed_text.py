"""Applies a seed to a request's text, so that big integers and `1.0` keep their bytes."""

from typing import Literal, NamedTuple

from ..._json_text import JsonObject, parse_json
from .._apply_seed import apply_seed, integer_in_body, seed_field
from .._providers import Provider
from .._wire.fields import edited, first_at
from .._wire.splice import spliced

OnUnsupported = Literal["error", "warn", "omit"]


class SeededText(NamedTuple):
    text: str
    body: JsonObject
    status: Literal["sent", "kept", "unseeded", "omitted"]
    # The seed that applies. When the status is `kept`, it is the one that was already in the body.
    seed: int | None


def seed_text(
    row: Provider, text: str, body: JsonObject, seed: int | None, on_unsupported: OnUnsupported, replaces: bool
) -> SeededText:
    field = seed_field(row, body)
    open_body = edited(body, field, lambda own, holder: None) if field and replaces else body
    seeded, status = apply_seed(row, open_body, seed, on_unsupported=on_unsupported)
    if field is None or status == "unseeded":
        return SeededText(text, body, status, seed)
    unfilled = [] if seed is None else [each for each in (field, *row.requires) if first_at(open_body, [each]) is None]
    for count, place in enumerate(unfilled):
        text = spliced(text, place.split("."), first_at(seeded, [place]), parse_json(text) if count else body)
    return SeededText(text, seeded, status, integer_in_body(first_at(seeded, [field])) if status == "kept" else seed)
