"""The boundaries of the `numpy` profile's floats, normal values, shuffles and choices, recorded from NumPy."""

import json
import math
import sys
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from random import Random
from typing import cast

from boundaries import UNTIDY, above, below, first
from cases import Case, Files
from float_orders import (
    OTHER_UNIFORMS,
    Picker,
    binary32,
    by_dividing,
    by_scaling,
    by_subtracting,
    exact_totals,
    first_above,
    kahan_totals,
    normalised,
    plain_totals,
    telling_pick,
    telling_uniform,
)
from streams.calls import Call, Fields, call, refused
from streams.choices import P
from streams.chosen_draws import pcg64_before, pcg64_output
from streams.numpy_peer import NumpyPeer

from profiles.numpy_samplers import LETTERS, SEED, STATE, distinct

run = NumpyPeer.case
ZIGGURAT = json.loads((Path(__file__).parents[3] / "spec/tables/ziggurat.json").read_text())
BACK = call("advance", steps=-1)
LAST_DRAW = below(1.0)
TOLERANCE = 2.0**-26

OTHER_PICKS: dict[str, Picker] = {
    "reciprocal": lambda p, draw: first_above([each * (1 / plain_totals(p)[-1]) for each in plain_totals(p)], draw),
    "divided-first": lambda p, draw: first_above(plain_totals(normalised(p)), draw),
    "kahan-totals": lambda p, draw: by_dividing(kahan_totals(p), draw),
    "exact-totals": lambda p, draw: by_dividing(exact_totals(p), draw),
    "kahan-divisor": lambda p, draw: by_dividing(plain_totals(p), draw, kahan_totals(p)[-1]),
    "subtracted": by_subtracting,
    "binary32": lambda p, draw: by_dividing(plain_totals(list(map(binary32, p))), draw),
}

OTHER_SUMS: dict[str, Callable[[list[float]], float]] = {
    "plain": lambda p: plain_totals(p)[-1],
    "exact": math.fsum,
    "reversed": lambda p: kahan_totals(p[::-1])[-1],
}


def floats() -> Iterator[Case]:
    for name, output in {"zero": 0, "one-step": 2**11, "below-half": 2**63 - 1, "half": 2**63}.items():
        calls = call("random"), BACK, call("fill_random", size=1)
        yield run(f"random-{name}", "numpy-9", "a signed shift, or 52 bits", pcg64_before(output), *calls)
    for name, formula in OTHER_UNIFORMS.items():
        start = pcg64_before(pcg64_output(telling_uniform(formula, -0.7, 1.9)))
        calls = call("uniform", low=-0.7, high=1.9), BACK, call("uniform", low=-0.7, high=1.9, size=1)
        yield run(f"uniform-{name}", "numpy-9", "another order of operations", start, *calls)
    bounds = {
        "rounds-to-high": (1.0, 2.0),
        "up-to-0": (-3.0, 0.0),
        "one-step-wide": (1.0, above(1.0)),
        "subnormal": (0.0, 1e-310),
        "widest": (-sys.float_info.max / 2, sys.float_info.max / 2),
    }
    for name, (low, high) in bounds.items():
        hunts = "a value kept below high, a bound of 0 as absent, or a width scaled before the draw"
        draw = call("uniform", low=low, high=high, size=4)
        yield run(f"uniform-{name}", "numpy-9", hunts, pcg64_before(2**64 - 1, 0), draw)
    for size in (0, 1):
        calls = call("random", size=size), call("uniform", low=1.0, high=2.0, size=size), call("normal", size=size)
        yield run(f"size-{size}", "numpy-9", "a size taken as absent", SEED, *calls, call("integers", low=9, size=size))
    bad = {
        "barely-reversed": refused("invalid-range", "uniform", low=5e-324, high=0.0),
        "lone-bound-above-1": refused("invalid-range", "uniform", low=2.0),
        "infinite": refused("invalid-range", "uniform", low=0.0, high=math.inf),
        "both-infinite": refused("invalid-range", "uniform", low=math.inf, high=math.inf),
        "reversed-without-draws": refused("invalid-range", "uniform", low=1.0, high=0.0, size=0),
        "barely-negative-scale": refused("invalid-range", "normal", loc=0.0, scale=-5e-324),
        "negative-scale-without-draws": refused("invalid-range", "normal", loc=0.0, scale=-1.0, size=0),
    }
    for name, step in bad.items():
        yield run(name, "numpy-17", "a check with a tolerance, or one that is made for each draw", SEED, step)


