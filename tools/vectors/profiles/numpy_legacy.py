"""The `numpy-legacy` profile, recorded from NumPy's RandomState."""

import math
from collections.abc import Iterator

from cases import Case, Files
from streams.calls import Call, Fields, call, refused
from streams.choices import REFUSED_CHOICES, P
from streams.numpy_legacy_peer import LegacyPeer, legacy_state_before

SEED: Fields = {"seed": 42}
LETTERS = list("abcdefg")
NORMAL = call("normal")
HALF = (2**31, 0)
"""The two words of the fraction 0.5, which the polar method turns into 0."""


def run(name: str, rule: int, hunts: str, start: Fields, *calls: Call) -> Case:
    return LegacyPeer.case(name, f"numpy-legacy-{rule}", hunts, start, *calls)


def seeds() -> Iterator[Case]:
    given: dict[str, object] = {
        "zero": 0,
        "42": 42,
        "greatest": 2**32 - 1,
        "list-of-one": [42],
        "trailing-zero": [42, 0],
        "list": [2**32 - 1, 0, 7],
        "longer-than-the-state": list(range(700)),
    }
    for name, seed in given.items():
        draws = call("raw", times=2), call("raw", times=700, digest=True)
        yield run(name, 1, "an integer seeded as a list, as CPython does", {"seed": seed}, *draws)
    bad: dict[str, object] = {
        "negative": -1,
        "past-word": 2**32,
        "empty": [],
        "part": [1, 2**32],
        "negative-part": [-1],
    }
    for name, seed in bad.items():
        hunts = "a seed wrapped or split into words"
        yield LegacyPeer.refused_start(
            f"refused-{name}", "numpy-legacy-1", hunts, {"seed": seed}, "invalid-stream-seed"
        )


def floats() -> Iterator[Case]:
    yield run("random", 2, "the words in the other order", SEED, call("random", times=3), call("random", size=3))
    yield run("greatest", 2, "rounding up to 1", legacy_state_before(2**32 - 1, 2**32 - 1), call("random"))
    for name, (low, high) in {"inexact": (0.1, 1e9 / 3), "reversed": (2.0, -1.0), "point": (2.5, 2.5)}.items():
        draws = call("uniform", low=low, high=high, size=8), call("uniform", low=low, high=high)
        yield run(f"uniform-{name}", 2, "another formula, or reversed bounds refused", SEED, *draws)
    defaults = call("uniform"), call("uniform", low=0.5, size=2), call("uniform", high=3.0), call("uniform", size=2)
    yield run("uniform-defaults", 2, "other default bounds", SEED, *defaults)


def integers() -> Iterator[Case]:
    ranges = {
        "digits": (0, 10),
        "negative": (-7, -2),
        "one-value": (5, 6),
        "power-of-two": (0, 8),
        "past-power-of-two": (0, 9),
        "half-rejected-32": (0, 2**31 + 1),
        "whole-word": (-5, 2**32 - 5),
        "past-word": (0, 2**32 + 1),
        "all-safe": (-(2**53) + 1, 2**53 - 1),
        "high-and-narrow": (2**62, 2**62 + 10),
        "half-rejected-64": (-(2**62), 2**62 + 1),
        "whole-int64": (-(2**63), 2**63),
    }
    for name, (low, high) in ranges.items():
        draws = [call("randint", low=low, high=high, times=7, big=big) for big in (False, True)]
        many = call("randint", low=low, high=high, size=20)
        yield run(name, 3, "Lemire's method, a modulo, or the wrong width", SEED, *draws, many)
    alone = call("randint", low=6, times=3), call("randint", low=6, size=3, big=True)
    yield run("one-bound", 3, "one bound taken as the lower", SEED, *alone)
    wide = call("randint", low=0, high=2**32 + 6)
    yield run("greatest-64", 3, "the greatest value rejected", legacy_state_before(1, 6, 1, 5), wide)


def normals() -> Iterator[Case]:
    yield run("standard", 4, "the pair in the other order", SEED, call("normal", times=5), call("normal", size=4))
    yield run("long", 4, "a wrong rejection", {"seed": 7}, call("normal", size=5001, last=5), NORMAL)
    scaled = call("normal", loc=0.1, scale=2.7, size=3), call("normal", loc=-50.0), call("normal", scale=3.0, size=2)
    yield run("scaled", 4, "the waiting value kept after scaling", SEED, *scaled)
    yield run("scale-0", 4, "no draw at scale 0", SEED, call("normal", loc=3.0, scale=0.0), NORMAL)
    others = call("random"), call("randint", low=9), call("shuffle", population=4), call("normal", size=0)
    yield run("waits", 4, "the waiting value dropped by another draw", SEED, NORMAL, *others, NORMAL)
    yield run("origin", 4, "the origin accepted", legacy_state_before(*HALF, *HALF), NORMAL)
    yield run("on-circle", 4, "the circle itself accepted", legacy_state_before(0, 0, *HALF), NORMAL)
    yield run("waiting-zero", 4, "a waiting 0 taken for none", legacy_state_before(*HALF, 2**30, 0), NORMAL, NORMAL)


