"""Prints the three ziggurat tables of the installed NumPy as JSON.

They cannot be recomputed to the last bit, so they are read from libnpyrandom.a, the static library that NumPy's wheels
ship for C extensions. Each is found by one entry, which the ziggurat's published parameters give to a few digits.
"""

import json
import math
from pathlib import Path

import numpy as np

LAYERS = 256
TAIL_START = 3.6541528853610088
LAYER_AREA = 0.00492867323399
BASE_WIDTH = LAYER_AREA / math.exp(-0.5 * TAIL_START**2)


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
    library = (Path(np.__file__).parent / "random/lib/libnpyrandom.a").read_bytes()
    tables = {
        "limits": find(library, "<u8", 0, TAIL_START / BASE_WIDTH * 2**52),
        "widths": find(library, "<f8", 0, BASE_WIDTH / 2**52),
        "heights": find(library, "<f8", LAYERS - 1, math.exp(-0.5 * TAIL_START**2)),
    }
    source = f"ki_double, wi_double and fi_double of NumPy {np.__version__} (BSD 3-Clause, (c) NumPy Developers)"
    print(json.dumps({"source": source, **tables}))


if __name__ == "__main__":
    main()
