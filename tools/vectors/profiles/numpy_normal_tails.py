"""The tail of the `numpy` profile's normal sampler to its last place, recorded from NumPy."""

from collections.abc import Iterator
from itertools import count

import numpy as np
from cases import Case, Files
from streams.calls import Allowance, Call, Fields, call
from streams.chosen_draws import pcg64_before
from streams.numpy_peer import NumpyPeer, state_before
from streams.thresholds import output_of, outputs_used

STANDARD = call("normal", loc=0.0, scale=1.0)
INTO_TAIL = {"positive": (2**52 - 512) << 9, "negative": (2**52 - 256) << 9}


class TailPeer(NumpyPeer):
    def comparable_normals(self, values: np.ndarray, arguments: Fields) -> np.ndarray:
        return values

    @classmethod
    def allowance(cls, step: Call) -> Allowance | None:
        return Allowance(2**-52) if step.name == "normal" else None


def normal_tails() -> Iterator[Case]:
    hunts = "a constant or a logarithm with too few digits"
    for name, fraction in {"start": 0.0, "near": 1e-9, "low": 0.1, "middle": 0.5, "far": 0.95}.items():
        for sign, output in INTO_TAIL.items():
            start = pcg64_before(output, output_of(fraction))
            yield TailPeer.case(f"{name}-{sign}", "numpy-12", hunts, start, STANDARD)
    for rounds in (2, 3):
        starts = (state_before(INTO_TAIL["positive"], 3**80 + 2 * 5**50 * step) for step in count())
        start = next(start for start in starts if outputs_used(start, call("standard_normal")) == 1 + 2 * rounds)
        yield TailPeer.case(f"{rounds}-rounds", "numpy-12", "a tail that rejects nothing", start, STANDARD)
    many = call("normal", loc=0.0, scale=1.0, size=130)
    yield TailPeer.case("with-size", "numpy-12", hunts, state_before(INTO_TAIL["negative"]), many)


def files() -> Files:
    return {"numpy/normal-tails": list(normal_tails())}
