"""JSON values as JavaScript sees them, and the kinds that the schemas in `spec/schemas` ask for.

Every number is read as a float. So `1.0` is the integer 1, `true` is no number, and a long integer is rounded, exactly
as for the Node command.
"""

import json
import math
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import NamedTuple, TypeGuard

from .._checks import MAX_SAFE_INTEGER
from .._errors import SeedingError
from .limits import bad_input
from .wording import quoted

Record = dict[str, object]


class NotJson(SeedingError):
    """A line is not valid JSON. It may be the start of a line that its writer did not finish."""


def parse(text: str, decoder: json.JSONDecoder) -> object:
    try:
        return decoder.decode(text)
    except ValueError as error:
        cause = f"{error.msg}: column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
        raise NotJson("invalid-input", f"this is not one whole JSON object ({cause}).") from None
    except RecursionError:
        raise bad_input("its values are nested more deeply than Python's json module can read.") from None


def is_record(value: object) -> TypeGuard[Record]:
    return isinstance(value, dict)


def is_integer(value: object) -> TypeGuard[float]:
    """An integer of more than 308 digits is read as infinite."""
    return isinstance(value, float) and (value.is_integer() or math.isinf(value))


def is_safe_integer(value: object) -> TypeGuard[float]:
    return isinstance(value, float) and value.is_integer() and abs(value) <= MAX_SAFE_INTEGER


def is_index(value: object) -> TypeGuard[float]:
    return isinstance(value, float) and value.is_integer() and 0 <= value <= MAX_SAFE_INTEGER


def index_or_none(value: object) -> int | None:
    """For a value whose kind has been checked."""
    return int(value) if isinstance(value, float) else None


def text_or_none(value: object) -> str | None:
    """A checked text or integer, as JavaScript prints it."""
    if not isinstance(value, float):
        return value if isinstance(value, str) else None
    if abs(value) <= MAX_SAFE_INTEGER:
        return str(int(value))
    return str(int(Decimal(repr(value)))) if abs(value) < 1e21 else repr(value).replace("inf", "Infinity")


class Kind(NamedTuple):
    fits: Callable[[object], object]
    expected: str

    def otherwise(self, other: "Kind") -> "Kind":
        return Kind(lambda value: self.fits(value) or other.fits(value), f"{self.expected}, or {other.expected}")


def one_of(*choices: str) -> Kind:
    return Kind(choices.__contains__, f"one of {', '.join(choices)}")


def matching(pattern: str, expected: str) -> Kind:
    fullmatch = re.compile(pattern).fullmatch
    return Kind(lambda value: isinstance(value, str) and fullmatch(value), expected)


NULL = Kind(lambda value: value is None, "null")
TEXT = Kind(lambda value: isinstance(value, str), "a string")
FLAG = Kind(lambda value: isinstance(value, bool), "true or false")
OBJECT = Kind(is_record, "an object")
INTEGER = Kind(is_integer, "an integer")
INDEX = Kind(is_index, "an integer from 0 to 2^53 - 1")
SCHEME = one_of("classic", "wide", "custom")


def _show(value: object) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    if is_integer(value):
        return str(text_or_none(value))
    return quoted(value) if isinstance(value, str) else json.dumps(value)


def wrong_kind(what: str, value: object, kind: Kind) -> SeedingError:
    return bad_input(f"{what} is {_show(value)}. It must be {kind.expected}.")


def check_members(record: Record, kinds: Mapping[str, Kind], what: str, *, required: bool = True) -> None:
    """Members that `kinds` does not name are left alone, since people add their own to such files."""
    for key, kind in kinds.items():
        if key in record:
            if not kind.fits(record[key]):
                raise wrong_kind(f"the {what}'s {key}", record[key], kind)
        elif required:
            raise bad_input(f"the {what} has no {key}.")


def check_format(record: Record, what: str) -> None:
    found = record.get("format")
    if not (isinstance(found, float) and found == 1):
        stated = f"format {_show(found)}" if "format" in record else "no format"
        fix = " Upgrade seedpath to open it." if isinstance(found, float) and found > 1 else ""
        raise SeedingError("unsupported-format", f"The {what} has {stated}; this release reads format 1.{fix}")


def at_line(number: int, error: SeedingError) -> SeedingError:
    return SeedingError(error.code, f"line {number}: {error}")
