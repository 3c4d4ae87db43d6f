"""The `numpy` profile's samplers, recorded from NumPy."""

import json
import math
from collections.abc import Iterator
from pathlib import Path

from cases import Case, Files
from streams.calls import Call, Fields, call, refused
from streams.choices import REFUSED_CHOICES, P
from streams.numpy_peer import NumpyPeer, state_before

run = NumpyPeer.case
SEED: Fields = {"seed": 42}
STATE = call("state")
LETTERS = list("abcdefg")


def floats() -> Iterator[Case]:
    yield run("random", "numpy-9", "the wrong 53 bits", SEED, call("random", times=4), call("random", size=3))
    for name, output in {"least": 2**11 - 1, "greatest": 2**64 - 1}.items():
        yield run(name, "numpy-9", "rounding in place of a shift", state_before(output), call("random"))
    for size in (0, 1, 127, 128, 129, 5000):
        fill = call("fill_random", size=size, digest=size > 1)
        yield run(f"fill-{size}", "numpy-9", "a fill that draws past its end", SEED, fill)
    for name, (low, high) in {"signed": (-1.0, 1.0), "inexact": (0.1, 1e9 / 3), "point": (2.5, 2.5)}.items():
        draws = call("uniform", low=low, high=high, size=8), call("uniform", low=low, high=high)
        yield run(f"uniform-{name}", "numpy-9", "another formula, or a fused multiply-add", SEED, *draws)
    yield run("uniform-defaults", "numpy-9", "other default bounds", SEED, call("uniform"), call("uniform", low=0.5))


