import pickle
from contextlib import contextmanager
from functools import partial

import numpy as np
import pettingzoo
import pytest
from gymnasium.spaces import Discrete
from pettingzoo import ParallelEnv
from pettingzoo.test import api_test, parallel_api_test
from pettingzoo.test.example_envs import generated_agents_parallel_cust_agentid_v0, generated_agents_parallel_v0
from pettingzoo.utils import BaseParallelWrapper, parallel_to_aec
from seedpath import DefaultSeedGenerator, SeedingError
from seedpath.rl.pettingzoo import AECEnvironment, ParallelEnvironment


@contextmanager
def refused(code, match=None):
    with pytest.raises(SeedingError, match=match) as caught:
        yield
    assert caught.value.code == code


class Crowd(ParallelEnv):
    """Its agents share one space, and observe the seed."""

    metadata, render_mode = {}, None

    def __init__(self, *agents):
        self.possible_agents, self.space = list(agents), Discrete(2**53)

    def action_space(self, agent):
        return self.space

    observation_space = action_space

    def reset(self, seed=None, options=None):
        self.agents = self.possible_agents[:]
        return dict.fromkeys(self.agents, seed), {agent: {"drawn": self.space.sample()} for agent in self.agents}


def play_parallel(env, **reset):
    history = [env.reset(**reset)]
    while env.agents and len(history) < 15:
        actions = {agent: env.action_space(agent).sample() for agent in env.agents}
        history.append((actions, env.step(actions)))
    return pickle.loads(pickle.dumps(history))


def play_turns(env, **reset):
    env.reset(**reset)
    history = []
    for agent in env.agent_iter(40):
        observation, reward, terminated, truncated, info = env.last()
        mask = observation["action_mask"] if isinstance(observation, dict) else None
        action = None if terminated or truncated else env.action_space(agent).sample(mask)
        history.append((agent, observation, reward, info, action))
        env.step(action)
    return history


GAMES = [
    (ParallelEnvironment, partial(pettingzoo.make, "parallel", "sisl/pursuit-v6"), play_parallel),
    (ParallelEnvironment, partial(pettingzoo.make, "parallel", "classic/rps-v2"), play_parallel),
    (ParallelEnvironment, generated_agents_parallel_v0.parallel_env, play_parallel),
    (ParallelEnvironment, generated_agents_parallel_cust_agentid_v0.parallel_env, play_parallel),
    (AECEnvironment, partial(pettingzoo.make, "aec", "sisl/pursuit-v6"), play_turns),
    (AECEnvironment, partial(pettingzoo.make, "aec", "classic/tictactoe-v3"), play_turns),
]


@pytest.mark.parametrize(("wrapper", "make", "play"), GAMES)
def test_an_episode_is_the_same_in_turn_and_alone(wrapper, make, play, run):
    env = wrapper(make(), seeds=run, name="train")
    episodes = [play(env) for _ in range(3)]
    np.testing.assert_equal(play(wrapper(make(), seeds=run, name="train"), options={"episode": 2}), episodes[2])
    assert list(run.seed_log) == ["train"]


@pytest.mark.filterwarnings("ignore")
def test_pettingzoos_own_tests_of_its_api_pass(run):
    options = {"seeds": run, "name": "train", "on_outer_seed": "ignore"}
    for game in (pettingzoo.make("aec", "classic/rps-v2"), pettingzoo.make("aec", "classic/tictactoe-v3")):
        api_test(AECEnvironment(game, **options), num_cycles=30)
    for game in (
        pettingzoo.make("parallel", "classic/rps-v2"),
        pettingzoo.make("parallel", "sisl/pursuit-v6"),
        generated_agents_parallel_v0.parallel_env(),
    ):
        parallel_api_test(ParallelEnvironment(game, **options), num_cycles=30)


def word(entropy, key, index=0):
    return int(np.random.SeedSequence(entropy, spawn_key=key).generate_state(4, np.uint64)[index])


