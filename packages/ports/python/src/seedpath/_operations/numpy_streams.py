"""The `numpy` profile, run on NumPy itself. It shows whether the installed release still gives the frozen values."""

import numpy as np

from .._errors import SeedingError
from .stream_runs import StreamRun
from .values import Json, Operation, written

_TAIL_START = 3.654152885361009


def _seed_sequence(given: Json) -> np.random.SeedSequence:
    seed = given["seed"]
    entropy = [int(part) for part in seed] if isinstance(seed, list) else int(seed)
    try:
        return np.random.SeedSequence(entropy, spawn_key=[int(part) for part in given.get("spawn_key", [])])
    except ValueError as error:
        raise SeedingError("invalid-stream-seed", str(error)) from None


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
        if method == "integers" and "low" not in arguments:
            arguments["low"] = arguments.pop("high")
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
