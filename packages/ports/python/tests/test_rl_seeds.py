"""Which seeds an environment and its spaces get, and which one `info` names."""

import copy
import json
import pickle
import warnings
from functools import partial

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.spaces import Box, Dict, Discrete
from gymnasium.utils import EzPickle
from gymnasium.vector import AsyncVectorEnv, AutoresetMode, SyncVectorEnv
from seedpath import DefaultSeedGenerator
from seedpath.rl import GymEnvironment, VectorEnvironment, _episodes


def run(global_seed=42):
    return DefaultSeedGenerator(global_seed).for_task("t").for_repetition(0)


def words(name, episode):
    sequence = np.random.SeedSequence(run().derive_seed(name), spawn_key=(episode,))
    return [int(word) for word in sequence.generate_state(4, np.uint64)]


class Echo(gym.Env):
    """Observes its seed. Each episode has one step."""

    def __init__(self, index=0):
        self.observation_space, self.action_space = Discrete(2**53), Discrete(1000)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return seed or 0, {}

    def step(self, action):
        return 0, 0.0, True, False, {}


class Legacy(Echo):
    def reset(self, *, seed=None, options=None):
        return np.random.RandomState(seed).randint(1000), {}


class Wrapped(gym.Wrapper):
    def __init__(self, reset):
        super().__init__(Echo())
        self.own_reset, self.kept_reset = reset, self.env.reset

    def reset(self, *, seed=None, options=None):
        return self.own_reset(self, seed)


def named(env=None, name="train", **options):
    return GymEnvironment(env or Echo(), seeds=run(), name=name, **options)


def vector(make=Echo, size=2, **options):
    return VectorEnvironment(make, seeds=run(), name="train", size=size, **options)


@pytest.mark.parametrize("bits", [31, 32, 53])
def test_a_seed_is_the_top_bits_of_the_same_word_and_the_actions_stay(bits):
    env, (first, second, *_) = named(seed_bits=bits), words("train", 7)
    seed = first >> (64 - bits)
    assert env.reset(options={"episode": 7}) == (seed, {"episode_index": 7, "episode_seed": seed})
    assert env.action_space.sample() == Discrete(1000, seed=second >> 11).sample()
    assert pickle.loads(pickle.dumps(env)).reset()[0] == words("train", 8)[0] >> (64 - bits)


@pytest.mark.parametrize("kind", [SyncVectorEnv, AsyncVectorEnv])
def test_members_have_narrow_seeds_also_at_an_automatic_reset(kind, request):
    envs = vector(seed_bits=31, vectorizer=partial(kind, autoreset_mode=AutoresetMode.SAME_STEP))
    request.addfinalizer(envs.close)
    seeds = [envs.reset()[0][1], envs.step([0, 0])[0][1]]
    assert seeds == [words("train/1", episode)[0] >> 33 for episode in (0, 1)]


@pytest.mark.filterwarnings("ignore:.*ERROR")
@pytest.mark.parametrize("make", [lambda: named(Legacy()), lambda: vector(Legacy, vectorizer=AsyncVectorEnv)])
def test_a_seed_that_is_too_large_points_to_the_option(make):
    with pytest.raises(ValueError) as caught:
        make().reset()
    assert "seed_bits=32" in str(caught.value)
    assert named(Legacy(), seed_bits=32).reset()[1]["episode_index"] == 0


def test_another_failure_keeps_its_message():
    with pytest.raises(ZeroDivisionError) as caught:
        named(Wrapped(lambda wrapper, seed: 1 / 0)).reset()
    assert str(caught.value) == "division by zero"


@pytest.mark.parametrize("make", [named, vector])
def test_wrong_options_are_refused(make, refused):
    for bits in (64, 32.0, "32", None, True):
        with refused("invalid-options", "seed_bits"):
            make(seed_bits=bits)
    with refused("invalid-options", "on_outer_seed"):
        make(on_outer_seed="warn")


@pytest.mark.parametrize("make", [named, vector])
def test_a_seed_from_outside_is_refused_or_on_request_changes_nothing(make, refused):
    with refused("seeded-by-path", 'on_outer_seed="ignore"'):
        make().reset(seed=1)
    np.testing.assert_equal(make(on_outer_seed="ignore").reset(seed=1), make().reset())


def test_members_of_a_foreign_vector_are_warned_of_only_when_they_share_a_name():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        SyncVectorEnv([partial(named, name=name, on_outer_seed="ignore") for name in "ab"]).reset(seed=10)
    with pytest.warns(UserWarning, match="same episodes"):
        SyncVectorEnv([partial(named, name="twin", on_outer_seed="ignore")] * 2).reset(seed=10)


def rebuild(wrapper, seed):
    wrapper.env = Echo()
    return wrapper.env.reset(seed=seed)