def normal_from(name: str, rule: str, hunts: str, start: Fields) -> Iterator[Case]:
    yield run(name, rule, hunts, start, call("normal"))
    yield run(f"fill-{name}", rule, hunts, start, call("fill_normal", size=256, digest=True))


def table(name: str) -> list[float]:
    return cast(list[float], ZIGGURAT[name])


def normals() -> Iterator[Case]:
    limits, widths, heights = ZIGGURAT["limits"], table("widths"), table("heights")
    for layer in (0, 2, 127, 128, 255):
        for name, magnitude in {"inside": limits[layer] - 1, "at": limits[layer]}.items():
            hunts = "a limit that is off by one or rounded, or a layer in a signed byte"
            start = pcg64_before(7 << 61 | magnitude << 9 | 0x100 | layer)
            yield from normal_from(f"{name}-limit-{layer}", "numpy-11", hunts, start)
    # The sides differ by thousands of units in the last place, so every host's `exp` decides alike.
    for layer in (1, 100, 255):
        magnitude = (limits[layer] + 2**52) // 2
        x = magnitude * widths[layer]
        level = (math.exp(-0.5 * x * x) - heights[layer]) / (heights[layer - 1] - heights[layer])
        for name, margin in {"under": -1e-10, "over": 1e-10}.items():
            start = pcg64_before(magnitude << 9 | layer, int((level + margin) * 2**53) << 11)
            yield from normal_from(f"{name}-curve-{layer}", "numpy-11", "heights or an exp in binary32", start)
    # Every host gives exactly 1 for exp(0), and the left side rounds to 1.
    yield from normal_from("on-curve", "numpy-11", "accepting equal sides", pcg64_before(1, 2**64 - 1))

    draw = 0.96875
    level = -math.expm1(-((0.2736612373297583 * math.log1p(-draw)) ** 2) / 2)
    pairs = {
        "accepted": (pcg64_output(draw), int((level + 1e-11) * 2**53) << 11),
        "rejected": (pcg64_output(draw), int((level - 1e-11) * 2**53) << 11),
        "equal-sides": (0, 0),
        "farthest": (pcg64_output(1 - 2**-40), 2**64 - 1),
    }
    for name, pair in pairs.items():
        starts = (pcg64_before(*pair, earlier=1, variant=variant) for variant in count())
        hunts = "a tail that rejects nothing, starts the whole draw again, or is tested in binary32"
        yield from normal_from(f"tail-{name}", "numpy-12", hunts, first(starts, enters_tail))

    scaled = call("normal", loc=-0.3, scale=1.7, times=40, digest=True), call("normal", scale=0.1, size=40, digest=True)
    yield run("scaled", "numpy-11", "a fused multiply-add, or a width scaled first", SEED, *scaled)
    yield run("scale-0", "numpy-11", "giving loc without a sum", SEED, call("normal", loc=-0.0, scale=0.0, size=6))


def enters_tail(start: Fields) -> bool:
    output = cast(int, NumpyPeer(start).perform("raw", {}))
    return output & 0xFF == 0 and bool(output >> 9 & 2**52 - 1 >= ZIGGURAT["limits"][0])


def shuffles() -> Iterator[Case]:
    for size in (3, 4, 256, 257, 258):
        calls = [call(name, population=size, digest=size > 4) for name in ("shuffle", "permutation")]
        yield run(f"shuffle-{size}", "numpy-13", "a mask that is a bit too wide or narrow", SEED, *calls, STATE)
    for name, population in {"untidy": list(UNTIDY.values()), "repeated": list("aabab"), "numeral": ["5"]}.items():
        # NumPy's own strings drop U+0000 from their ends, which is no part of the stream.
        population = [item for item in population if not item.endswith("\0")]
        calls = [call("permutation", population=population), distinct(population, size=len(population))]
        yield run(f"items-{name}", "numpy-13", "items that are compared, or read as a count", SEED, *calls)


