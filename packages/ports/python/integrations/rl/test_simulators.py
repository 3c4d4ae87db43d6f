"""MinAtar, dm_control through Shimmy, and MuJoCo."""

import copy
import pickle

import gymnasium as gym
import minatar.gym
import numpy as np
import pytest
import shimmy
from gymnasium.envs.mujoco.hopper_v5 import HopperEnv
from seedpath import SeedingError
from seedpath.rl import GymEnvironment, VectorEnvironment, check_environment

gym.register_envs(shimmy)
if "MinAtar/Breakout-v1" not in gym.registry:
    minatar.gym.register_envs()

BREAKOUT, SWINGUP = "MinAtar/Breakout-v1", "dm_control/cartpole-swingup-v0"
MUJOCO = [name for name, spec in gym.registry.items() if "envs.mujoco" in str(spec.entry_point) and spec.version == 5]


def steps(env, count=20):
    results = [env.step(env.action_space.sample())]
    while len(results) < count and not any(results[-1][2:4]):
        results.append(env.step(env.action_space.sample()))
    return results


@pytest.mark.parametrize("name", [BREAKOUT, SWINGUP])
def test_53_bits_fail_with_a_pointer_to_the_option(name, run):
    with pytest.raises(ValueError) as caught:
        GymEnvironment(gym.make(name), seeds=run, name="train").reset()
    assert "seed_bits=32" in str(caught.value)


@pytest.mark.parametrize("bits", [31, 32])
@pytest.mark.parametrize("name", [BREAKOUT, SWINGUP])
def test_a_narrow_seed_gives_the_episode_of_the_bare_environment(name, bits, run):
    env, bare = GymEnvironment(gym.make(name), seeds=run, name="train/1", seed_bits=bits), gym.make(name)
    observation, info = env.reset(options={"episode": 7})
    np.testing.assert_equal(bare.reset(seed=info["episode_seed"])[0], observation)
    for _ in range(5):
        action = env.action_space.sample()
        np.testing.assert_equal(bare.step(action)[:4], env.step(action)[:4])
    envs = VectorEnvironment(lambda index: gym.make(name), seeds=run, name="train", size=2, seed_bits=bits)
    assert envs.reset(options={"episode": 7})[1]["episode_seed"][1] == info["episode_seed"]


def test_the_check_passes_dm_control_and_mujoco():
    assert check_environment(lambda: gym.make(SWINGUP), seed_bits=32, episodes=2, max_steps=10).problem is None
    assert check_environment(lambda: gym.make("Hopper-v5"), episodes=2, max_steps=10).problem is None


def test_the_check_finds_that_minatar_carries_a_sticky_action_into_the_next_episode():
    options = {"seed_bits": 32, "episodes": 40, "max_steps": 10}
    assert check_environment(lambda: gym.make(BREAKOUT), **options).problem.kind == "state-leak"
    assert check_environment(lambda: gym.make(BREAKOUT, sticky_action_prob=0), **options).problem is None


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("name", [*MUJOCO, SWINGUP, BREAKOUT])
def test_a_copy_in_mid_episode_goes_on_as_its_original(name, duplicate, run):
    env = GymEnvironment(gym.make(name), seeds=run, name="train", seed_bits=32)
    env.reset()
    steps(env, 2)
    other = duplicate(env)
    np.testing.assert_equal(steps(other), steps(env))
    np.testing.assert_equal((other.reset(), steps(other)), (env.reset(), steps(env)))


def test_all_of_gymnasiums_mujoco_environments_are_covered():
    assert len(MUJOCO) == 11


class TiringHopper(HopperEnv):
    """It has state of its own, which its pickle leaves out."""

    fatigue = 0

    def step(self, action):
        self.fatigue += 1
        return super().step(action / self.fatigue)


def test_a_copy_of_another_mujoco_environment_refuses_to_go_on(run):
    env = GymEnvironment(TiringHopper(), seeds=run, name="train")
    env.reset()
    other = pickle.loads(pickle.dumps(env))
    with pytest.raises(SeedingError, match="mid-episode"):
        steps(other)
    np.testing.assert_equal(other.reset(), env.reset())
