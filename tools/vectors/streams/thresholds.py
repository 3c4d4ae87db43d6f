"""Positions of PCG64 on either side of a rejection test. NumPy itself shows where the test turns."""

from collections.abc import Callable
from itertools import pairwise
from typing import cast

from .calls import Call, Fields
from .chosen_draws import pcg64_before
from .numpy_peer import NumpyPeer


def output_of(fraction: float) -> int:
    """The raw output that `random()` turns into this fraction."""
    return int(fraction * 2**53) << 11


def outputs_used(start: Fields, step: Call) -> int:
    peer, counter = NumpyPeer(start), NumpyPeer(start)
    peer.play(step)
    used = 0
    while cast(Fields, counter.perform("state", {}))["state"] != cast(Fields, peer.perform("state", {}))["state"]:
        counter.perform("raw", {})
        used += 1
    return used


def turning_point(test: Callable[[int], bool], low: int, high: int) -> int:
    at_low = test(low)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if test(middle) == at_low else (low, middle)
    return high


def either_side(step: Call, first: int, highest: float = 1 - 2**-53) -> dict[str, Fields]:
    """Two positions that begin with `first`: one whose second output the call just accepts, and one that it rejects.

    They lie a part in 2^32 from the turn, which is far for a host's rounding and near for a wrong constant.
    """

    def accepts(top_bits: int) -> bool:
        return outputs_used(pcg64_before(first, top_bits << 11), step) == 2

    # A test may turn many times, as it does at each count of a tail. There, a turn to rejection is the test's own.
    grid = [2**20, *(int(highest * 2**53) * step // 200 for step in range(1, 201))]
    turns = [(low, high) for low, high in pairwise(grid) if accepts(low) != accepts(high)]
    turn = turning_point(accepts, *next((pair for pair in turns if accepts(pair[0])), turns[0]))
    sides = {accepts(bits): bits for bits in (turn - 1 - (turn >> 32), turn + (turn >> 32))}
    return {name: pcg64_before(first, sides[name == "accepted"] << 11) for name in ("accepted", "rejected")}
