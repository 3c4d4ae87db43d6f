"""Prints MASEval's nanoseconds per seed on the shared workload: 2,000 tasks, each with 100 logged paths."""

import time

from maseval.core.seeding import DefaultSeedGenerator

TASKS = [f"task_{index}" for index in range(2000)]
PATHS = [f"agents/agent_{index}" for index in range(100)]

root = DefaultSeedGenerator(42)
start = time.perf_counter_ns()
for task in TASKS:
    run = root.for_task(task).for_repetition(0)
    for path in PATHS:
        run.derive_seed(path)
print((time.perf_counter_ns() - start) / (len(TASKS) * len(PATHS)))
