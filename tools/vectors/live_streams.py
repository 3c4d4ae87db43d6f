"""Prints runs of randomly mixed calls with a peer's answers, one JSON line each.

Usage: live_streams.py PROFILE RUNS CALLS [SEED]
"""

import json
import random
import sys
from collections.abc import Callable

import numpy as np
from streams import live_numpy
from streams.calls import Call, Fields, Peer, call
from streams.cpython_peer import CPythonPeer
from streams.libstdcxx_peer import LibstdcxxPeer
from streams.numpy_distributions_peer import DistributionsPeer
from streams.numpy_legacy_peer import LegacyPeer
from streams.numpy_peer import NumpyPeer

dice = random.Random(2026)


class ExactNumpyPeer(NumpyPeer):
    """Leaves the tail values of scaled normals in. The test that reads them allows their last place."""

    def comparable_normals(self, values: np.ndarray, arguments: Fields) -> np.ndarray:
        return values if "loc" in arguments else super().comparable_normals(values, arguments)


def of_any_length(most_bits: int) -> int:
    return dice.getrandbits(dice.randint(0, most_bits))


def closed_range() -> tuple[int, int]:
    width = of_any_length(64)
    low = -of_any_length(62) if width < 2**63 else -(2**63)
    return low, low + width


def some_weights(count: int) -> list[float]:
    return [dice.random() ** 3 if position < 2 or dice.random() < 0.8 else 0.0 for position in range(count)]


def numpy_choice() -> Call:
    if dice.random() < 0.005:
        count, size = dice.randint(9990, 12000), dice.randint(150, 700)
        return call("choice", population=count, size=size, replace=False, shuffle=dice.random() < 0.5, digest=True)
    count, replace = dice.randint(2, 12), dice.random() < 0.5
    if dice.random() < 0.5:
        return call("choice", population=count, size=dice.randint(0, count), replace=replace, shuffle=count % 2 == 0)
    weights = some_weights(count)
    size = dice.randint(0, sum(weight > 0 for weight in weights))
    return call("choice", population=count, size=size, replace=replace, p=[weight / sum(weights) for weight in weights])


def numpy_rare_call() -> Call:
    return dice.choice(
        [
            call("fill_random", size=dice.randrange(300), digest=True),
            call("fill_normal", size=dice.randrange(300), digest=True),
            call("advance", steps=of_any_length(130) - 5),
            call("spawn", count=2, follow=1),
            *map(call, ("clone", "restore", "state", "raw")),
        ]
    )


def numpy_call() -> Call:
    roll = dice.random()
    if roll < 0.2:
        return call("random")
    if roll < 0.5:
        low, high = closed_range()
        return (
            call("integers", low=low, high=high + 1)
            if roll < 0.45
            else call("integers", low=low, high=high, endpoint=True)
        )
    if roll < 0.6:
        return call("uniform", low=-dice.expovariate(0.01), high=dice.expovariate(0.01))
    if roll < 0.8:
        return call("normal", loc=0.0, scale=1.0)
    if roll < 0.88:
        return call("normal", loc=dice.uniform(-9, 9), scale=dice.expovariate(1))
    if roll < 0.93:
        return call(dice.choice(["shuffle", "permutation"]), population=dice.randrange(12))
    return numpy_choice() if roll < 0.99 else numpy_rare_call()


def cpython_call() -> Call:
    count, start, step = dice.randint(2, 120), -of_any_length(70), 1 + of_any_length(8)
    return dice.choice(
        [
            call("random"),
            call("uniform", a=dice.gauss(0, 9), b=dice.gauss(0, 9)),
            call("getrandbits", k=count),
            call("randrange", start=start, stop=start + 1 + of_any_length(70), step=step),
            call("randrange", start=start, stop=start - 1 - of_any_length(70), step=-step),
            call("randint", a=start, b=start + of_any_length(70)),
            call("choice", population=count),
            call("choices", population=count, k=3),
            call("choices", population=5, weights=some_weights(5), k=3),
            call("sample", population=count, k=dice.randint(0, min(count, 25))),
            call("shuffle", population=count // 8),
        ]
    )


def mt19937_call() -> Call:
    low, high = closed_range()
    return call("uniform_int", min=low, max=high)


def numpy_start() -> Fields:
    return {"seed": of_any_length(200), "spawn_key": [of_any_length(40) for _ in range(dice.randrange(3))]}


def cpython_start() -> Fields:
    return dice.choice([{"seed": of_any_length(200)}, {"text": f"é:{of_any_length(200)}"}])


def mt19937_start() -> Fields:
    return dice.choice([{"seed": of_any_length(32)}, {"seed_seq": [of_any_length(32), of_any_length(32)]}])


PROFILES: dict[str, tuple[type[Peer], Callable[[], Fields], Callable[[], Call]]] = {
    "numpy": (ExactNumpyPeer, numpy_start, numpy_call),
    "numpy-distributions": (DistributionsPeer, numpy_start, lambda: live_numpy.distributions_call(dice)),
    "numpy-legacy": (LegacyPeer, lambda: live_numpy.legacy_start(dice), lambda: live_numpy.legacy_call(dice)),
    "cpython": (CPythonPeer, cpython_start, cpython_call),
    "mt19937": (LibstdcxxPeer, mt19937_start, mt19937_call),
}

if __name__ == "__main__":
    peer, make_start, make_call = PROFILES[sys.argv[1]]
    if len(sys.argv) > 4:
        dice.seed(int(sys.argv[4]))
    for _ in range(int(sys.argv[2])):
        case = peer.case("live", "", "", make_start(), *(make_call() for _ in range(int(sys.argv[3]))))
        print(json.dumps({"input": case.input, "tolerance": case.tolerance or [], **case.expected}))
