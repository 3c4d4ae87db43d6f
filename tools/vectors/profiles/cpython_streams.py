"""The `cpython` profile, recorded from the standard library."""

import math
from collections.abc import Iterator
from dataclasses import replace

from cases import Case, Files
from streams.calls import Fields, call, refused
from streams.cpython_peer import CPythonPeer, state_before

run = CPythonPeer.case
SEED: Fields = {"seed": 42}
LETTERS = list("abcdefg")


def seeds() -> Iterator[Case]:
    draws = call("raw", times=3)
    integers = {"zero": 0, "42": 42, "negative": -42, "one-word-max": 2**32 - 1, "two-words": 2**32 + 42}
    for name, seed in {**integers, "past-safe": 2**53 + 1, "long-negative": -(3**100)}.items():
        yield run(name, "cpython-1", "a seed cut to 32 bits, or C++'s seeding", {"seed": seed}, draws)
    yield run("long-run", "cpython-1", "a wrong word late in the state", SEED, call("raw", times=2000, digest=True))
    texts = {"empty": "", "digits": "42", "iteration": "191216760:3", "unicode": "é漢😀", "leading-nul": "\0\0\0\0\0a"}
    for name, text in {**texts, "longer-than-state": "seed " * 600}.items():
        yield run(f"text-{name}", "cpython-2", "the hash alone, UTF-16, or leading zeros kept", {"text": text}, draws)
    lone = CPythonPeer.refused_start(
        "text-surrogate", "cpython-2", "U+FFFD put in", {"text": "a\ud800"}, "invalid-text"
    )
    yield replace(lone, needs="lone-surrogate")


def numbers() -> Iterator[Case]:
    yield run("random", "cpython-3", "the wrong bits of the two words", SEED, call("random", times=5))
    for name, (a, b) in {"signed": (-1.0, 1.0), "inexact": (0.1, 1e9 / 3), "reversed": (5.0, -0.3)}.items():
        yield run(f"uniform-{name}", "cpython-3", "another formula", SEED, call("uniform", a=a, b=b, times=8))
    for k in (0, 1, 31, 32, 33, 53, 54, 64, 65, 200):
        draws = [call("getrandbits", k=k, times=3, big=big) for big in (False, True)]
        yield run(f"bits-{k}", "cpython-4", "the low bits kept, or the words reversed", SEED, *draws)
    for stop in (1, 10, 16, 2**31 + 1, 2**32 - 1, 2**32, 2**52 + 1, 2**53 - 1, 2**64, 10**30):
        draws = [call("randrange", start=stop, times=6, big=big) for big in (False, True)]
        yield run(f"below-{stop}", "cpython-5", "a modulo, or the bit length of n - 1", SEED, *draws)
    safe = 2**53 - 1
    stepped = {
        "up": (3, 20, 4),
        "exact": (0, 20, 5),
        "down": (10, -11, -3),
        "wide": (-safe, safe, 1),
        "big": (0, 10**25, 7),
    }
    for name, (start, stop, step) in stepped.items():
        draw = call("randrange", start=start, stop=stop, step=step, times=10)
        yield run(f"range-{name}", "cpython-5", "a count of steps that is off by one", SEED, draw)
    for name, (a, b) in {"die": (1, 6), "point": (4, 4), "safe": (0, safe), "big": (-(2**70), 2**70)}.items():
        yield run(f"randint-{name}", "cpython-5", "the upper bound left out", SEED, call("randint", a=a, b=b, times=10))


def sequences() -> Iterator[Case]:
    picks = call("choice", population=LETTERS, times=8), call("choice", population=1), call("choice", population=2**40)
    yield run("choice", "cpython-6", "a pick scaled from a float", SEED, *picks)
    for count in (0, 1, 2, 17, 3000):
        shuffle = call("shuffle", population=count, digest=count > 17)
        yield run(f"shuffle-{count}", "cpython-6", "a shuffle from the front", SEED, shuffle)
    yield run("shuffle-items", "cpython-6", "positions in place of items", SEED, call("shuffle", population=LETTERS))

    plain = [call("choices", population=LETTERS, k=k) for k in (0, 8)]
    yield run("choices", "cpython-7", "the method of choice", SEED, *plain, call("choices", population=1000))
    weighted = call("choices", population=LETTERS, weights=[1.0, 0.0, 4.5, 0.5, 2.0, 0.1, 0.0], k=20)
    yield run("weights", "cpython-7", "weights taken to add up to 1", SEED, weighted)
    totals = call("choices", population=4, cum_weights=[1.0, 1.0, 3.0, 7.0], k=20)
    yield run("cum-weights", "cpython-7", "totals added up again", SEED, totals)
    tie = call("choices", population=3, weights=[0.0, 0.0, 1.0])
    yield run("tie", "cpython-7", "an item of weight 0 picked", state_before(0, 0), tie)
    tiny = call("choices", population=2, weights=[0.0, 5e-324])
    yield run("past-last", "cpython-7", "a position past the end", state_before(2**32 - 1, 2**32 - 1), tiny)

    for count, k in [
        (0, 0),
        (7, 7),
        (21, 5),
        (22, 5),
        (85, 6),
        (86, 6),
        (86, 21),
        (86, 22),
        (277, 22),
        (278, 22),
        (2**40, 3),
    ]:
        sample = call("sample", population=count, k=k, times=3)
        yield run(f"sample-{k}-of-{count}", "cpython-8", "one method for every size", SEED, sample)
    yield run("sample-items", "cpython-8", "positions in place of items", SEED, call("sample", population=LETTERS, k=3))


def copies() -> Iterator[Case]:
    for way in ("clone", "restore"):
        for drawn in (0, 1, 623, 624):
            calls = call("raw", times=drawn, digest=True), call(way), call("raw", times=700, digest=True)
            yield run(f"{way}-after-{drawn}", "cpython-9", "a lost index, or shared words", SEED, *calls)
    yield run("position", "cpython-9", "another layout of the state", SEED, call("random"), call("state"))


def refusals() -> Iterator[Case]:
    calls = {
        "below-zero": refused("invalid-range", "randrange", start=0),
        "empty": refused("invalid-range", "randrange", start=3, stop=3),
        "wrong-way": refused("invalid-range", "randrange", start=0, stop=5, step=-2),
        "step-zero": refused("invalid-range", "randrange", start=0, stop=5, step=0),
        "randint-reversed": refused("invalid-range", "randint", a=2, b=1),
        "choice-no-items": refused("invalid-items", "choice", population=[]),
        "negative-bits": refused("invalid-size", "getrandbits", k=-1),
        "sample-negative": refused("invalid-size", "sample", population=3, k=-1),
        "sample-too-many": refused("invalid-size", "sample", population=3, k=4),
        "weights-length": refused("invalid-weights", "choices", population=3, weights=[1.0]),
        "weights-zero": refused("invalid-weights", "choices", population=2, weights=[0.0, 0.0]),
        "weights-nan": refused("invalid-weights", "choices", population=2, weights=[1.0, math.nan]),
        "weights-overflow": refused("invalid-weights", "choices", population=2, weights=[1e308, 1e308]),
        "weights-twice": refused("invalid-weights", "choices", population=1, weights=[1.0], cum_weights=[1.0]),
    }
    for name, bad in calls.items():
        yield run(name, "cpython-10", "bad input accepted, or a draw before the check", SEED, bad)


def files() -> Files:
    return {f"cpython/{group.__name__}": list(group()) for group in (seeds, numbers, sequences, copies, refusals)}
