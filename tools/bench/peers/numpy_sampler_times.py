"""Prints NumPy's nanoseconds per value for one workload of suites/samplers.ts, given as JSON in the first argument."""

import json
import sys
import timeit
from functools import partial

import numpy as np

workload = json.loads(sys.argv[1])
draw = partial(getattr(np.random.default_rng(42), workload["name"]), *workload["parameters"], **workload["options"])
# The first passes of a new process are cold, so it reports its best one.
print(min(timeit.repeat(draw, number=workload["calls"], repeat=5)) * 1e9 / workload["values"])
