"""Prints NumPy's nanoseconds per operation for one workload of suites/streams.ts, named by the first argument."""

import sys
import timeit

import numpy as np

rng = np.random.default_rng(42)
target = np.ones(1_000_000)


def create_and_draw() -> None:
    for seed in range(2000):
        np.random.default_rng(seed).random()


WORKLOADS = {
    "fill-random": (target.size, lambda: rng.random(out=target)),
    "fill-normal": (target.size, lambda: rng.standard_normal(out=target)),
    "create": (2000, create_and_draw),
}

operations, work = WORKLOADS[sys.argv[1]]
# The first passes of a new process are cold, so it reports its best one.
print(min(timeit.repeat(work, number=1, repeat=5)) * 1e9 / operations)
