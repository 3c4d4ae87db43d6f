"""A space that a program seeded by hand keeps its stream, and any other gets the episode's."""

import json
import pickle
from pathlib import Path

import pytest
from fixtures.hand_seeded import PROGRAMS, SIZE, Sampling, named, play, values_of
from gymnasium.spaces import Dict, Discrete, Sequence

RELEASED = json.loads((Path(__file__).parent / "fixtures" / "hand-seeded-0.1.0.json").read_bytes())


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_gives_the_values_of_version_0_1_0(name):
    assert values_of(name) == RELEASED[name]


@pytest.mark.parametrize("sampled", ["observation_space", "action_space"])
def test_a_space_that_was_only_sampled_or_copied_or_seeded_by_another_wrapper_gets_its_seed(sampled):
    expected, base = play(named(Sampling(sampled))), Sampling(sampled)
    getattr(base, sampled).sample()
    assert play(named(base)) == expected
    assert play(named(base)) == expected
    assert play(named(pickle.loads(pickle.dumps(base)))) == expected


def test_the_unseeded_parts_of_a_space_follow_the_episode():
    def sample(*episodes):
        env = named(Sampling("action_space"))
        env.observation_space = Dict(a=Discrete(SIZE, seed=5), b=Discrete(SIZE), c=Sequence(Discrete(SIZE)))
        for episode in episodes:
            env.reset(options={"episode": episode})
            drawn = env.observation_space.sample()
        return drawn["b"], drawn["c"]

    assert sample(0, 1, 2) == sample(2) != sample(1)
