"""Prints the nanoseconds per seed of the scheme it is given, on the workload that MASEval is timed on."""

import sys
from time import perf_counter_ns

from seedpath import DefaultSeedGenerator
from seedpath._schemes import check_scheme

tasks = [f"task_{index}" for index in range(2000)]
paths = [f"agents/agent_{index}" for index in range(100)]
generator = DefaultSeedGenerator(42, scheme=check_scheme(sys.argv[1]))

began = perf_counter_ns()
for task in tasks:
    run = generator.for_task(task).for_repetition(0)
    for path in paths:
        run.derive_seed(path)
print((perf_counter_ns() - began) / (len(tasks) * len(paths)))
