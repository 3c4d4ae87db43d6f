"""The profiles `numpy-distributions` and `numpy-legacy`, run on NumPy itself."""

import numpy as np

from .numpy_streams import _NumpyRun
from .peer_refusals import Refusals, with_codes
from .stream_runs import StreamRun
from .values import Json, Operation, read_float

_DISTRIBUTIONS = ("standard_normal", "exponential", "lognormal", "gamma", "beta", "dirichlet", "poisson", "binomial")
_FLOAT_FIELDS = ("scale", "mean", "sigma", "shape", "a", "b", "lam", "p")
_PARAMETER_REFUSALS: Refusals = [
    (ValueError, "(scale|sigma|shape|a|b|alpha|lam|n|p) <=? 0|lam value too large", "invalid-range"),
    (OverflowError, "(Python )?int too (large|big) to convert", "invalid-range"),
]
_SEED_REFUSALS: Refusals = [(ValueError, "seed must be (between|non-empty)", "invalid-stream-seed")]
_LEGACY_REFUSALS: Refusals = [
    (ValueError, "low >= high|high <= 0|(low|high) is out of bounds|scale < 0", "invalid-range"),
    (OverflowError, "range exceeds valid bounds", "invalid-range"),
    (ValueError, "'?a'? (cannot be empty|must be greater than 0) unless no samples", "invalid-items"),
    (ValueError, "negative dimensions|cannot take a larger sample", "invalid-size"),
    (ValueError, "'a' and 'p' must have same size|probabilities |fewer non-zero entries in p", "invalid-weights"),
]


def _drawn(stream: Json, method: str, *parameters: Json, last: int | None = None, **arguments: Json) -> object:
    values = np.asarray(getattr(stream, method)(*parameters, **arguments))
    return (values if last is None else values[-last:]).tolist()


def _with_parameters(call: Json) -> Json:
    """Reads a distribution's floats into `parameters`, since other calls give the same names other meanings."""
    if call["call"] not in _DISTRIBUTIONS:
        return call
    parameters: Json = {key: read_float(call[key]) for key in _FLOAT_FIELDS if key in call}
    if "alpha" in call:
        parameters["alpha"] = [read_float(shape) for shape in call["alpha"]]
    return {**{key: field for key, field in call.items() if key not in parameters}, "parameters": parameters}


class _DistributionsRun(_NumpyRun):
    def sample(self, method: str, arguments: Json) -> object:
        if method == "bytes":
            return self.stream.bytes(arguments["length"]).hex()
        if method not in _DISTRIBUTIONS:
            return super().sample(method, arguments)
        others = {key: field for key, field in arguments.items() if key != "parameters"}
        with with_codes(_PARAMETER_REFUSALS):
            return _drawn(self.stream, method, **arguments["parameters"], **others)


def _with_integer_last(call: Json) -> Json:
    """Marks `last` as an integer, since the other fields of `normal` are floats."""
    return {**call, "last": {"integer": call["last"]}} if "last" in call else call


class _LegacyRun(StreamRun):
    def __init__(self, given: Json) -> None:
        seed = given.get("seed", "0")
        with with_codes(_SEED_REFUSALS):
            self.stream = np.random.RandomState([int(part) for part in seed] if isinstance(seed, list) else int(seed))
        if "state" in given:
            words, index, gauss = (given["state"][key] for key in ("words", "index", "gauss"))
            waiting = (0, 0.0) if gauss is None else (1, read_float(gauss))
            self.stream.set_state(("MT19937", [int(word) for word in words], int(index), *waiting))

    def raw(self) -> int:
        return int(self.stream.randint(2**32, dtype=np.uint32))

    def position(self) -> object:
        _, words, index, has_gauss, gauss = self.stream.get_state()
        return {"words": words.tolist(), "index": index, "gauss": gauss if has_gauss else None}

    @with_codes(_LEGACY_REFUSALS)
    def sample(self, method: str, arguments: Json) -> object:
        if method == "randint":
            # The default type is C's long, which has 32 bits on Windows.
            return _drawn(self.stream, method, dtype=np.int64, **arguments)
        if "population" not in arguments:
            return _drawn(self.stream, method, **arguments)
        items = arguments["population"]
        others = {key: field for key, field in arguments.items() if key != "population"}
        # As objects, because an array of NumPy's strings drops trailing NUL characters.
        return _drawn(self.stream, method, np.array(items, object) if isinstance(items, list) else items, **others)


DISTRIBUTIONS: dict[str, Operation] = {
    "run": lambda given: _DistributionsRun(given).play([_with_parameters(call) for call in given["calls"]])
}
LEGACY: dict[str, Operation] = {
    "run": lambda given: _LegacyRun(given).play([_with_integer_last(call) for call in given["calls"]])
}
