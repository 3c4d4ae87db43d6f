from gymnasium import Env
from gymnasium.spaces import Discrete

from ..random import Mt19937
from ..rl import Environment, GymEnvironment, InstanceGenerator, RandomSource, VectorEnvironment, draw_solver_seeds
from .values import FixedSeed, Json, Operation, read_generator, read_number, written


class _Choices(Discrete[Json]):
    """It remembers the last seed that it was given."""

    last_seed: int | None = None

    def seed(self, seed: int | None = None) -> Json:
        self.last_seed = seed
        return super().seed(seed)


class _Countdown(Env[Json, Json]):
    """Every episode ends after `length` steps."""

    def __init__(self, length: int = 1, choices: int = 2) -> None:
        self.observation_space, self.action_space = Discrete(1), _Choices(choices)
        self._length = self._left = length

    def reset(self, *, seed: int | None = None, options: Json = None) -> tuple[int, dict[str, object]]:
        self._left = self._length
        return 0, {}

    def step(self, action: object) -> tuple[int, float, bool, bool, dict[str, object]]:
        self._left -= 1
        return 0, 0.0, self._left == 0, False, {}


class _Solver:
    """Its model is a dict of parameters, and is also the observation."""

    def set_dynamics_random_state(self, model: dict[str, int], rng: Mt19937) -> None:
        model.update(draw_solver_seeds(rng))

    def reset_dynamics(self, model: dict[str, int]) -> Json:
        return model, None, 0.0, True, {}

    def step_dynamics(self, model: dict[str, int], action: object) -> Json:
        return model, None, 0.0, True, {}


class _Scripted(Mt19937):
    def __init__(self, outputs: list[str]) -> None:
        self._outputs = map(int, outputs)

    def next_uint32(self) -> int:
        return next(self._outputs)


def _draws(rng: Mt19937, count: str) -> list[int]:
    return [rng.next_uint32() for _ in range(int(count))]


def _spawn(given: Json) -> object:
    source = RandomSource(read_number(given["seed"]))
    return written([_draws(source.spawn(), given["draws"]) for _ in range(int(given["spawns"]))])


def _resets(given: Json) -> object:
    source = RandomSource(read_number(given["source_seed"]))
    for _ in range(int(given["built_before"])):
        InstanceGenerator(draw_solver_seeds, source=source)
    env = Environment(_Solver(), source=source)
    drawn = []
    for seed in given["seeds"]:
        if seed is not None:
            env.seed(read_number(seed))
        drawn.append(env.reset({})[0])
    return written(drawn)


def _solver_seeds(given: Json) -> object:
    rng = _Scripted(given["outputs"])
    return written({**draw_solver_seeds(rng), "next": rng.next_uint32()})


def _started(given: Json) -> tuple[Json, dict[str, object]]:
    """The action space and the `info` of an environment that has started the given episode."""
    env = GymEnvironment(_Countdown(choices=int(given.get("choices", 2))), seeds=FixedSeed(given["root_seed"]), name="")
    _, info = env.reset(options={"episode": read_number(given["index"])})
    return env.action_space, info


def _episode_seeds(given: Json) -> object:
    action_space, info = _started(given)
    return written({"episode_seed": info["episode_seed"], "action_seed": action_space.last_seed})


def _episode_generator(given: Json) -> object:
    instances = InstanceGenerator(lambda rng: _draws(rng, given["draws"]), seeds=FixedSeed(given["root_seed"]), name="")
    return written(instances.at(read_number(given["index"])))


def _actions(given: Json) -> object:
    action_space, _ = _started(given)
    return written([int(action_space.sample()) for _ in range(int(given["draws"]))])


def _episodes(given: Json) -> object:
    seeds, per_repetition = read_generator(given)
    env = GymEnvironment(_Countdown(), seeds=seeds, name=given["name"], per_repetition=per_repetition)
    options = [None if index is None else {"episode": read_number(index)} for index in given["resets"]]
    return written({"infos": [env.reset(options=each)[1] for each in options], "log": seeds.seed_log})


def _vector(given: Json) -> object:
    seeds, per_repetition = read_generator(given)
    members = [_Countdown(int(length)) for length in given["lengths"]]
    size = len(members)
    env = VectorEnvironment(
        lambda index: members[index], seeds=seeds, name=given["name"], size=size, per_repetition=per_repetition
    )
    batches = [env.reset()[1], *(env.step([0] * size)[-1] for _ in range(int(given["steps"])))]
    keys = [key for key in batches[0] if not key.startswith("_")]
    infos = [[{key: int(batch[key][index]) for key in keys} for index in range(size)] for batch in batches]
    return written({"infos": infos, "log": seeds.seed_log})


EPISODE_SEEDS: dict[str, Operation] = {
    "episode_seeds": _episode_seeds,
    "actions": _actions,
    "episodes": _episodes,
    "vector": _vector,
}
EPISODES: dict[str, Operation] = {
    **EPISODE_SEEDS,
    "spawn": _spawn,
    "resets": _resets,
    "solver_seeds": _solver_seeds,
    "episode_generator": _episode_generator,
}
