"""Rules recordings-4 and recordings-5: what plays no part in a key, a digest or an id."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..._errors import SeedingError, describe
from ..._json_text import JsonObject
from .._wire.fields import without
from .._wire.protocols import credential_fields

MASK = "[ignored]"
_FIELD = re.compile(r"[^.\[\]]+(\.[^.\[\]]+)*")


class Ignored(NamedTuple):
    fields: Sequence[str] = ()
    patterns: Sequence[re.Pattern[str]] = ()


NOTHING = Ignored()


def check_ignored(ignore: object) -> Ignored:
    fix = 'Pass a list of fields, such as "user" or "messages.*.name", and of patterns from re.compile.'
    if not isinstance(ignore, list | tuple):
        raise SeedingError("invalid-options", f"The option ignore is {describe(ignore)}. {fix}")
    fields, patterns = [], []
    for entry in ignore:
        if isinstance(entry, str) and _FIELD.fullmatch(entry):
            fields.append(entry)
        elif isinstance(entry, re.Pattern) and isinstance(entry.pattern, str):
            patterns.append(entry)
        else:
            raise SeedingError("invalid-options", f"The option ignore holds {describe(entry)}. {fix}")
    return Ignored(fields, patterns)


def without_ignored_fields(body: JsonObject, ignored: Ignored) -> JsonObject:
    """Removes the fields that the user ignores, and always the credentials."""
    for field in (*credential_fields(body), *ignored.fields):
        body = without(body, field)
    return body


def masked(value: object, ignored: Ignored) -> object:
    """The value with each match of an ignored pattern replaced, in its texts but not in its keys."""
    if not ignored.patterns:
        return value
    if isinstance(value, str):
        for pattern in ignored.patterns:
            value = pattern.sub(lambda match: match[0] and MASK, value)
        return value
    if isinstance(value, list):
        return [masked(item, ignored) for item in value]
    if isinstance(value, dict):
        return {key: masked(member, ignored) for key, member in value.items()}
    return value


def masked_body(body: JsonObject, ignored: Ignored) -> JsonObject:
    """Masks everything but `model`, because a pattern for dates would make two dated models look the same."""
    if not ignored.patterns:
        return body
    return {key: member if key == "model" else masked(member, ignored) for key, member in body.items()}


def stripped(body: JsonObject, ignored: Ignored) -> JsonObject:
    """The body without all that does not count."""
    return masked_body(without_ignored_fields(body, ignored), ignored)