@pytest.mark.parametrize(
    ("fate", "reset", "seed"),
    [
        ("skipped a reset", lambda wrapper, seed: (0, {}), {}),
        ("dropped the seed", lambda wrapper, seed: wrapper.env.reset(), {}),
        ("changed the seed", lambda wrapper, seed: wrapper.env.reset(seed=5), {"episode_seed": 5}),
        ("changed the seed", lambda wrapper, seed: rebuild(wrapper, 5), {"episode_seed": 5}),
    ],
)
def test_info_names_no_seed_that_did_not_arrive(fate, reset, seed):
    env = named(gym.wrappers.TimeLimit(Wrapped(reset), 5))
    with pytest.warns(UserWarning, match=fate):
        assert env.reset()[1] == env.step(0)[-1] == {"episode_index": 0, **seed}
    assert "reset" not in vars(env.unwrapped)


def test_a_skipped_reset_is_seen_when_the_same_episode_is_asked_for_again():
    env = named(Wrapped(lambda wrapper, seed: wrapper.env.reset(seed=seed)))
    env.reset()
    env.env.own_reset = lambda wrapper, seed: (0, {})
    with pytest.warns(UserWarning, match="skipped"):
        assert env.reset(options={"episode": 0})[1] == {"episode_index": 0}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "reset",
    [
        lambda wrapper, seed: wrapper.env.reset(seed=seed) and wrapper.env.reset(),
        lambda wrapper, seed: wrapper.kept_reset(seed=seed),
        rebuild,
    ],
)
def test_info_names_a_seed_that_arrived_in_an_unusual_way(reset):
    assert named(Wrapped(reset)).reset()[1] == named().reset()[1]


def test_a_vector_masks_the_member_whose_seed_was_dropped():
    envs = vector(lambda index: Wrapped(lambda wrapper, seed: wrapper.env.reset(seed=None if index else seed)))
    with pytest.warns(UserWarning, match="train/1"):
        assert envs.reset()[1]["_episode_seed"].tolist() == [True, False]


class Sampling(Echo):
    def reset(self, *, seed=None, options=None):
        return self.observation_space.sample(), {"opening": self.action_space.sample()}


def test_spaces_that_a_reset_samples_are_seeded_under_a_wrapper_that_replaces_them():
    inner = gym.Wrapper(Sampling())
    inner.observation_space, inner.action_space = Discrete(2**53), Discrete(1000)
    observation, info = named(inner).reset(options={"episode": 3})
    *_, third, fourth = words("train", 3)
    assert observation == inner.observation_space.sample() == Discrete(2**53, seed=third >> 33).sample()
    assert info["opening"] == Discrete(1000, seed=fourth >> 33).sample()


def test_an_observation_space_that_takes_only_narrow_seeds_fails_no_reset():
    env, seeds = named(), []
    env.observation_space.seed = lambda seed: seeds.append(np.random.RandomState(seed))
    env.reset()
    assert seeds


def test_an_observation_space_that_the_environment_seeds_keeps_its_stream():
    env = named(Wrapped(lambda wrapper, seed: (wrapper.observation_space.seed(5), wrapper.env.reset(seed=seed))[1]))
    env.reset()
    assert env.observation_space.sample() == Discrete(2**53, seed=5).sample()


def sampled_echo(index=0):
    env = Echo()
    env.observation_space.sample()
    return env


def test_a_copy_from_before_the_first_reset_seeds_a_space_that_was_only_sampled():
    env = pickle.loads(pickle.dumps(named(sampled_echo())))
    env.reset()
    assert env.observation_space.sample() == Discrete(2**53, seed=words("train", 0)[2] >> 33).sample()


@pytest.mark.parametrize("make", [Echo, sampled_echo])
@pytest.mark.parametrize("kind", [SyncVectorEnv, AsyncVectorEnv])
def test_a_vector_samples_each_members_own_observations(kind, make):
    envs = vector(make, vectorizer=kind)
    envs.reset()
    envs.close()
    expected = [Discrete(2**53, seed=words(f"train/{index}", 0)[2] >> 33).sample() for index in range(2)]
    assert envs.observation_space.sample().tolist() == expected
    assert envs.single_observation_space.sample() == expected[0]


def test_a_seed_for_a_vectors_observation_space_holds_in_later_episodes():
    envs, plain = vector(), SyncVectorEnv([Echo, Echo])
    envs.reset()
    space = pickle.loads(pickle.dumps(envs.observation_space))
    for each in (space, envs.observation_space, plain.observation_space):
        each.seed(5)
    assert (
        space.sample().tolist() == envs.observation_space.sample().tolist() == plain.observation_space.sample().tolist()
    )
    envs.reset(options={"episode": 3})
    assert envs.observation_space.sample().tolist() == plain.observation_space.sample().tolist()


def test_members_with_different_observation_spaces_are_sampled_within_their_own():
    def make(index):
        env = Sampling()
        env.observation_space = Box(10 * index, 10 * index + 1)
        return env

    envs = vector(make, vectorizer=partial(SyncVectorEnv, observation_mode="different"))
    envs.reset()
    assert envs.observation_space.sample() in envs.observation_space