def weighted_ways(p: list[float]) -> list[Call]:
    """One weighted pick by each path that a port may have, all from the same draw."""
    ways: list[Fields] = [{}, {"size": 1}, {"size": 1, "replace": False}]
    return [step for way in ways for step in (Call("choice", {"population": len(p), "p": p, **way}), BACK)]


def against_a_scaled_draw() -> tuple[list[float], float]:
    """With a total so near 1, scaling the draw differs from dividing the totals only where rounding nearly ties."""
    total, tie = 1 + 2**-27, 0.75 + 2**-27
    draws = [tie + steps * 2**-53 for steps in range(-3, 4)]
    candidates = (([share * total, total - share * total], draw) for share in draws for draw in draws)
    nudged = (([nudge(p[0]), p[1]], draw) for p, draw in candidates for nudge in (below, float, above))
    return first(nudged, lambda each: by_rule(*each) != by_scaling(plain_totals(each[0]), each[1]))


def by_rule(p: list[float], draw: float) -> int:
    return by_dividing(plain_totals(p), draw)


def weighted() -> Iterator[Case]:
    telling = {name: telling_pick(by_rule, mistaken, 1 + 1e-8) for name, mistaken in OTHER_PICKS.items()}
    for name, (p, draw) in (telling | {"scaled-draw": against_a_scaled_draw()}).items():
        hunts = "another order of operations for the totals"
        yield run(f"totals-{name}", "numpy-14", hunts, pcg64_before(pcg64_output(draw)), *weighted_ways(p))
    picks = {
        "at-total": ([0.25, 0.25, 0.5], 0.5),
        "under-total": ([0.25, 0.25, 0.5], 0.5 - 2**-53),
        "at-equal-totals": ([0.25, 0.0, 0.0, 0.0, 0.0, 0.0, 0.75], 0.25),
        "under-equal-totals": ([0.25, 0.0, 0.0, 0.0, 0.0, 0.0, 0.75], 0.25 - 2**-53),
        "zeros-last": ([0.1] * 10 + [0.0, 0.0], LAST_DRAW),
        "subnormal-first": ([5e-324, 1.0], 0.0),
        "minus-zero": ([-0.0, 1.0], 0.0),
    }
    for name, (p, draw) in picks.items():
        hunts = "a search that stops at any equal total, or an entry's sign taken from its bits"
        yield run(name, "numpy-14", hunts, pcg64_before(pcg64_output(draw)), *weighted_ways(p))
    yield run("only-item", "numpy-14", "no draw for one item", SEED, call("choice", population=1, p=[1.0]))
    yield run("equal-p", "numpy-14", "equal p taken as none", SEED, call("choice", population=4, p=[0.25] * 4, size=6))
    rounds = {
        "without-size": distinct(LETTERS, p=P),
        "unshuffled": distinct(LETTERS, p=P, size=4, shuffle=False),
        "none": distinct(LETTERS, p=P, size=0),
        "all": distinct(4, p=[0.1, 0.2, 0.3, 0.4], size=4),
        "subnormal": distinct(4, p=[5e-324, 1.0, 0.0, 1e-323], size=3),
    }
    for name, step in rounds.items():
        hunts = "a short cut for the last items, or totals that are updated by subtraction"
        yield run(f"weighted-distinct-{name}", "numpy-16", hunts, SEED, step, step)


def checked(name: str, hunts: str, p: list[float]) -> Case:
    """NumPy has the last word: the recorder fails if it refuses otherwise than is predicted here."""
    step = Call("choice", {"population": len(p), "p": p}, refused=None if is_near_1(p) else "invalid-weights")
    return run(name, "numpy-17", hunts, SEED, step)


def is_near_1(p: list[float], total: Callable[[list[float]], float] = lambda p: kahan_totals(p)[-1]) -> bool:
    return abs(total(p) - 1) <= TOLERANCE


