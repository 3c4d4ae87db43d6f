"""Plays real Gymnasium's CartPole-v1 for the comparison test: episodes of the root seed in the first argument."""

import json
import sys

import gymnasium
import numpy as np


def play(root_seed: int, index: int) -> dict[str, object]:
    """Even episodes sample their actions. Odd ones balance the pole, to reach the time limit."""
    words = np.random.SeedSequence(root_seed, spawn_key=(index,)).generate_state(2, np.uint64)
    env = gymnasium.make("CartPole-v1")
    env.reset(seed=int(words[0]) >> 11)
    env.action_space.seed(int(words[1]) >> 11)
    start = state = list(vars(env.unwrapped)["state"])
    steps = []
    ended = False
    while not ended:
        action = int(env.action_space.sample() if index % 2 == 0 else np.dot(state, [0.1, 0.3, 2, 1]) > 0)
        _, reward, terminated, truncated, _ = env.step(action)
        state = list(vars(env.unwrapped)["state"])
        steps.append({"action": action, "state": state, "outcome": [reward, terminated, truncated]})
        ended = terminated or truncated
    return {"start": start, "steps": steps}


print(json.dumps([play(int(sys.argv[1]), index) for index in range(200)]))
