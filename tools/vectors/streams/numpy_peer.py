import math
from typing import cast

import numpy as np
from cases import installed

from .calls import Fields, Peer

TAIL_START = 3.654152885361009


def seed_sequence(start: Fields) -> np.random.SeedSequence:
    return np.random.SeedSequence(cast(int, start["seed"]), spawn_key=cast(list[int], start.get("spawn_key", [])))


def coarsened(value: float) -> float:
    if abs(value) <= TAIL_START:
        return value
    margin = 4 * math.ulp(value)
    if np.float32(value - margin) != np.float32(value + margin):
        raise AssertionError(f"The tail value {value} is too near a rounding boundary")
    return float(np.float32(value))


def state_before(output: int, inc: int = 2**127 + 12345, earlier: int = 0) -> Fields:
    """A position that reaches the state `output` after `earlier` others. One below 2^64 is its own raw output."""
    bits = np.random.PCG64()
    bits.state = {"bit_generator": "PCG64", "state": {"state": output, "inc": inc}, "has_uint32": 0, "uinteger": 0}
    return {"state": {**bits.advance(-1 - earlier).state["state"], "has_uint32": 0, "uinteger": 0}}


class NumpyPeer(Peer):
    source = installed("numpy")
    stream: np.random.Generator

    def __init__(self, start: Fields) -> None:
        if "state" not in start:
            self.stream = np.random.default_rng(seed_sequence(start))
            return
        spare = dict(cast(Fields, start["state"]))
        position = {key: spare.pop(key) for key in ("state", "inc")}
        self.stream = np.random.default_rng()
        self.stream.bit_generator.state = {"bit_generator": "PCG64", "state": position, **spare}

    def perform(self, name: str, arguments: Fields) -> object:
        rng, bits = self.stream, cast(np.random.PCG64, self.stream.bit_generator)
        population = [arguments.pop("population")] if "population" in arguments else []
        match name:
            case "raw":
                return bits.random_raw()
            case "state":
                return {
                    **bits.state["state"],
                    "has_uint32": bits.state["has_uint32"],
                    "uinteger": bits.state["uinteger"],
                }
            case "advance":
                bits.advance(cast(int, arguments["steps"]))
                return None
            case "spawn":
                children = rng.spawn(cast(int, arguments["count"]))
                if "follow" in arguments:
                    self.stream = children[cast(int, arguments["follow"])]
                return [child.bit_generator.random_raw() for child in children]
            case "shuffle":
                items = list(range(population[0]) if isinstance(population[0], int) else cast(list[int], population[0]))
                rng.shuffle(items)
                return items
        method = name.removeprefix("fill_")
        values = np.asarray(getattr(rng, method)(*population, **arguments))
        return (self.comparable_normals(values, arguments) if method == "normal" else values).tolist()

    def comparable_normals(self, values: np.ndarray, arguments: Fields) -> np.ndarray:
        if "loc" not in arguments and "scale" not in arguments:
            return np.array([coarsened(value) for value in values.flat]).reshape(values.shape)
        loc, scale = cast(float, arguments.get("loc", 0.0)), cast(float, arguments.get("scale", 1.0))
        if np.any(np.abs(values - loc) > scale * TAIL_START):
            raise AssertionError("A scaled normal value is in the tail, where hosts may differ. Use another seed.")
        return values
