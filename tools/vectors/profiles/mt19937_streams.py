"""The `mt19937` profile, recorded from libstdc++ through g++."""

from collections.abc import Iterator
from dataclasses import replace

from cases import Case, Files
from streams.calls import Fields, call, refused
from streams.cpython_peer import state_before
from streams.libstdcxx_peer import LibstdcxxPeer

run = LibstdcxxPeer.case
SEED: Fields = {"seed": 42}


def engine() -> Iterator[Case]:
    draws, whole_state = call("raw", times=3), call("raw", times=624, digest=True)
    ten_thousandth = call("raw", times=9999, digest=True)
    yield run("ten-thousandth", "mt19937-1", "a wrong wrap when the words are renewed", {"seed": 5489}, ten_thousandth)
    for seed in (0, 1, 42, 2**31, 2**32 - 1):
        yield run(f"seed-{seed}", "mt19937-2", "a signed shift, or CPython's seeding", {"seed": seed}, draws)
    sequences = {"empty": [], "one": [42], "first-spawn": [754, 1], "zeros": [0, 0], "high": [2**32 - 1, 2**31]}
    for name, values in {**sequences, "623": list(range(623)), "longer-than-state": list(range(700))}.items():
        start: Fields = {"seed_seq": values}
        yield run(f"seed-seq-{name}", "mt19937-3", "a wrong offset or count of rounds", start, draws, whole_state)
    for way in ("clone", "restore"):
        for drawn in (0, 1, 623, 624):
            calls = call("raw", times=drawn, digest=True), call(way), whole_state
            yield run(f"{way}-after-{drawn}", "mt19937-6", "a lost index, or shared words", SEED, *calls)
    yield run("position", "mt19937-6", "another layout of the state", SEED, call("raw"), call("state"))


def integers() -> Iterator[Case]:
    ranges = {
        "die": (1, 6),
        "negative": (-7, -2),
        "one-value": (5, 5),
        "solver-seed": (1, 2**31 - 1),
        "half-rejected": (0, 2**31),
        "whole-int": (-(2**31), 2**31 - 1),
        "high-and-narrow": (2**62, 2**62 + 9),
        "past-word": (0, 2**32),
        "two-words": (0, 2**33 - 1),
        "all-safe": (-(2**53) + 1, 2**53 - 1),
        "half-rejected-high-word": (-(2**62), 2**62),
        "whole-int64": (-(2**63), 2**63 - 1),
    }
    for name, (low, high) in ranges.items():
        draws = [call("uniform_int", min=low, max=high, times=8, big=big) for big in (False, True)]
        rule = "mt19937-4" if high - low < 2**32 else "mt19937-5"
        yield run(name, rule, "a modulo, a division as before release 11, or no rejection", SEED, *draws)
    count = 2**31 - 1
    for name, remainder in {"at": 2**32 % count, "below": 2**32 % count - 1}.items():
        start = state_before(remainder * pow(count, -1, 2**32) % 2**32, 12345, 7)
        draw = call("uniform_int", min=1, max=count)
        yield run(f"{name}-threshold", "mt19937-4", "a threshold that is off by one", start, draw)


def refusals() -> Iterator[Case]:
    starts: dict[str, Fields] = {
        "negative": {"seed": -1},
        "wide": {"seed": 2**32},
        "seed-seq": {"seed_seq": [1, 2**32]},
    }
    for name, start in starts.items():
        yield LibstdcxxPeer.refused_start(name, "mt19937-7", "a wrapped seed", start, "invalid-stream-seed")
    for name, (low, high) in {"empty": (2, 1), "above-int64": (0, 2**63), "below-int64": (-(2**63) - 1, 0)}.items():
        bad = refused("invalid-range", "uniform_int", min=low, max=high)
        yield run(name, "mt19937-7", "bad input accepted, or a draw before the check", SEED, bad)


def files() -> Files:
    return {
        "mt19937/engine": list(engine()),
        "mt19937/integers": list(integers()),
        "mt19937/refusals": [replace(case, source=f"the rule, with draws from {case.source}") for case in refusals()],
    }