def shuffles() -> Iterator[Case]:
    for count in (0, 1, 2, 5, 17, 3000):
        calls = [call(name, population=count, digest=count > 17) for name in ("shuffle", "permutation")]
        yield run(f"count-{count}", 5, "a shuffle from the front, or CPython's", SEED, *calls)
    calls = [call(name, population=LETTERS) for name in ("shuffle", "permutation")]
    yield run("items", 5, "positions in place of items", SEED, *calls)


def choices() -> Iterator[Case]:
    plain = call("choice", population=LETTERS, times=5), call("choice", population=2**40 + 1, size=3)
    yield run("plain", 6, "Lemire's method", SEED, *plain)
    yield run("one-item", 6, "a draw for a single item", SEED, call("choice", population=["a"]))
    yield run("nothing", 6, "a size of 0 taken as absent", SEED, call("choice", population=0, size=0))
    weighted = call("choice", population=LETTERS, p=P, size=20), call("choice", population=7, p=P)
    yield run("weighted", 6, "weights ignored", SEED, *weighted)
    tie = call("choice", population=3, p=[0.5, 0.0, 0.5])
    yield run("tie", 6, "a tie that goes left", legacy_state_before(*HALF), tie)
    for count, size in [(0, 0), (1, 1), (7, 0), (7, 3), (7, 7), (20_000, 5)]:
        distinct = call("choice", population=count, size=size, replace=False)
        yield run(f"distinct-{size}-of-{count}", 7, "Floyd's method, or a shuffle cut short", SEED, distinct)
    yield run("distinct-single", 7, "one pick made directly", SEED, call("choice", population=LETTERS, replace=False))
    for size in (0, 1, 3, 5):
        distinct = call("choice", population=LETTERS, size=size, p=P, replace=False, times=4)
        yield run(f"weighted-{size}-distinct", 7, "new totals after every pick", SEED, distinct)


def copies() -> Iterator[Case]:
    for name in ("clone", "restore"):
        yield run(name, 8, "the waiting normal value lost", SEED, NORMAL, call(name), NORMAL, call(name), NORMAL)
    yield run("state", 8, "the waiting normal value left out", SEED, NORMAL, call("state"))
    yield run("state-without-normal", 8, "a used value left in", SEED, call("normal", size=2), call("state"))
    start = legacy_state_before(gauss=-1.25)
    yield run("from-state", 8, "the waiting normal value ignored", start, call("normal", loc=1.0, scale=2.0), NORMAL)


def refusals() -> Iterator[Case]:
    calls = {
        "empty": refused("invalid-range", "randint", low=3, high=3),
        "below-zero": refused("invalid-range", "randint", low=0),
        "above-int64": refused("invalid-range", "randint", low=0, high=2**63 + 1),
        "below-int64": refused("invalid-range", "randint", low=-(2**63) - 1, high=0),
        "uniform-nan": refused("invalid-range", "uniform", low=0.0, high=math.nan),
        "uniform-overflow": refused("invalid-range", "uniform", low=-1e308, high=1e308),
        "negative-scale": refused("invalid-range", "normal", loc=0.0, scale=-1.0),
        "negative-zero-scale": refused("invalid-range", "normal", loc=0.0, scale=-0.0),
        **REFUSED_CHOICES,
    }
    for name, bad in calls.items():
        yield run(name, 9, "bad input accepted, or a draw before the check", SEED, bad)
    nothing = call("randint", low=3, high=3, size=0), call("choice", population=[], size=0)
    yield run("nothing-drawn", 9, "checking a range from which nothing is drawn", SEED, *nothing)
    near = call("choice", population=2, p=[0.5, 0.5 + 1e-8])
    yield run("p-sum-near-1", 9, "a sum that must be exact", SEED, near)


def files() -> Files:
    groups = (seeds, floats, integers, normals, shuffles, choices, copies, refusals)
    return {f"numpy-legacy/{group.__name__}": list(group()) for group in groups}
