"""Prints the three tables of one of the installed NumPy's ziggurats as JSON: ziggurat_tables.py normal|exponential.

They cannot be recomputed to the last bit, so they are read from libnpyrandom.a, the static library that NumPy's wheels
ship for C extensions. Each is found by one entry, which the ziggurat's published parameters give to a few digits.
"""

import json
import math
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

LAYERS = 256


class Ziggurat(NamedTuple):
    names: str
    tail_start: float
    tail_height: float
    layer_area: float
    magnitude_bits: int


ZIGGURATS = {
    "normal": Ziggurat(
        "ki_double, wi_double and fi_double",
        3.6541528853610088,
        math.exp(-0.5 * 3.6541528853610088**2),
        0.00492867323399,
        52,
    ),
    "exponential": Ziggurat(
        "ke_double, we_double and fe_double", 7.69711747013105, math.exp(-7.69711747013105), 0.003949659822581557, 53
    ),
}


def find(library: bytes, dtype: str, position: int, value: float) -> list[float]:
    """The only table whose entry at `position` is about `value`."""
    found = []
    for alignment in range(8):
        entries = np.frombuffer(library, dtype, (len(library) - alignment) // 8, alignment)
        with np.errstate(all="ignore"):
            starts = np.flatnonzero(np.abs(entries / value - 1) < 1e-9) - position
        found += [entries[start : start + LAYERS].tolist() for start in starts]
    (table,) = found
    return list(table)


def main() -> None:
    names, tail_start, tail_height, layer_area, bits = ZIGGURATS[sys.argv[1]]
    library = (Path(np.__file__).parent / "random/lib/libnpyrandom.a").read_bytes()
    base_width = layer_area / tail_height
    tables = {
        "limits": find(library, "<u8", 0, tail_start / base_width * 2**bits),
        "widths": find(library, "<f8", 0, base_width / 2**bits),
        "heights": find(library, "<f8", LAYERS - 1, tail_height),
    }
    source = f"{names} of NumPy {np.__version__} (BSD 3-Clause, (c) NumPy Developers)"
    print(json.dumps({"source": source, **tables}))


if __name__ == "__main__":
    main()
