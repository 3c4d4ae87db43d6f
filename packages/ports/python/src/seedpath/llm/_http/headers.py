"""Rule calls-2: the headers with which a call sets its own task, repetition or name."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from ..._checks import MAX_SAFE_INTEGER
from ..._errors import SeedingError, describe
from .._calls.place import Overrides

PREFIX = "seedpath-"
_PERCENT_ENCODED = re.compile("(?:[ -$&-~]|%[0-9A-Fa-f]{2})+")


def _refusal(name: str, value: str, fix: str) -> SeedingError:
    return SeedingError("invalid-header", f"The header {name.title()} is {describe(value)}. {fix}")


def _text(name: str, value: str) -> str:
    try:
        if _PERCENT_ENCODED.fullmatch(value):
            return unquote(value, errors="strict")
    except UnicodeDecodeError:
        pass
    raise _refusal(name, value, "Pass text that is not empty, encoded with urllib.parse.quote.")


def _repetition(name: str, value: str) -> int:
    if re.fullmatch("0|[1-9][0-9]{0,15}", value) and int(value) <= MAX_SAFE_INTEGER:
        return int(value)
    raise _refusal(name, value, "Pass an integer from 0 to 2^53 - 1, without a sign or leading zeros.")


def read_overrides(headers: Mapping[str, str]) -> Overrides:
    """The names are in lower case."""
    task = repetition = call_name = None
    for name, value in headers.items():
        if name == "seedpath-task":
            task = _text(name, value)
        elif name == "seedpath-repetition":
            repetition = _repetition(name, value)
        elif name == "seedpath-name":
            call_name = _text(name, value)
        elif name.startswith(PREFIX):
            fix = "The headers are Seedpath-Task, Seedpath-Repetition and Seedpath-Name."
            raise SeedingError("invalid-header", f"There is no header {name.title()}. {fix}")
    return Overrides(task, repetition, call_name)