@pytest.mark.parametrize("bits", [31, 53])
@pytest.mark.parametrize(("agent", "text"), [("é", '"é"'), (1, "1"), ("1", '"1"'), (("red", np.int8(2)), '["red",2]')])
def test_the_seeds_are_those_of_the_spec_whatever_the_other_agents_do(agent, text, bits, run):
    root = run.derive_seed("train")
    seed = word(root, (7,)) >> (64 - bits)
    parallel = ParallelEnvironment(Crowd("other", agent, "last"), seeds=run, name="train", seed_bits=bits)
    turns = AECEnvironment(parallel_to_aec(Crowd(agent)), seeds=run, name="train", seed_bits=bits)
    kept = parallel.action_space(agent)
    observations, infos = parallel.reset(options={"episode": 7})
    turns.reset(options={"episode": 7})
    parallel.action_space("other").sample()

    assert observations[agent] == infos[agent]["episode_seed"] == turns.last()[0] == turns.last()[-1]["episode_seed"]
    assert observations[agent] == seed
    action, observation = (
        Discrete(2**53, seed=word(word(root, (7,), index) >> shift, tuple(text.encode())) >> 11).sample()
        for index, shift in ((1, 11), (2, 33))
    )
    assert kept.sample() == turns.action_space(agent).sample() == action
    assert parallel.observation_space(agent).sample() == turns.observation_space(agent).sample() == observation


def test_what_the_environment_samples_from_its_own_spaces_is_seeded(run):
    first, second = (ParallelEnvironment(Crowd("a"), seeds=run, name="train").reset() for _ in range(2))
    assert first == second


def test_a_space_that_a_reset_changes_is_followed(run):
    env = ParallelEnvironment(Crowd("a"), seeds=run, name="train")
    env.action_space("a")
    env.unwrapped.space = Discrete(3)
    env.reset()
    assert env.action_space("a") == Discrete(3)


def test_a_disabled_generator_gives_no_seed():
    env = ParallelEnvironment(Crowd("a"), seeds=DefaultSeedGenerator(None), name="train")
    observations, infos = env.reset()
    assert (observations, set(infos["a"])) == ({"a": None}, {"drawn", "episode_index"})


class Dropping(BaseParallelWrapper):
    def reset(self, seed=None, options=None):
        return self.env.reset()


def test_info_names_no_seed_that_was_dropped(run):
    with pytest.warns(UserWarning, match="dropped the seed"):
        history = play_parallel(
            ParallelEnvironment(Dropping(pettingzoo.make("parallel", "classic/rps-v2")), seeds=run, name="train")
        )
    assert history[0][1]["player_0"] == history[1][1][-1]["player_0"] == {"episode_index": 0}


@pytest.mark.parametrize(("wrapper", "make", "play"), [GAMES[0], GAMES[-2]])
def test_a_pickle_goes_on_with_the_next_episode_and_not_with_a_lost_one(wrapper, make, play, run):
    env = wrapper(make(), seeds=run, name="train", seed_bits=32)
    env.reset()
    other = pickle.loads(pickle.dumps(env))
    with refused("no-episode", "mid-episode"):
        other.step(None)
    np.testing.assert_equal(play(other), play(env))


def test_a_game_that_pickles_its_state_goes_on_with_its_agents_streams(run):
    env = AECEnvironment(pettingzoo.make("aec", "classic/tictactoe-v3"), seeds=run, name="train")
    env.reset()
    env.step(env.action_space("player_1").sample())
    other = pickle.loads(pickle.dumps(env))
    for each in (env, other):
        each.step(each.action_space("player_2").sample(each.last()[0]["action_mask"]))
    np.testing.assert_equal(other.last(), env.last())


def test_what_would_bypass_the_seeds_is_refused(run):
    options = {"seeds": run, "name": "train"}
    env = ParallelEnvironment(pettingzoo.make("parallel", "classic/rps-v2"), **options)
    with refused("no-episode"):
        env.step({})
    with refused("seeded-by-path"):
        env.reset(seed=1)
    with refused("invalid-environment", "already seeded"):
        AECEnvironment(parallel_to_aec(env), **options)
    with refused("invalid-environment", "use AECEnvironment"):
        ParallelEnvironment(pettingzoo.make("aec", "classic/rps-v2"), **options)
    with refused("invalid-environment", "no stable name"):
        ParallelEnvironment(Crowd(object()), **options).reset()
