"""Prints long runs of NumPy's float samplers as JSON, for tools/runtimes/float-errors.ts: long_float_runs.py DRAWS."""

import json
import sys

from streams.calls import Call, Fields, Peer
from streams.numpy_distributions_peer import DistributionsPeer
from streams.numpy_legacy_peer import LegacyPeer

SAMPLERS: list[tuple[str, Fields]] = [
    ("standard_normal", {}),
    ("exponential", {"scale": 2.7}),
    ("lognormal", {"mean": 1.0, "sigma": 3.0}),
    ("gamma", {"shape": 2.5}),
    ("gamma", {"shape": 0.5}),
    ("gamma", {"shape": 0.01}),
    ("beta", {"a": 2.0, "b": 5.0}),
    ("beta", {"a": 0.5, "b": 0.5}),
    ("beta", {"a": 0.01, "b": 0.01}),
    ("beta", {"a": 0.001, "b": 0.001}),
    ("dirichlet", {"alpha": [0.5, 2.0]}),
    ("dirichlet", {"alpha": [0.05, 0.05]}),
]


def record(profile: str, peer: type[Peer], name: str, arguments: Fields) -> Fields:
    case = peer.case("long", "", "", {"seed": 42}, Call(name, {**arguments, "size": int(sys.argv[1])}))
    label = f"{name}({', '.join(map(str, arguments.values()))})"
    return {"name": label, "profile": profile, "input": case.input, **case.expected}


if __name__ == "__main__":
    runs = [record("numpy-distributions", DistributionsPeer, *sampler) for sampler in SAMPLERS]
    print(json.dumps([*runs, record("numpy-legacy", LegacyPeer, "normal", {})]))