def telling_sum(total: Callable[[list[float]], float], accepted: bool) -> list[float]:
    random = Random(10)
    shares = (normalised([random.random() ** 4 for _ in range(5)]) for _ in count())
    candidates = ([share * (1 + side * TOLERANCE) for share in each] for each in shares for side in (1, -1))
    return first(candidates, lambda p: is_near_1(p) == accepted != is_near_1(p, total))


def sums() -> Iterator[Case]:
    high, low = 1 + TOLERANCE, 1 - TOLERANCE
    for name, total in {"highest": high, "too-high": above(high), "lowest": low, "too-low": below(low)}.items():
        yield checked(f"sum-{name}", "another tolerance, or one that leaves its ends out", [total, 0.0])
    yield checked("sum-of-lost-halves", "a plain sum", [high, 2.0**-53, 2.0**-53])
    for name, other in OTHER_SUMS.items():
        for verdict, accepted in {"accepted": True, "refused": False}.items():
            yield checked(f"sum-{verdict}-unlike-{name}", "another sum than Kahan's", telling_sum(other, accepted))
    bad: dict[str, Fields] = {
        "too-long": {"p": [0.5, 0.5, 0.0]},
        "empty": {"p": []},
        "barely-negative": {"p": [1.0, -5e-324]},
        "infinite": {"p": [math.inf, 0.0]},
        "nan-first": {"p": [math.nan, 1.0]},
        "all-zero": {"p": [0.0, 0.0]},
        "without-draws": {"p": [0.5, 0.6], "size": 0},
        "without-replacement": {"p": [0.5, 0.6], "replace": False},
        "minus-zero-counted": {"p": [1.0, -0.0], "size": 2, "replace": False},
    }
    for name, arguments in bad.items():
        step = refused("invalid-weights", "choice", population=2, **arguments)
        yield run(f"p-{name}", "numpy-17", "a check with a gap, or one that is skipped on some path", SEED, step)


def unweighted() -> Iterator[Case]:
    for size in (2**31 - 1, 2**31 + 1, 2**32 - 1, 2**32, 2**32 + 1, 2**53 - 1):
        calls = call("choice", population=size, size=6), distinct(size, size=6), distinct(size)
        yield run(f"choice-of-{size}", "numpy-14", "a count or a position in a narrow type", SEED, *calls, STATE)
    yield run("unshuffled", "numpy-14", "shuffle heeded", SEED, call("choice", population=7, size=9, shuffle=False))
    pairs = [(0, 0), (2, 2), (50, 49), (10049, 201), (10050, 201), (10050, 202), (10019, 501), (10020, 501)]
    for total, size in [*pairs, (10020, 502), (10001, 10000)]:
        calls = distinct(total, size=size), distinct(total, size=size, shuffle=False), STATE
        yield run(f"distinct-{size}-of-{total}", "numpy-15", "a quotient that is rounded otherwise", SEED, *calls)
    bad = {
        "size-wraps-to-1": refused("invalid-size", "choice", population=3, size=2**32 + 1, replace=False),
        "size-wraps-to-0": refused("invalid-size", "choice", population=3, size=-(2**32)),
        "negative-distinct": refused("invalid-size", "choice", population=3, size=-1, replace=False),
        "count-of-0": refused("invalid-items", "choice", population=0, size=1),
    }
    for name, step in bad.items():
        yield run(name, "numpy-17", "a check after a narrowing cast, or one that is skipped on some path", SEED, step)


def very_large() -> Iterator[Case]:
    yield run("shuffle", "numpy-13", "a mask of 16 bits", SEED, call("shuffle", population=2**16 + 1, digest=True))
    yield run("distinct", "numpy-15", "positions in 16 bits", SEED, distinct(70_000, size=1401))


def files() -> Files:
    groups = (floats, normals, shuffles, weighted, sums, unweighted)
    cases = [case for group in groups for case in group()]
    return {"numpy/boundaries-of-samplers": cases, "numpy/very-large": list(very_large())}
