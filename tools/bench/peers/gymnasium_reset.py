"""Prints Gymnasium's nanoseconds per seeded reset of CartPole, without the wrappers that `make` adds."""

import time

from gymnasium.envs.classic_control import CartPoleEnv

RESETS = 20_000

env = CartPoleEnv()
start = time.perf_counter_ns()
for index in range(RESETS):
    env.reset(seed=2**52 + index)
print((time.perf_counter_ns() - start) / RESETS)
