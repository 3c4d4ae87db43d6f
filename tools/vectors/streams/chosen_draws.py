"""Positions of the engines whose next draws are chosen, so that a case can stand exactly on a boundary."""

from collections.abc import Iterator

from cases import Case

from . import numpy_peer
from .calls import Fields, Peer, call
from .cpython_peer import state_before

MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645


def pcg64_before(first: int, second: int = 0x9E3779B97F4A7C15, *, earlier: int = 0, variant: int = 0) -> Fields:
    """A position that gives the two raw outputs, after `earlier` others that differ with the `variant`.

    A state whose top six bits are 0 gives the XOR of its halves. Some increment leads from any state to any other, and
    the second state's high half is chosen to make that increment odd.
    """
    start = variant << 64 | first ^ variant
    incs = (((high << 64 | second ^ high) - start * MULTIPLIER) % 2**128 for high in (0, 1))
    return numpy_peer.state_before(start, next(inc for inc in incs if inc % 2), earlier)


def numerator_of(fraction: float) -> int:
    if not 0 <= fraction < 1 or (fraction * 2**53) % 1:
        raise AssertionError(f"random() never gives {fraction}")
    return int(fraction * 2**53)


def pcg64_output(fraction: float) -> int:
    """A raw output from which NumPy's `random()` makes this value."""
    return numerator_of(fraction) << 11


def twister_before(fraction: float) -> Fields:
    """A position from which CPython's `random()` gives this value."""
    high, low = divmod(numerator_of(fraction), 2**26)
    return state_before(high << 5, low << 6)


def twister_positions(peer: type[Peer], rule: str) -> Iterator[Case]:
    """The ends of the index, which `cpython` and `mt19937` share."""
    hunts = "words that are renewed too early or too late, or an index of 0 taken as 624"
    for index in (0, 623, 624):
        start: Fields = {"state": {"words": [2**32 - 1, 2**31, *range(622)], "index": index}}
        yield peer.case(f"from-index-{index}", rule, hunts, start, call("restore"), call("clone"), call("raw", times=3))
    yield peer.case(
        "position-at-the-end", rule, hunts, {"seed": 42}, call("raw", times=624, digest=True), call("state")
    )
