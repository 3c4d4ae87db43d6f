import random
from collections import deque
from dataclasses import dataclass
from datetime import date
from itertools import count
from threading import Lock
from types import SimpleNamespace

import gymnasium as gym
import numpy as np
import pytest
from seedpath import DefaultSeedGenerator
from seedpath.rl import GymEnvironment, VectorEnvironment, check_environment

RUN = DefaultSeedGenerator(42).for_task("t").for_repetition(0)


class Walk(gym.Env):
    """A correct walk of six steps that reuses its buffer. Each test below overrides one thing."""

    def __init__(self):
        self.observation_space, self.action_space = gym.spaces.Box(0, 99, (2,), float), gym.spaces.Discrete(2)
        self.position, self.steps, self.rng = np.zeros(2), 0, None

    def reset(self, *, seed=None, options=None):
        self.sow(seed)
        self.clear()
        self.steps = 0
        return self.position, {"seed": seed}

    def step(self, action):
        self.steps += 1
        self.position[1] += self.force(action) + self.noise()
        return self.position, 1.0, self.steps == 6, False, self.info()

    def sow(self, seed):
        self.rng = np.random.default_rng(seed)

    def clear(self):
        self.position.fill(0)

    def force(self, action):
        return action

    def noise(self):
        return self.rng.random()

    def info(self):
        return {}


def walk(**overrides):
    return type("Changed", (Walk,), overrides)


def seeded_by(narrow):
    return walk(sow=lambda self, seed: Walk.sow(self, narrow(seed)))


def by_path(make, **options):
    """The same environment seeded by path, under a wrapper that changes what is observed."""

    def wrapped():
        env = GymEnvironment(make(), seeds=RUN, name="train", **options)
        return gym.wrappers.TransformObservation(env, np.negative, None)

    return wrapped


def place(make, **options):
    report = check_environment(make, **options)
    assert bool(report) == report.ok == (report.problem is None)
    return report.problem and (report.problem.kind, report.problem.episode, report.problem.step, report.problem.field)


IGNORED_SEED = ("ignored-seed", None, None, None)


@pytest.mark.parametrize(
    "make", [Walk, by_path(Walk), lambda: gym.make("CartPole-v1"), lambda: gym.make("Blackjack-v1")]
)
def test_a_right_environment_passes(make):
    assert place(make) is None


def test_the_global_generator_at_step_2_is_caught_there():
    make = walk(noise=lambda self: random.random() if self.steps == 2 else self.rng.random())
    assert place(make) == place(by_path(make)) == ("not-repeatable", 0, 2, "observation[1]")
    assert check_environment(make).problem.message.startswith("Episode 0, step 2: observation[1] was ")


def test_a_seed_of_0_taken_for_none_is_caught():
    assert place(seeded_by(lambda seed: seed or None)) == ("not-repeatable", 0, 1, "observation[1]")


def test_state_that_leaks_is_caught_even_if_only_from_an_abandoned_episode():
    assert place(walk(clear=lambda self: None)) == ("state-leak", 1, 0, "observation[1]")
    assert place(walk(clear=lambda self: self.steps == 6 and self.position.fill(0)))[0] == "state-leak"


def test_instances_that_share_a_generator_are_caught():
    make = walk(sow=lambda self, seed: random.seed(seed), noise=lambda self: random.random())
    assert place(make) == ("shared-state", 0, 1, "observation[1]")


def test_an_ignored_seed_is_caught_although_info_echoes_it():
    assert place(walk(sow=lambda self, seed: self.rng or Walk.sow(self, 1))) == IGNORED_SEED


@pytest.mark.parametrize(
    ("narrow", "message"),
    [
        (lambda seed: min(seed, 2**31 - 1), "one episode, but 128 of the seeds 1 to 128"),
        (lambda seed: seed % 4 if seed > 2**32 else seed, "only 4 different"),
        (lambda seed: int(np.float32(seed)) % 2**28, "clamped or rounded"),
    ],
)
def test_a_seed_that_is_clamped_or_rounded_is_caught(narrow, message):
    for make in (seeded_by(narrow), by_path(seeded_by(narrow))):
        assert message in check_environment(make).problem.message


@pytest.mark.parametrize(
    "narrow",
    [
        lambda seed: np.random.default_rng(seed).integers(2),
        lambda seed: int(np.random.default_rng(seed).random() < 0.05),
        lambda seed: np.random.default_rng(seed).integers(30),
        lambda seed: seed % 2**32,
    ],
)
def test_an_environment_with_few_episodes_passes(narrow):
    assert place(seeded_by(narrow)) is place(by_path(seeded_by(narrow))) is None


def test_a_seed_that_is_always_cut_down_is_caught_by_who_knows_how_many_episodes_there_are():
    assert place(seeded_by(lambda seed: seed % 5), distinct_episodes=5) is None
    assert place(seeded_by(lambda seed: seed % 5), distinct_episodes=6) == IGNORED_SEED


