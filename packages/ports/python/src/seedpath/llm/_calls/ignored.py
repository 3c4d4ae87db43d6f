"""Rules recordings-4 and recordings-5: what plays no part in a key, a digest or an id."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .._wire.fields import without
from .._wire.json_text import JsonObject
from .._wire.protocols import credential_fields

MASK = "[ignored]"


class Ignored(NamedTuple):
    fields: Sequence[str] = ()
    patterns: Sequence[re.Pattern[str]] = ()


NOTHING = Ignored()


def without_ignored_fields(body: JsonObject, ignored: Ignored) -> JsonObject:
    """Credentials are always among them."""
    for field in (*credential_fields(), *ignored.fields):
        body = without(body, field)
    return body


def masked(value: object, ignored: Ignored) -> object:
    """The value with each match of an ignored pattern replaced, in its texts but not in its keys."""
    if not ignored.patterns:
        return value
    if isinstance(value, str):
        for pattern in ignored.patterns:
            value = pattern.sub(MASK, value)
        return value
    if isinstance(value, list):
        return [masked(item, ignored) for item in value]
    if isinstance(value, dict):
        return {key: masked(member, ignored) for key, member in value.items()}
    return value


def masked_body(body: JsonObject, ignored: Ignored) -> JsonObject:
    """A pattern for dates must not make two dated models one, so `model` is left alone."""
    if not ignored.patterns:
        return body
    return {key: member if key == "model" else masked(member, ignored) for key, member in body.items()}
