import pickle

import pytest
from gymnasium import make
from seedpath import DefaultSeedGenerator
from seedpath.random import Mt19937
from seedpath.rl import Environment, GymEnvironment, InstanceGenerator, RandomSource

RUN = DefaultSeedGenerator(42).for_task("t").for_repetition(0)
WAYS = {"by spawn": lambda: {"source": RandomSource(7)}, "by path": lambda: {"seeds": RUN, "name": "train"}}
each_way = pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)


class TwoSteps:
    """It observes the episode's first draw, and fails where the model or the action says so."""

    def set_dynamics_random_state(self, model, rng):
        model.update(draw=rng.next_uint32(), left=2)

    def reset_dynamics(self, model):
        return model["result"] if "result" in model else (model["draw"], [0, 1], 0.0, False, {"own": 1})

    def step_dynamics(self, model, action):
        model["left"] -= 1
        return model["draw"], [0, 1], 1 / action, model["left"] == 0, {}


def test_by_path_it_has_the_episodes_of_a_gym_environment():
    env, gym = Environment(TwoSteps(), seeds=RUN, name="a"), GymEnvironment(make("CartPole-v1"), seeds=RUN, name="a")
    for index in (None, None, 7, None, 0):
        labels = gym.reset(options=None if index is None else {"episode": index})[1]
        assert env.reset({}, episode=index)[-1] == {"own": 1, **labels}
        assert env.step(1)[-1] == labels
        assert env.action_rng.random() == gym.action_space.np_random.random()


@each_way
def test_an_environment_and_an_instance_generator_draw_alike(way):
    env, instances = Environment(TwoSteps(), **way()), InstanceGenerator(Mt19937.next_uint32, **way())
    draws = [next(instances) for _ in range(3)]
    assert [env.reset({})[0] for _ in range(3)] == draws
    assert len(set(draws)) == 3


@each_way
@pytest.mark.parametrize("result", [None, (0, {}), (0, None, 0.0, 1, {}), (0, None, 0.0, True, None)])
def test_a_failed_reset_uses_up_nothing_and_ends_the_episode(way, result, refused):
    env, twin = Environment(TwoSteps(), **way()), Environment(TwoSteps(), **way())
    assert env.reset({}) == twin.reset({})
    with refused("invalid-environment", "reset_dynamics returned"):
        env.reset({"result": result})
    with refused("no-episode"):
        env.step(1)
    assert env.reset({}) == twin.reset({})


@each_way
def test_a_failed_instance_is_drawn_again(way):
    divisors = [1, 0]
    instances = InstanceGenerator(lambda rng: rng.next_uint32() // divisors.pop(), **way())
    with pytest.raises(ZeroDivisionError):
        next(instances)
    assert next(instances) == next(InstanceGenerator(Mt19937.next_uint32, **way()))


@each_way
def test_a_step_needs_an_episode(way, refused):
    env = Environment(TwoSteps(), **way())
    with refused("no-episode"):
        env.step(1)
    env.reset({})
    assert [env.step(1)[3], env.step(1)[3]] == [False, True]
    with refused("no-episode"):
        env.step(1)
    env.reset({})
    with pytest.raises(ZeroDivisionError):
        env.step(0)
    with refused("no-episode"):
        env.step(1)


@each_way
def test_a_pickle_goes_on_as_the_original(way):
    env = Environment(TwoSteps(), **way())
    env.reset({})
    copy = pickle.loads(pickle.dumps(env))
    assert [copy.step(1), copy.reset({})] == [env.step(1), env.reset({})]


def test_an_instance_by_index_does_not_move_the_iterator(refused):
    instances = InstanceGenerator(Mt19937.next_uint32, seeds=RUN, name="a")
    assert [instances.at(1), instances.at(0)][::-1] == [next(instances), next(instances)]
    with refused("invalid-episode"):
        instances.at(None)


def test_constant_and_disabled_seeds():
    def first(seeds, **options):
        return Environment(TwoSteps(), seeds=seeds, name="a", **options).reset({})

    other, disabled = RUN.for_repetition(1), DefaultSeedGenerator()
    assert first(RUN) != first(other)
    assert first(RUN, per_repetition=False) == first(other, per_repetition=False)
    assert first(disabled)[-1] == {"own": 1, "episode_index": 0}
    assert len({first(disabled)[0] for _ in range(3)}) > 1


def test_each_way_refuses_what_belongs_to_the_other(refused):
    spawned, named = (Environment(TwoSteps(), **way()) for way in WAYS.values())
    instances = InstanceGenerator(Mt19937.next_uint32, source=RandomSource(7))
    for misuse in (lambda: spawned.reset({}, episode=0), lambda: spawned.action_rng, lambda: instances.at(0)):
        with refused("not-seeded-by-path"):
            misuse()
    with refused("seeded-by-path"):
        named.seed(1)
    with refused("no-episode"):
        named.action_rng.random()


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"seeds": RUN},
        {"name": "a"},
        {"source": 7},
        {"source": RandomSource(7), "seeds": RUN, "name": "a"},
        {"source": RandomSource(7), "per_repetition": False},
    ],
)
def test_exactly_one_way_is_needed(options, refused):
    with refused("invalid-options"):
        Environment(TwoSteps(), **options)


def test_a_refused_object_takes_no_spawn(refused):
    source = RandomSource(7)
    for kind in (Environment, InstanceGenerator):
        with refused("invalid-environment"):
            kind(object(), source=source)
    assert source.spawn().position == RandomSource(7).spawn().position


@pytest.mark.parametrize(
    ("words", "index"),
    [([1] * 623, 0), ([1] * 624, 625), ([1] * 624, True), ([2**32] * 624, 0), ([1.0] * 624, 0), ([1] + [0] * 623, 0)],
)
def test_a_damaged_position_is_refused(words, index, refused):
    with refused("invalid-stream-state"):
        Mt19937.from_position(words, index)
