from functools import partial
from types import SimpleNamespace

import gymnasium as gym
import pytest
import torch
from seedpath import DefaultSeedGenerator, SeedingError
from seedpath.rl import GymEnvironment
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.atari_wrappers import EpisodicLifeEnv
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv

torch.set_num_threads(1)

ALGORITHMS = {"ppo": partial(PPO, n_steps=64, n_epochs=2), "dqn": partial(DQN, learning_starts=64)}


def member(run, index, on_outer_seed="ignore"):
    return Monitor(
        GymEnvironment(gym.make("CartPole-v1"), seeds=run, name=f"train/{index}", on_outer_seed=on_outer_seed)
    )


def train(algorithm, global_seed, kind=DummyVecEnv):
    """The weights after a short training. The learner's seed is fixed, so only the episodes can change them."""
    run = DefaultSeedGenerator(global_seed).for_task("t").for_repetition(0)
    envs = kind([partial(member, run, index) for index in range(2)])
    model = ALGORITHMS[algorithm]("MlpPolicy", envs, seed=1, device="cpu").learn(256)
    envs.close()
    return torch.nn.utils.parameters_to_vector(model.policy.parameters()).tolist()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_training_twice_gives_equal_weights(algorithm):
    assert train(algorithm, 42) == train(algorithm, 42) != train(algorithm, 43)


def test_members_in_other_processes_train_to_the_same_weights():
    assert train("ppo", 42, partial(SubprocVecEnv, start_method="fork")) == train("ppo", 42)


def test_each_member_plays_the_episodes_of_its_name(run):
    envs = DummyVecEnv([partial(member, run, index) for index in range(3)])
    envs.seed(5)
    assert envs.reset().tolist() == [member(run, index).reset()[0].tolist() for index in range(3)]


def test_by_default_the_librarys_seed_is_refused_with_the_way_out(run):
    with pytest.raises(SeedingError, match='on_outer_seed="ignore"'):
        PPO("MlpPolicy", member(run, 0, "error"), seed=1, device="cpu").learn(1)


def test_make_vec_env_with_one_name_is_warned_of(run):
    with pytest.warns(UserWarning, match="same episodes"):
        make_vec_env(partial(member, run, 0), n_envs=2).reset()


def test_a_lost_life_starts_no_seeded_episode(run):
    inner = gym.make("CartPole-v1")
    inner.unwrapped.ale = SimpleNamespace(lives=lambda: lives)
    env, lives = GymEnvironment(EpisodicLifeEnv(inner), seeds=run, name="train"), 3
    assert "episode_seed" in env.reset()[1]
    lives = 2
    assert env.step(0)[2]
    with pytest.warns(UserWarning, match="skipped a reset"):
        assert env.reset()[1] == {"episode_index": 1}