def test_a_policy_with_its_own_randomness_does_not_hide_a_clamped_seed():
    calls = count()
    assert place(seeded_by(lambda seed: min(seed, 999)), choose_action=lambda rng, last: next(calls)) == IGNORED_SEED


def test_seeds_have_the_given_width():
    legacy = walk(sow=lambda self, seed: setattr(self, "rng", np.random.RandomState(seed)))
    with pytest.raises(ValueError, match="seed_bits=32"):
        check_environment(legacy)
    assert place(legacy, seed_bits=32) is place(by_path(legacy, seed_bits=32)) is None
    clamped = seeded_by(lambda seed: min(seed, 2**31 - 1))
    assert place(clamped, seed_bits=32) == place(by_path(clamped, seed_bits=32)) == IGNORED_SEED
    assert place(clamped, seed_bits=31) is None


def test_an_environment_without_randomness_passes_when_it_says_so():
    assert place(walk(noise=lambda self: 0)) == IGNORED_SEED
    assert place(walk(noise=lambda self: 0), stochastic=False) is None


@pytest.mark.parametrize("reused", [np.zeros(1), [0]])
def test_a_policy_may_reuse_a_buffer_and_the_environment_may_change_it(reused):
    def force(self, action):
        value, action[0] = action[0], 0
        return value

    def choose_action(rng, last):
        reused[0] = rng.integers(1, 100)
        return reused

    assert place(walk(force=force), choose_action=choose_action) is None


def test_an_action_that_is_known_by_identity_arrives_as_itself():
    moves = [object(), object()]
    make = walk(force=lambda self, move: moves.index(move))
    assert place(make, choose_action=lambda rng, last: moves[rng.integers(2)]) is None


@dataclass(slots=True)
class Slotted:
    score: int


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("info.value", lambda later: -0.0 if later else 0.0),
        ("info.value", lambda later: 1 + later * 2**-52),
        ("info.value", lambda later: True if later else 1),
        ("info.value", lambda later: np.float32(later)),
        ("info.value", lambda later: np.zeros(2, np.int8 if later else np.uint8)),
        ("info.value[1][0]", lambda later: np.array([[0], [later]])),
        ("info.value[0]", lambda later: np.ma.array([1], mask=[later])),
        ("info.value[0].a", lambda later: np.array([{"a": later}])),
        ("info.value.length", lambda later: deque([1] * (1 + later))),
        ("info.value.extra", lambda later: {"extra": None} if later else {}),
        ("info.value[7]", lambda later: {7: later}),
        ("info.value[0]", lambda later: {later}),
        ("info.value.score", Slotted),
        ("info.value._hidden", lambda later: SimpleNamespace(_hidden=later)),
        ("info.value.__args__[0]", lambda later: date(2020, 1, 1 + later)),
        ("info.value.__args__[1]", lambda later: complex(0, later)),
    ],
)
def test_a_difference_is_seen_unless_it_is_ignored(field, value):
    def changing():
        calls = count()
        return walk(info=lambda self: {"value": value(int(next(calls) > 0))})

    assert place(changing()) == ("not-repeatable", 0, 1, field)
    assert place(changing(), ignore=["info.value"], episodes=2) is None


def test_one_item_of_an_array_can_be_ignored():
    make = walk(info=lambda self: {"value": np.array([1, random.random()])})
    assert place(make, ignore=["info.value[1]"]) is None
    assert place(make, ignore=["info.value[0]"])[-1] == "info.value[1]"


def test_nan_cycles_functions_and_the_order_of_sets_are_no_difference():
    def info(self):
        value = {"loss": float("nan"), "losses": np.array([np.nan]), "render": lambda: 0}
        value.update(value=value, seen=set(random.sample([0, 8, 16], 3)))
        return value

    assert place(walk(info=info)) is None


def test_what_cannot_be_compared_is_refused_until_it_is_ignored(refused):
    make = walk(info=lambda self: {"lock": Lock()})
    with refused("invalid-environment", r"ignore=\['info.lock'\]"):
        check_environment(make)
    assert place(make, ignore=["info.lock"]) is None


def test_every_instance_is_closed():
    made, closed = [], []
    kind = walk(close=lambda self: closed.append(self))
    check_environment(lambda: made.append(kind()) or made[-1])
    assert len(made) > 20
    assert sorted(map(id, made)) == sorted(map(id, closed))


def test_a_check_that_could_not_fail_is_refused(refused):
    one = Walk()
    for make in (
        lambda: gym.Wrapper(one),
        lambda: VectorEnvironment(lambda index: Walk(), seeds=RUN, name="a", size=1),
        walk(reset=lambda self, seed: self.position),
    ):
        with refused("invalid-environment"):
            check_environment(make)
    with refused("invalid-options", "function"):
        check_environment(one)
    wrong = {"episodes": 1, "max_steps": 0, "ignore": "info", "choose_action": 0, "distinct_episodes": 33}
    for option, value in {**wrong, "stochastic": 0, "seed_bits": 32}.items():
        with refused("invalid-options", option):
            check_environment(by_path(Walk), **{option: value})
