"""Prints the nanoseconds that it takes to record one task with the given number of repetitions."""

import sys
from time import perf_counter_ns

from seedpath import DefaultSeedGenerator, build_manifest

task = DefaultSeedGenerator(42).for_task("t")
runs = [task.for_repetition(index) for index in range(int(sys.argv[1]))]

began = perf_counter_ns()
for run in runs:
    run.derive_seed("agents/solver")
    run.derive_seed("agents/judge", per_repetition=False)
    run.gather_config()
build_manifest(runs)
print(perf_counter_ns() - began)
