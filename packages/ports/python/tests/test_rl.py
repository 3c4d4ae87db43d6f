import pickle
from functools import partial

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.vector import AsyncVectorEnv, AutoresetMode, SyncVectorEnv
from seedpath import DefaultSeedGenerator
from seedpath.rl import GymEnvironment, VectorEnvironment


def run(global_seed=42):
    return DefaultSeedGenerator(global_seed).for_task("cartpole").for_repetition(0)


def cartpole(index=0):
    return gym.make("CartPole-v1")


def named(name="train", env=None, global_seed=42):
    return GymEnvironment(env or cartpole(), seeds=run(global_seed), name=name)


def play(env, **reset):
    """Every observation of one episode with sampled actions."""
    observations, done = [env.reset(**reset)[0].tolist()], False
    while not done:
        observation, _, terminated, truncated, _ = env.step(env.action_space.sample())
        observations.append(observation.tolist())
        done = terminated or truncated
    return observations


def test_an_episode_is_the_same_in_turn_and_alone_through_other_wrappers():
    env = named()
    episodes = [play(env) for _ in range(8)]
    assert len({str(episode) for episode in episodes}) == 8
    assert play(gym.wrappers.RecordEpisodeStatistics(named()), options={"episode": 7}) == episodes[7]


def test_autoreset_starts_the_next_named_episode():
    env, reference = gym.wrappers.Autoreset(named()), named()
    expected = [observation for _ in range(3) for observation in play(reference)]
    first = env.reset()[0].tolist()
    assert [first, *(env.step(env.action_space.sample())[0].tolist() for _ in expected[1:])] == expected


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("kind", [SyncVectorEnv, AsyncVectorEnv])
@pytest.mark.parametrize("size", [2, 3])
def test_a_member_plays_the_episodes_of_its_name(size, kind, mode, request):
    seeds = run()
    envs = VectorEnvironment(
        cartpole, seeds=seeds, name="train", size=size, vectorizer=partial(kind, autoreset_mode=mode)
    )
    request.addfinalizer(envs.close)
    alone, last = named("train/1"), -1 if mode == AutoresetMode.SAME_STEP else None
    expected = [observation for _ in range(3) for observation in play(alone)[:last]]
    first = envs.reset()[0][1].tolist()
    assert [first, *(envs.step(envs.action_space.sample())[0][1].tolist() for _ in expected[1:])] == expected
    assert list(seeds.seed_log) == [f"train/{index}" for index in range(size)]


def test_a_partial_reset_moves_only_its_members():
    envs = VectorEnvironment(cartpole, seeds=run(), name="train", size=2)
    envs.reset(options={"episode": 5})
    envs.reset(options={"reset_mask": np.array([False, True])})
    assert envs.step(envs.action_space.sample())[-1]["episode_index"].tolist() == [5, 6]


def test_a_vectors_action_space_pickles_and_takes_masks():
    envs = VectorEnvironment(cartpole, seeds=run(), name="train", size=2)
    masks = (np.array([0, 1], np.int8), np.array([1, 0], np.int8))
    assert pickle.loads(pickle.dumps(envs.action_space)).sample(mask=masks).tolist() == [1, 0]


def test_a_failed_reset_keeps_its_index_and_other_options_pass(refused):
    env = named()
    env.reset()
    with pytest.raises(ValueError):
        env.reset(options={"low": 1, "high": 0})
    with refused("no-episode"):
        env.step(0)
    assert env.reset()[1]["episode_index"] == 1
    assert env.reset(options={"episode": 3, "low": 0.125, "high": 0.125})[0].tolist() == [0.125] * 4


def test_goes_on_after_pickling_and_is_rebuilt_from_its_spec():
    env = named()
    first = play(env)
    assert play(pickle.loads(pickle.dumps(env))) == play(env)
    assert play(gym.make(env.spec)) == first


def test_a_disabled_generator_leaves_episodes_random():
    assert play(named(global_seed=None)) != play(named(global_seed=None))


def test_refuses_what_would_bypass_the_seeds(refused):
    envs = VectorEnvironment(cartpole, seeds=run(), name="train", size=1)
    for env in (named(), envs):
        with refused("no-episode"):
            env.step([0])
        with refused("seeded-by-path"):
            env.reset(seed=0)
        with refused("invalid-episode"):
            env.reset(options={"episode": 1.0})
    for inner in (gym.wrappers.TimeLimit(gym.wrappers.Autoreset(cartpole()), 9), named(), envs):
        with refused("invalid-environment"):
            named(env=inner)


def test_the_key_of_info_is_not_taken_for_the_option(refused):
    with refused("invalid-options", '"episode"'):
        named().reset(options={"episode_index": 7})


def test_the_single_action_space_is_seeded_with_members_in_other_processes():
    envs = VectorEnvironment(cartpole, seeds=run(), name="train", size=2, vectorizer=AsyncVectorEnv)
    alone = named("train/0")
    envs.reset()
    alone.reset()
    envs.close()
    assert [envs.single_action_space.sample() for _ in range(40)] == [alone.action_space.sample() for _ in range(40)]