def integers() -> Iterator[Case]:
    ranges = {
        "digits": (0, 10),
        "negative": (-7, -2),
        "one-value": (5, 6),
        "half-rejected-32": (0, 2**31 + 1),
        "below-word": (0, 2**32 - 1),
        "whole-word": (-5, 2**32 - 5),
        "past-word": (0, 2**32 + 1),
        "all-safe": (-(2**53) + 1, 2**53 - 1),
        "high-and-narrow": (2**62, 2**62 + 10),
        "half-rejected-64": (-(2**62), 2**62 + 1),
        "whole-int64": (-(2**63), 2**63),
    }
    for name, (low, high) in ranges.items():
        draws = [call("integers", low=low, high=high, times=7, big=big) for big in (False, True)]
        many = call("integers", low=low, high=high, size=7)
        closed = call("integers", low=low, high=high - 1, endpoint=True, size=4)
        yield run(name, "numpy-10", "a modulo, no rejection, or the wrong width", SEED, *draws, many, closed, STATE)
    alone = call("integers", low=6, times=3), call("integers", low=6, size=3, endpoint=True, big=True)
    yield run("one-bound", "numpy-10", "one bound taken as the lower", SEED, *alone)
    for width in (32, 64):
        count = 2 ** (width - 1) + 1
        for name, remainder in {"at": 2**width % count, "below": 2**width % count - 1}.items():
            start = state_before(remainder * pow(count, -1, 2**width) % 2**width)
            draw = call("integers", low=-count // 2, high=-count // 2 + count)
            yield run(f"{name}-threshold-{width}", "numpy-10", "a threshold that is off by one", start, draw, STATE)


def normals() -> Iterator[Case]:
    yield run("standard", "numpy-11", "other bits for the layer or sign", SEED, call("normal", times=6))
    scaled = call("normal", loc=0.1, scale=2.7, size=8), call("normal", loc=5.0), call("normal", loc=3.0, scale=0.0)
    yield run("scaled", "numpy-11", "a fused multiply-add, or no draw at scale 0", SEED, *scaled)
    yield run("long", "numpy-11", "a wrong table entry or wedge", {"seed": 7}, call("normal", size=20000, digest=True))
    for size in (0, 1, 127, 128, 129, 20000):
        fill = call("fill_normal", size=size, digest=size > 1)
        yield run(f"fill-{size}", "numpy-11", "a fill that differs from single draws", SEED, fill)

    limits = json.loads((Path(__file__).parents[3] / "spec/tables/ziggurat.json").read_text())["limits"]
    edges = {
        "negative-zero": ("numpy-11", "-0 for 0", 0x105),
        "inside-limit": ("numpy-11", "a limit that is off by one", (limits[9] - 1) << 9 | 9),
        "at-limit": ("numpy-11", "a limit that is off by one", limits[9] << 9 | 9),
        "top-layer": ("numpy-11", "the top layer taken without a test", 2**60 | 1),
        "wedge-rejected": ("numpy-11", "a wedge that is always accepted", (2**52 - 1) << 9 | 200),
        "tail-positive": ("numpy-12", "the tail's sign taken from the usual bit", (2**52 - 512) << 9 | 0x100),
        "tail-negative": ("numpy-12", "the tail's sign taken from the usual bit", (2**52 - 256) << 9),
    }
    for name, (rule, hunts, output) in edges.items():
        yield run(name, rule, hunts, state_before(output), call("normal"))
        yield run(f"fill-{name}", rule, hunts, state_before(output), call("fill_normal", size=256, digest=True))


def shuffles() -> Iterator[Case]:
    for count in (0, 1, 2, 5, 17, 3000):
        calls = [call(name, population=count, digest=count > 17) for name in ("shuffle", "permutation")]
        yield run(f"count-{count}", "numpy-13", "a shuffle from the front, or Lemire's method", SEED, *calls, STATE)
    calls = [call(name, population=LETTERS) for name in ("shuffle", "permutation")]
    yield run("items", "numpy-13", "positions in place of items", SEED, *calls)


def distinct(population: object, **options: object) -> Call:
    size = options.get("size")
    return Call(
        "choice", {"population": population, "replace": False, **options}, digest=isinstance(size, int) and size > 20
    )


def choices() -> Iterator[Case]:
    plain = call("choice", population=LETTERS, times=5), call("choice", population=2**40, size=3)
    yield run("plain", "numpy-14", "a pick scaled from a float", SEED, *plain)
    yield run("nothing", "numpy-14", "a size of 0 taken as absent", SEED, call("choice", population=0, size=0))
    yield run("one-item", "numpy-14", "a draw for a single item", SEED, call("choice", population=["a"]), STATE)
    weighted = call("choice", population=LETTERS, p=P, size=20), call("choice", population=7, p=P)
    yield run("weighted", "numpy-14", "weights ignored", SEED, *weighted)
    tie = call("choice", population=3, p=[0.0, 0.0, 1.0])
    yield run("tie", "numpy-14", "an item of probability 0 picked", state_before(0), tie)
    short = call("choice", population=2, p=[0.5, 0.5 - 1e-8])
    yield run("sum-near-1", "numpy-14", "totals not divided by the last", state_before(2**63), short)

    for count, size in [(1, 1), (7, 0), (7, 3), (7, 7), (2**32 + 2, 5), (2**53 - 1, 3)]:
        calls = distinct(count, size=size), distinct(count, size=size, shuffle=False)
        yield run(f"floyd-{size}-of-{count}", "numpy-15", "a prefix of a permutation", SEED, *calls, STATE)
    yield run("distinct-single", "numpy-15", "a list for one pick", SEED, distinct(LETTERS), distinct(LETTERS, size=1))
    for count, size in [(10000, 600), (10001, 200), (10001, 201), (10001, 500), (10001, 501), (10001, 10001)]:
        calls = distinct(count, size=size), distinct(count, size=size, shuffle=False)
        yield run(f"threshold-{size}-of-{count}", "numpy-15", "one method for every size", SEED, *calls, STATE)

    for size in (1, 3, 5):
        draws = [distinct(LETTERS, size=size, p=P)] * 4
        yield run(f"weighted-{size}-distinct", "numpy-16", "new totals after every pick", SEED, *draws)
    halving = [2.0 ** -min(rank, 59) for rank in range(1, 61)]
    yield run("weighted-many-rounds", "numpy-16", "kept items left in", SEED, distinct(60, size=50, p=halving))


def refusals() -> Iterator[Case]:
    calls = {
        "empty": refused("invalid-range", "integers", low=3, high=3),
        "empty-closed": refused("invalid-range", "integers", low=3, high=2, endpoint=True),
        "below-zero": refused("invalid-range", "integers", low=0),
        "above-int64": refused("invalid-range", "integers", low=0, high=2**63, endpoint=True),
        "below-int64": refused("invalid-range", "integers", low=-(2**63) - 1, high=0),
        "uniform-reversed": refused("invalid-range", "uniform", low=1.0, high=0.0),
        "uniform-nan": refused("invalid-range", "uniform", low=0.0, high=math.nan),
        "uniform-overflow": refused("invalid-range", "uniform", low=-1e308, high=1e308),
        "negative-scale": refused("invalid-range", "normal", loc=0.0, scale=-1.0),
        **REFUSED_CHOICES,
    }
    for name, bad in calls.items():
        yield run(name, "numpy-17", "bad input accepted, or a draw before the check", SEED, bad)
    nothing = {
        "none-from-empty": call("integers", low=3, high=3, size=0),
        "none-from-above-int64": call("integers", low=0, high=2**70, size=0),
        "none-from-no-items": call("choice", population=[], size=0),
    }
    for name, allowed in nothing.items():
        yield run(name, "numpy-17", "checking a range from which nothing is drawn", SEED, allowed)


def files() -> Files:
    return {
        f"numpy/{group.__name__}": list(group()) for group in (floats, integers, normals, shuffles, choices, refusals)
    }
