"""The boundaries of the `cpython` profile, recorded from the standard library."""

import math
import sys
from collections.abc import Iterator
from dataclasses import replace

from boundaries import UNTIDY, below
from cases import Case, Files
from float_orders import (
    OTHER_UNIFORMS,
    Picker,
    binary32,
    by_dividing,
    by_scaling,
    by_subtracting,
    exact_totals,
    kahan_totals,
    normalised,
    plain_totals,
    telling_pick,
    telling_uniform,
)
from streams.calls import Fields, call, refused
from streams.chosen_draws import twister_before, twister_positions
from streams.cpython_peer import CPythonPeer, state_before

from profiles.cpython_streams import SEED

run = CPythonPeer.case
LAST_DRAW = below(1.0)

OTHER_PICKS: dict[str, Picker] = {
    "divided-totals": lambda weights, draw: by_dividing(plain_totals(weights), draw),
    "divided-first": lambda weights, draw: by_scaling(plain_totals(normalised(weights)), draw),
    "kahan-totals": lambda weights, draw: by_scaling(kahan_totals(weights), draw),
    "exact-totals": lambda weights, draw: by_scaling(exact_totals(weights), draw),
    "compensated-last-total": lambda weights, draw: by_scaling(plain_totals(weights), draw, math.fsum(weights)),
    "subtracted": by_subtracting,
    "binary32": lambda weights, draw: by_scaling(plain_totals(list(map(binary32, weights))), draw),
}


def seeds() -> Iterator[Case]:
    for bits in (31, 32, 63, 64, 96, 127, 128):
        for name, seed in {"minus-1": 2**bits - 1, "exact": 2**bits, "negative": -(2**bits)}.items():
            hunts = "a key with a word too many, or an absolute value that overflows"
            yield run(f"two-to-{bits}-{name}", "cpython-1", hunts, {"seed": seed})
    for name, text in UNTIDY.items():
        yield run(f"text-{name}", "cpython-2", "text that is tidied, or read with a sign", {"text": text})
    for length in (111, 112, 128):
        yield run(f"text-of-{length}-bytes", "cpython-2", "wrong SHA-512 padding", {"text": "x" * length})
    for words in (623, 624, 625):
        start: Fields = {"text": "\xe9" * (2 * words - 32)}
        hunts = "a wrong count of rounds, or a word for the sign"
        yield run(f"key-of-{words}-words", "cpython-1", hunts, start, call("raw", times=624, digest=True))
    lone = CPythonPeer.refused_start("text-low-surrogate", "cpython-2", "no check", {"text": "\udfff"}, "invalid-text")
    yield replace(lone, needs="lone-surrogate")


def floats() -> Iterator[Case]:
    for name, words in {"least": (31, 63), "one-step": (0, 64), "greatest": (2**32 - 1, 2**32 - 1)}.items():
        yield run(f"random-{name}", "cpython-3", "rounding in place of a shift", state_before(*words), call("random"))
    for name, formula in OTHER_UNIFORMS.items():
        start, draw = twister_before(telling_uniform(formula, -0.7, 1.9)), call("uniform", a=-0.7, b=1.9)
        yield run(f"uniform-{name}", "cpython-3", "another order of operations", start, draw)
    for name, (a, b) in {"rounds-to-b": (1.0, 2.0), "point": (2.5, 2.5), "subnormal": (1e-310, 0.0)}.items():
        hunts = "a value kept below b, no draw for a point, or a width scaled before the draw"
        yield run(f"uniform-{name}", "cpython-3", hunts, twister_before(LAST_DRAW), call("uniform", a=a, b=b))


def outputs_for(value: int, bits: int) -> list[int]:
    """The raw outputs from which `getrandbits(bits)` makes this value."""
    return [(value >> done & 2**32 - 1) << max(0, done + 32 - bits) for done in range(0, bits, 32)]


def integers() -> Iterator[Case]:
    for k in (8, 16, 63, 96, 97, 128, 129, 257):
        yield run(f"bits-{k}", "cpython-4", "a narrow or a signed result", SEED, call("getrandbits", k=k, times=4))
    for stop in (1, 6, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**49 - 1, 2**53 + 1, 2**63 - 1, 2**63, 2**64 - 1, 2**128):
        bits = stop.bit_length()
        start = state_before(*outputs_for(stop, bits), *outputs_for(2**bits - 1, bits), *outputs_for(stop - 1, bits))
        hunts = "accepting n itself, a signed or rounded comparison, or a bit length from a logarithm"
        yield run(f"at-bound-{stop}", "cpython-5", hunts, start, call("randrange", start=stop))
    ranges = {
        "up-to-0": (-5, 0, 1),
        "down-to-0": (5, 0, -1),
        "down-exactly": (20, 0, -5),
        "step-past-stop": (3, 4, 10),
        "step-past-stop-down": (3, 2, -10),
        "one-more-step": (0, 21, 5),
        "one-more-step-down": (0, -21, -5),
        "across-int32": (-(2**31), 2**31 - 1, 3),
        "across-int64": (-(2**63), 2**63 - 1, 3),
        "smallest-step": (2**63 - 1, -(2**63), -(2**63)),
        "count-past-binary64": (0, 3 * 2**60 + 1, 2**60),
    }
    for name, (begin, stop, step) in ranges.items():
        hunts = "a count of steps that overflows, is rounded or is taken in floats"
        draw = call("randrange", start=begin, stop=stop, step=step, times=12)
        yield run(f"range-{name}", "cpython-5", hunts, SEED, draw)
    for bits in (31, 32, 63, 64):
        calls = [call("randint", a=a, b=2**bits - 1, times=4) for a in (0, 2**bits - 3, -(2**bits))]
        yield run(f"randint-to-{bits}-bits", "cpython-5", "a b + 1 that overflows", SEED, *calls)
    yield run("stop-0", "cpython-5", "a stop of 0 taken as absent", SEED, call("randrange", start=-9, stop=0, times=4))


