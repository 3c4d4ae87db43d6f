from typing import cast

import numpy as np

from .calls import Allowance, Call, Fields
from .numpy_peer import NumpyPeer

LAST_PLACES = 2e-15
"""For a value that is a few roundings away from one logarithm."""

AMPLIFIED = 1e-12
"""For a value that raises such an error to a power, or takes its exponential."""


def last_of(values: object, last: object) -> object:
    return np.asarray(values).tolist() if last is None else np.asarray(values)[-cast(int, last) :].tolist()


class DistributionsPeer(NumpyPeer):
    def perform(self, name: str, arguments: Fields) -> object:
        if name == "bytes":
            return self.stream.bytes(cast(int, arguments["length"])).hex()
        if "last" not in arguments:
            return super().perform(name, arguments)
        last = arguments.pop("last")
        return last_of(super().perform(name, arguments), last)

    @classmethod
    def allowance(cls, step: Call) -> Allowance | None:
        if step.name in ("standard_normal", "exponential"):
            return Allowance(LAST_PLACES)
        if step.name not in ("lognormal", "gamma", "beta", "dirichlet"):
            return None
        given = step.arguments
        shapes = cast(list[float], given.get("alpha", [given[key] for key in ("shape", "a", "b") if key in given]))
        # Below the lower end, a value is 0 or 1 in all but a negligible share of draws.
        smallest = min([0.01, *(max(shape, 1e-8) for shape in shapes if shape > 0)])
        return Allowance(AMPLIFIED * (0.01 / smallest), 1e-14 if step.name == "dirichlet" else 1e-300)