def test_a_vectors_sample_takes_masks_and_probabilities_as_gymnasium_does(refused):
    masks = tuple(np.eye(1000, dtype=np.int8)[[7, 3]])
    space = vector().action_space
    assert space.sample(masks).tolist() == [7, 3]
    assert space.sample(None, tuple(mask.astype(float) for mask in masks)).tolist() == [7, 3]
    with refused("invalid-options", "2 members"):
        space.sample(masks[:1])

    def make(index):
        env = Echo()
        env.action_space = Dict(move=env.action_space)
        return env

    assert vector(make).action_space.sample({"move": masks})["move"].tolist() == [7, 3]


@pytest.mark.parametrize("global_seed", [42, None])
def test_a_spec_goes_through_json_with_every_option(global_seed, refused):
    options = {"seeds": run(global_seed), "name": "train", "seed_bits": np.int64(32), "on_outer_seed": "ignore"}
    env = GymEnvironment(gym.make("CartPole-v1"), **options)
    text = env.spec.to_json()
    rebuilt = gym.make(EnvSpec.from_json(text))
    assert isinstance(rebuilt, GymEnvironment)
    assert rebuilt.reset(seed=1)[1] == env.reset()[1]
    with refused("invalid-options", "eval"):
        gym.make(EnvSpec.from_json(text.replace('"train"', '"eval"', 1)))


class Rebuilt(Echo, EzPickle):
    def __init__(self):
        Echo.__init__(self)
        EzPickle.__init__(self)

    def reset(self, *, seed=None, options=None):
        return seed, {}


class Reduced(Echo):
    def __reduce__(self):
        return Reduced, ()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("kind", [Rebuilt, Reduced])
def test_a_copy_that_lost_its_state_does_not_go_on_under_the_same_label(kind, duplicate, refused):
    env = named(kind())
    env.reset(options={"episode": 4})
    other = duplicate(env)
    with refused("no-episode", 'mid-episode.*"episode": 4'):
        other.step(0)
    assert copy.copy(env).step(0) == env.step(0)
    assert other.reset() == env.reset()


def test_a_copy_that_kept_its_state_goes_on():
    env = named(gym.make("CartPole-v1"))
    env.reset()
    other = pickle.loads(pickle.dumps(env))
    np.testing.assert_equal(other.step(other.action_space.sample()), env.step(env.action_space.sample()))


def test_the_pickled_state_of_version_0_1_0_goes_on():
    inner = Echo()
    state = {**vars(gym.Wrapper(inner)), "_name": "train", "_root_seed": run().derive_seed("train"), "_next_index": 8}
    env = GymEnvironment.__new__(GymEnvironment)
    env.__setstate__({**state, "_under_way": _episodes.Episode(7, 123, 456)})
    assert env.step(0)[-1] == {"episode_index": 7, "episode_seed": 123}
    assert env.reset()[0] == words("train", 8)[0] >> 11


class NumpyOnWindows:
    """NumPy 1 on Windows, as far as Gymnasium's vectors can tell: `int` means 32 bits."""

    def __getattr__(self, name):
        return getattr(np, name)

    def zeros(self, shape, dtype):
        return np.zeros(shape, np.int32 if dtype is int else dtype)


def test_a_vectors_info_is_whole_where_the_default_integer_has_32_bits(monkeypatch):
    monkeypatch.setattr(gym.vector.vector_env, "np", NumpyOnWindows())
    expected = [words(f"train/{index}", 2**40)[0] >> 11 for index in range(2)]
    envs = vector(vectorizer=partial(SyncVectorEnv, autoreset_mode=AutoresetMode.SAME_STEP))
    infos = envs.reset(options={"episode": 2**40})[1]
    assert (infos["episode_seed"].tolist(), infos["episode_index"].tolist()) == (expected, [2**40] * 2)
    assert envs.step([0, 0])[-1]["final_info"]["episode_seed"].tolist() == expected

    monkeypatch.setattr(_episodes, "_LABEL_TYPE", _episodes._WideInteger)
    foreign = SyncVectorEnv([partial(named, name=f"train/{index}") for index in range(2)])
    assert json.dumps(foreign.reset(options={"episode": 2**40})[1]["episode_seed"].tolist()) == str(expected)


@pytest.mark.parametrize("make", ["CartPole-v1", lambda: Echo()])
def test_a_vector_says_what_makes_a_member(make, refused):
    with refused("invalid-options", "lambda index"):
        vector(make)


def test_an_action_space_has_the_inner_seed_during_a_reset_and_keeps_it_if_the_reset_covers_it():
    expected = Discrete(1000, seed=words("train", 0)[3] >> 33).sample()
    assert named(Sampling()).reset()[1]["opening"] == expected

    def cover(wrapper, seed):
        wrapper.action_space = Discrete(2)
        return wrapper.env.reset(seed=seed)

    env = named(Wrapped(cover))
    env.reset()
    assert "seed" not in vars(env.unwrapped.action_space)
    assert env.unwrapped.action_space.sample() == expected
