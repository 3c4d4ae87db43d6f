"""Writes one value into JSON text, and leaves every other byte as it is."""

import re
from collections.abc import Sequence

from ..._json_text import DECODER, canonical

_SEPARATORS = re.compile(r"[ \t\r\n,:]*")


def _next_token(text: str, at: int) -> int:
    separators = _SEPARATORS.match(text, at)
    return separators.end() if separators else at


def _nested(steps: Sequence[str], value: object) -> object:
    return {steps[0]: _nested(steps[1:], value)} if steps else value


def _span_of_member(text: str, key: str) -> tuple[int, int]:
    """Of repeated keys the last one counts."""
    span, at = (0, 0), _next_token(text, text.index("{") + 1)
    while text[at] != "}":
        name, at = DECODER.raw_decode(text, at)
        start = _next_token(text, at)
        _, end = DECODER.raw_decode(text, start)
        span, at = (start, end) if name == key else span, _next_token(text, end)
    return span


def spliced(text: str, steps: Sequence[str], value: object, parsed: object) -> str:
    """`text` with `value` at the end of these keys. `parsed` is what the text holds, and spares a search of it."""
    if not steps or not isinstance(parsed, dict):
        return canonical(_nested(steps, value))
    key, rest = steps[0], steps[1:]
    if key in parsed:
        start, end = _span_of_member(text, key)
        return text[:start] + spliced(text[start:end], rest, value, parsed[key]) + text[end:]
    end = text.rindex("}")
    return f"{text[:end]}{',' if parsed else ''}{canonical(key)}:{canonical(_nested(rest, value))}{text[end:]}"
