"""How the protocol writes numbers, and values of the wrong type."""

import struct
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from .. import DefaultSeedGenerator

# The spec gives each operation's shape, and some hold the wrong type on purpose.
Json = Any
Operation = Callable[[Json], object]


def read_float(bits: str) -> float:
    value: float = struct.unpack(">d", bytes.fromhex(bits))[0]
    return value


def read_number(field: Json) -> Json:
    """A decimal string as an integer, and anything else as `read_value` gives it."""
    # `int` alone refuses the seeds that are too long, before the library can.
    return int(Decimal(field)) if isinstance(field, str) else read_value(field)


def read_value(field: Json) -> Json:
    match field:
        case {"float": bits}:
            return read_float(bits)
        case {"integer": digits}:
            return read_number(digits)
        case {"text": text}:
            return text
    return field


def written(value: object) -> object:
    """Integers as decimal strings and floats as their bits, at any depth."""
    match value:
        case int():
            return str(value)
        case float():
            return struct.pack(">d", value).hex()
        case list() | tuple():
            return [written(item) for item in value]
        case dict():
            return {key: written(item) for key, item in value.items()}
    return value


def read_generator(given: Json) -> tuple[DefaultSeedGenerator, bool]:
    """A scoped generator, and whether its seeds are to be per repetition."""
    root = DefaultSeedGenerator(read_number(given["global_seed"]), scheme=given["scheme"])
    for_task = root.for_task(read_value(given["task"]))
    if given["repetition"] is None:
        return for_task, False
    return for_task.for_repetition(read_number(given["repetition"])), True


class FixedSeed(DefaultSeedGenerator[int]):
    """A custom generator that gives one seed for every name. It is how a user would start from a seed of their own."""

    def __init__(self, seed: str) -> None:
        super().__init__(0, task_id="t", rep_index=0)
        self._seed = int(seed)

    def _compute_seed(self, full_path: str, components: Sequence[object]) -> int:
        return self._seed
