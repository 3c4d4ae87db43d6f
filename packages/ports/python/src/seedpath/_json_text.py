"""Reads JSON strictly, and prints it as JavaScript does, so that both languages hash the same bytes."""

import json
import math
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from hashlib import sha256
from json.encoder import encode_basestring
from typing import NoReturn

JsonObject = dict[str, object]
_LISTS = (list, tuple)


class _Spelled(int):
    """An integer that Python would print in another way, as with -0, or refuse to print."""

    text: str


def _read_integer(text: str) -> int:
    if text != "-0" and len(text) < 600:
        return int(text)
    number = _Spelled(Decimal(text))
    number.text = text
    return number


def _refuse_constant(text: str) -> NoReturn:
    raise ValueError(f"{text} is not JSON")


DECODER = json.JSONDecoder(parse_int=_read_integer, parse_constant=_refuse_constant)


def parse_json(text: str) -> object:
    """Raises `ValueError` for anything that is not JSON, NaN included."""
    text = text.strip(" \t\r\n")
    try:
        value, end = DECODER.raw_decode(text)
    except RecursionError:
        raise ValueError("It is nested too deeply.") from None
    if end < len(text):
        raise ValueError("More follows its end.")
    return value


def as_binary64(number: int | float) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def number_text(number: float) -> str:
    """ECMAScript's Number::toString. Python finds the same digits, and places the point by other rules."""
    if math.isinf(number):
        return "Infinity" if number > 0 else "-Infinity"
    text = repr(number)
    if "e" not in text:
        return text.removesuffix(".0") if number else "0"
    mantissa, _, exponent = text.partition("e")
    return format(Decimal(text), "f") if -7 < int(exponent) < 21 else f"{mantissa}e{int(exponent):+}"


def _scalar(value: object, rounds: bool) -> str:
    if type(value) is int and not rounds:
        return str(value)
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int) and not rounds:
        return value.text if isinstance(value, _Spelled) else int.__repr__(value)
    if isinstance(value, int | float):
        number = as_binary64(value)
        return number_text(number) if math.isfinite(number) else "null"
    raise TypeError(f"A value of type {type(value).__name__} is not JSON.")


def canonical_keys(keys: Iterable[str]) -> list[str]:
    """In the order of their UTF-16 code units."""
    return sorted(keys, key=lambda key: key.encode("utf-16-be", "surrogatepass"))


@lru_cache(maxsize=4096)
def _layout(keys: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each key with the text before its value. Most objects, such as messages, have the keys of an earlier one."""
    in_order = enumerate(canonical_keys(keys))
    return [(key, f"{',' if index else '{'}{encode_basestring(key)}:") for index, key in in_order]


def _canonical(value: object, rounds: bool) -> str:
    if isinstance(value, dict):
        text = ""
        for key, start in _layout(tuple(value)):
            member = value[key]
            text += start + (encode_basestring(member) if type(member) is str else _canonical(member, rounds))
        return text + "}" if text else "{}"
    if isinstance(value, str):
        return encode_basestring(value)
    if isinstance(value, _LISTS):
        return f"[{','.join([_canonical(item, rounds) for item in value])}]"
    return _scalar(value, rounds)


def _with_surrogates_escaped(text: str) -> str:
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()


def canonical(value: object, *, rounds: bool = False) -> str:
    """The canonical form of rule recordings-2. With `rounds`, integers are read as binary64 too."""
    return _with_surrogates_escaped(_canonical(value, rounds))


def digest_of_text(text: str) -> str:
    """The first 32 hex digits of SHA-256."""
    return sha256(text.encode()).hexdigest()[:32]


def _place_in_javascript(key: str) -> int:
    """JavaScript lists the keys that are array indices first, in rising order, and then the others as they came."""
    is_index = key.isascii() and key.isdigit() and len(key) <= 10 and (key == "0" or key[0] != "0")
    return min(int(key), 2**32 - 1) if is_index else 2**32 - 1


def _stringified(value: object, step: str, margin: str) -> str:
    if isinstance(value, str):
        return encode_basestring(value)
    inner = margin + step
    if isinstance(value, dict):
        colon, keys = ": " if step else ":", sorted(value, key=_place_in_javascript)
        brackets, parts = "{}", [encode_basestring(key) + colon + _stringified(value[key], step, inner) for key in keys]
    elif isinstance(value, _LISTS):
        brackets, parts = "[]", [_stringified(item, step, inner) for item in value]
    else:
        return _scalar(value, rounds=True)
    return brackets[0] + inner + f",{inner}".join(parts) + margin + brackets[1] if parts else brackets


def stringify(value: object, indent: int = 0) -> str:
    """What `JSON.stringify` prints for the value, once JavaScript has parsed it."""
    return _with_surrogates_escaped(_stringified(value, " " * indent, "\n" if indent else ""))
