"""Prints the nanoseconds that it takes to order a million keys by hand, or with seedpath when given `seedpath`."""

import sys
from hashlib import sha256
from time import perf_counter_ns

from seedpath.select import order

keys = [f"row-{index}" for index in range(1_000_000)]

began = perf_counter_ns()
if sys.argv[1] == "seedpath":
    order(keys, seed=42, name="subset")
else:
    sorted(keys, key=lambda key: sha256(f"42:subset:{key}".encode()).digest())
print(perf_counter_ns() - began)
