"""The boundaries of the `mt19937` profile, recorded from libstdc++ through g++."""

from collections.abc import Iterator
from dataclasses import replace

from cases import Case, Files
from streams.calls import Fields, call, refused
from streams.chosen_draws import twister_positions
from streams.cpython_peer import state_before
from streams.libstdcxx_peer import LibstdcxxPeer

from profiles.mt19937_streams import SEED

run = LibstdcxxPeer.case


def seeds() -> Iterator[Case]:
    for length in (256, 622, 624, 625, 1249):
        start: Fields = {"seed_seq": [7] * (length - 1) + [2**32 - 1]}
        hunts = "a wrong count of rounds, or a position that wraps only once"
        yield run(f"seed-seq-of-{length}", "mt19937-3", hunts, start, call("raw", times=624, digest=True))


def output_for(value: int, count: int) -> int:
    """A raw output that is accepted, and gives this one of `count` integers."""
    return ((value + 1) * 2**32 - 1) // count


def narrow() -> Iterator[Case]:
    for count in (3, 1001, 2**31 + 1, 3 * 2**30 + 1, 2**32 - 1):
        at, under = ((2**32 % count - less) * pow(count, -1, 2**32) % 2**32 for less in (0, 1))
        hunts = "a threshold that is off by one or compared with a sign, or a single retry"
        draw = call("uniform_int", min=0, max=count - 1)
        yield run(f"threshold-of-{count}", "mt19937-4", hunts, state_before(under, under, at, 7), draw)
    for count in (1, 2, 2**31, 2**32):
        hunts, draw = "rejecting although the count divides 2^32", call("uniform_int", min=0, max=count - 1, times=2)
        yield run(f"ends-of-{count}", "mt19937-4", hunts, state_before(0, 2**32 - 1, 7), draw)
    bounds = {
        "across-int32": (2**31 - 3, 2**31 + 3),
        "past-safe": (2**53 - 1, 2**53 + 4),
        "top": (2**63 - 5, 2**63 - 1),
        "largest": (2**63 - 1, 2**63 - 1),
        "bottom": (-(2**63), 5 - 2**63),
        "shifted-word": (-7, 2**32 - 8),
    }
    for name, (low, high) in bounds.items():
        hunts = "a sum that overflows, or a method chosen by the bounds and not by their distance"
        yield run(f"range-{name}", "mt19937-4", hunts, SEED, call("uniform_int", min=low, max=high, times=6))


def wide() -> Iterator[Case]:
    for distance in (2**32, 2**32 + 2**31, 3 * 2**32 + 5, 2**53, 2**63 - 2, 2**63, 2**64 - 2):
        high, low = divmod(distance, 2**32)
        top = output_for(high, high + 1)
        start = state_before(top, low + 1, top, 2**32 - 1, top, low, 7)
        draw = call("uniform_int", min=-(distance // 2) - 1, max=distance - distance // 2 - 1)
        hunts = "rejecting the bound itself, a signed or rounded comparison, or drawing only the low word again"
        yield run(f"at-bound-{distance}", "mt19937-5", hunts, start, draw)
    draw = call("uniform_int", min=0, max=3 * 2**32 - 1)
    yield run("high-word-rejected", "mt19937-5", "no rejection within h", state_before(0, 2**31, 5, 7), draw)
    draw = call("uniform_int", min=0, max=6841215535)
    yield run("bound-from-a-seed", "mt19937-5", "rejecting the bound itself", {"seed": 0}, draw)


def refusals() -> Iterator[Case]:
    starts: dict[str, Fields] = {
        "seed-wraps-to-0": {"seed": -(2**32)},
        "seed-wraps-in-64-bits": {"seed": 2**64 + 42},
        "seed-seq-negative": {"seed_seq": [-1, 1]},
        "seed-seq-past-the-words": {"seed_seq": [0] * 700 + [2**32]},
    }
    hunts = "a check after a subtraction or a cast that wraps"
    for name, start in starts.items():
        yield LibstdcxxPeer.refused_start(name, "mt19937-7", hunts, start, "invalid-stream-seed")
    bounds = {
        "reversed-widely": (2**63 - 1, -(2**63)),
        "reversed-past-safe": (2**53 + 1, 2**53),
        "both-above-int64": (2**63, 2**63),
        "wraps-to-10": (0, 2**64 + 10),
    }
    for name, (low, high) in bounds.items():
        yield run(name, "mt19937-7", hunts, SEED, refused("invalid-range", "uniform_int", min=low, max=high))


def files() -> Files:
    by_rule = [replace(case, source=f"the rule, with draws from {case.source}") for case in refusals()]
    positions = twister_positions(LibstdcxxPeer, "mt19937-6")
    return {"mt19937/boundaries": [*seeds(), *narrow(), *wide(), *positions, *by_rule]}
