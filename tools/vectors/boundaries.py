"""Inputs on both sides of the boundaries that every profile meets: classes of characters, and widths of integers."""

import math
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

BLANKS = {
    "space": " ",
    "spaces": "   ",
    "tab": "\t",
    "line-feed": "\n",
    "carriage-return": "\r",
    "nul": "\0",
    "unit-separator": "\x1f",
    "next-line": "\x85",
    "no-break-space": "\xa0",
    "ideographic-space": "\u3000",
    "zero-width-space": "\u200b",
    "byte-order-mark": "\ufeff",
}
"""Texts that some language's test for a blank or an empty text takes as nothing. No two languages agree on the set."""

UNTIDY = {
    "empty": "",
    **BLANKS,
    "padded": " a ",
    "line-end": "a\r\n",
    "inner-spaces": "a  b",
    "nul-inside": "a\0b",
    "mixed-case": "aB",
    "special-case": "\u0130\xdf\u03a3",
    "composed": "\xe9",
    "decomposed": "e\u0301",
    "compatibility": "\ufb01\uff21",
    "astral": "\U0001f600",
    "replacement": "\ufffd",
    "noncharacters": "\ufffe\uffff\ufdd0\U0010ffff",
    "slash": "/",
    "slashes": "/a//b/",
    "dot": ".",
    "dot-dot": "../a",
    "backslash": "a\\b",
    "separators": "1:a,",
    "template": "%s %41 {0} $1",
    "escaped-in-json": '"<&>\b\f\u2028',
    "leading-zeros": "007",
    "null-word": "null",
}
"""Texts that a well-meant trim, fold, normalisation, escape or join of file paths would change."""

LOOK_ALIKES = ["a", "A", "a ", " a", "a\0", "a\0b", "a/", "a\u200b", "\xe9", "e\u0301", "\xdf", "ss", "Aa", "BB", ""]
"""Distinct texts that are equal without case, trimmed, cut at U+0000, under a collation, or by Java's `hashCode`."""

CUT_CHARACTERS: dict[str, tuple[object, object, str]] = {
    "surrogate-pair": ("\ud83d", "\ude00", "lone-surrogate"),
    **{
        f"{at}-of-{len(whole)}-bytes": ({"bytes": whole[:at].hex()}, {"bytes": whole[at:].hex()}, "invalid-utf8")
        for whole in map(str.encode, "\xe9\u20ac\U0001f600")
        for at in range(1, len(whole))
    },
}
"""Two malformed texts that are well-formed once they are joined, and what a case of them needs."""

INDICES = [10, 2**7, 2**8, 2**15, 2**16, 2**24 + 1, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**32 + 1, 2**53 - 1]
"""Valid counts, each of which some narrower integer or float changes."""

BAD_INDICES: dict[str, tuple[int, str | None]] = {
    "two-to-53": (2**53, None),
    "two-to-53-plus-1": (2**53 + 1, None),
    "largest-int64": (2**63 - 1, None),
    "minus-two-to-32": (-(2**32), "negative-index"),
    "smallest-int64": (-(2**63), "negative-index"),
}
"""Counts that are out of range, some of which wrap to 0, each with what a case of it needs."""

GLOBAL_SEEDS = {
    "negative": -1,
    "past-31-bits": 2**31,
    "past-32-bits": 2**32 + 42,
    "past-53-bits": 2**53 + 1,
    "past-63-bits": 2**63,
    "past-64-bits": 2**64 + 42,
    "below-int64": -(2**63) - 1,
    "past-128-bits": 2**128 + 42,
}

ZERO_PATH = "zero-00000000313164627111"
"""A search found this. Under the global seed 42, the task `t` and repetition 0, its `classic` seed is 0."""

ZERO_CONSTANT_PATH = f"0:{ZERO_PATH}"
"""The constant seed of this path has the same message."""

ZERO_AS_NONE = "a derived seed of 0 taken as no seed"


def below(value: float) -> float:
    return math.nextafter(value, -math.inf)


def above(value: float) -> float:
    return math.nextafter(value, math.inf)


def first(candidates: Iterable[T], tells_apart: Callable[[T], object]) -> T:
    """Searches for an input on which a mistake shows. Finding none is an error, so no case hunts in vain."""
    for candidate in islice(candidates, 500_000):
        if tells_apart(candidate):
            return candidate
    raise AssertionError("No candidate tells the mistake from the rule.")
