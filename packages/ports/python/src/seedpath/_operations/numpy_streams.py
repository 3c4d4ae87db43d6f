"""The `numpy` profile, run on NumPy itself. It shows whether the installed release still gives the frozen values."""

import numpy as np

from .peer_refusals import Refusals, with_codes
from .stream_runs import StreamRun
from .values import Json, Operation, read_number, written

_TAIL_START = 3.654152885361009
_SEED_REFUSALS: Refusals = [(ValueError, "expected non-negative integer", "invalid-stream-seed")]
_REFUSALS: Refusals = [
    (ValueError, "low >=? high|high <=? 0|(low|high) is out of bounds|high - low < 0|scale < 0", "invalid-range"),
    (OverflowError, "(high - low )?range exceeds valid bounds", "invalid-range"),
    (ValueError, "a (cannot be empty|must be a positive integer) unless no samples", "invalid-items"),
    (ValueError, "negative dimensions|cannot take a larger sample", "invalid-size"),
    (OverflowError, "can't convert negative value to u", "invalid-size"),
    (ValueError, "a and p must have same size|probabilities |fewer non-zero entries in p", "invalid-weights"),
]


def _seed_sequence(given: Json) -> np.random.SeedSequence:
    seed = given["seed"]
    entropy = [read_number(part) for part in seed] if isinstance(seed, list) else read_number(seed)
    spawn_key = [read_number(part) for part in given.get("spawn_key", [])]
    with with_codes(_SEED_REFUSALS):
        return np.random.SeedSequence(entropy, spawn_key=spawn_key)


class _NumpyRun(StreamRun):
    def __init__(self, given: Json) -> None:
        self.stream = np.random.default_rng(0 if "state" in given else _seed_sequence(given))
        if "state" in given:
            position = {key: int(value) for key, value in given["state"].items()}
            words = {key: position.pop(key) for key in ("state", "inc")}
            self.stream.bit_generator.state = {"bit_generator": "PCG64", "state": words, **position}

    def raw(self) -> int:
        return int(self.stream.bit_generator.random_raw())

    def position(self) -> object:
        saved = self.stream.bit_generator.state
        return {**saved["state"], "has_uint32": saved["has_uint32"], "uinteger": saved["uinteger"]}

    @with_codes(_REFUSALS)
    def sample(self, method: str, arguments: Json) -> object:
        if method == "advance":
            self.stream.bit_generator.advance(arguments["steps"])
            return None
        if method == "spawn":
            children = self.stream.spawn(arguments["count"])
            if "follow" in arguments:
                self.stream = children[arguments["follow"]]
            return [int(child.bit_generator.random_raw()) for child in children]
        return self._draw(method.removeprefix("fill_"), **arguments)

    def _draw(self, method: str, population: Json = None, **arguments: Json) -> object:
        # As objects, because an array of NumPy's strings drops trailing NUL characters.
        items = np.array(population, object) if isinstance(population, list) else population
        values = np.asarray(getattr(self.stream, method)(*([] if items is None else [items]), **arguments))
        if method == "normal" and arguments.keys() <= {"size"}:
            values = np.where(abs(values) > _TAIL_START, values.astype(np.float32), values)
        return values.tolist()


def _generate_state(given: Json) -> object:
    return written(_seed_sequence(given).generate_state(int(given["count"]), given["type"]).tolist())


NUMPY: dict[str, Operation] = {
    "generate_state": _generate_state,
    "run": lambda given: _NumpyRun(given).play(given["calls"]),
}