def choices() -> Iterator[Case]:
    for size in (2**31 - 1, 2**31, 2**32, 2**32 + 1, 2**53 - 1):
        calls = [call("choices", population=size, k=6), call("choice", population=size, times=3)]
        calls.append(call("sample", population=size, k=3))
        yield run(f"population-of-{size}", "cpython-7", "a count or a position in a narrow type", SEED, *calls)
    start, pick = twister_before(2 / 3), call("choices", population=3)
    yield run("product-rounds-up", "cpython-7", "an exact product in integers", start, pick)
    start, pick = twister_before(LAST_DRAW), call("choices", population=2**24 + 1)
    yield run("last-position", "cpython-7", "a product in binary32, or rounded to the nearest", start, pick)
    for name, mistaken in OTHER_PICKS.items():
        weights, draw = telling_pick(lambda weights, draw: by_scaling(plain_totals(weights), draw), mistaken, 7.3)
        pick = call("choices", population=len(weights), weights=weights)
        yield run(f"totals-{name}", "cpython-7", "another order of operations", twister_before(draw), pick)
    totals = plain_totals([0.1, 0.7, 0.2, 0.9, 2.3])
    picks = {
        "at-total": ([1.0, 1.0, 2.0], 0.5),
        "under-total": ([1.0, 1.0, 2.0], 0.5 - 2**-53),
        "at-equal-totals": ([1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 3.0], 0.25),
        "zeros-last": ([0.1] * 10 + [0.0, 0.0], LAST_DRAW),
        "past-last-onto-a-zero": ([5e-324, 0.0], LAST_DRAW),
        "minus-zero": ([-0.0, 1.0], 0.0),
        "only-item": ([3.0], 0.5),
        "finite-only-if-plain": ([sys.float_info.max, 2.0**969, 2.0**969], 0.5),
    }
    for name, (weights, draw) in picks.items():
        hunts = "a search that stops at any equal total, a short cut, or a compensated total"
        for field, given in {"weights": weights, "cum_weights": plain_totals(weights)}.items():
            pick = replace(call("choices"), arguments={"population": len(weights), field: given})
            yield run(f"{name}-{field}", "cpython-7", hunts, twister_before(draw), pick)
    calls = [call("choices", population=0, k=0), call("choices", population=5, cum_weights=totals, k=0)]
    yield run("none", "cpython-7", "a k of 0 taken as absent, or refused for no items", SEED, *calls)


def samples() -> Iterator[Case]:
    for size, k in [(1, 1), (100, 0), (21, 1), (85, 21), (277, 85), (278, 85), (1045, 86), (1046, 86), (4117, 342)]:
        draw = call("sample", population=size, k=k, times=3, digest=k > 1)
        yield run(f"sample-{k}-of-{size}", "cpython-8", "a limit that is off by one, or by a power", SEED, draw)
    start = state_before(*(value << 27 for value in (3, 3, 22, 3, 4)))
    yield run("taken-twice", "cpython-8", "a single retry", start, call("sample", population=22, k=2))
    for name, items in {"repeated": list("ab" * 15), "untidy": list(UNTIDY.values()), "numeral": ["5"]}.items():
        calls = call("sample", population=items, k=min(5, len(items))), call("shuffle", population=items)
        yield run(f"items-{name}", "cpython-8", "items that are compared, or read as a count", SEED, *calls)
    for size in (256, 257):
        yield run(
            f"shuffle-{size}", "cpython-6", "a narrow position", SEED, call("shuffle", population=size, digest=True)
        )


def refusals() -> Iterator[Case]:
    ranges = {"up": (0, 0, 2), "down": (0, 0, -2), "barely-wrong-way": (5, 4, 3), "barely-wrong-way-down": (4, 5, -3)}
    bad = {
        f"empty-{name}": refused("invalid-range", "randrange", start=start, stop=stop, step=step)
        for name, (start, stop, step) in ranges.items()
    }
    bad |= {
        "lone-negative": refused("invalid-range", "randrange", start=-1),
        "stop-0-below-start": refused("invalid-range", "randrange", start=5, stop=0),
        "reversed-widely": refused("invalid-range", "randint", a=2**63 - 1, b=-(2**63)),
        "k-wraps-to-1": refused("invalid-size", "sample", population=3, k=2**32 + 1),
        "weights-too-long": refused("invalid-weights", "choices", population=1, weights=[1.0, 1.0]),
        "weights-empty": refused("invalid-weights", "choices", population=2, weights=[]),
        "weights-infinite": refused("invalid-weights", "choices", population=2, weights=[math.inf, 1.0]),
        "weights-negative-total": refused("invalid-weights", "choices", population=1, weights=[-5e-324]),
        "weights-without-draws": refused("invalid-weights", "choices", population=1, weights=[0.0], k=0),
        "totals-length": refused("invalid-weights", "choices", population=3, cum_weights=[1.0, 2.0]),
        "totals-zero": refused("invalid-weights", "choices", population=2, cum_weights=[0.0, 0.0]),
        "totals-infinite": refused("invalid-weights", "choices", population=2, cum_weights=[1.0, math.inf]),
        "totals-nan": refused("invalid-weights", "choices", population=2, cum_weights=[1.0, math.nan]),
    }
    for name, step in bad.items():
        yield run(name, "cpython-10", "a check with a gap, or one that is skipped on some path", SEED, step)


def files() -> Files:
    cases = [case for group in (seeds, floats, integers, choices, samples, refusals) for case in group()]
    return {"cpython/boundaries": [*cases, *twister_positions(CPythonPeer, "cpython-9")]}
