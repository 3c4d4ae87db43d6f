from gymnasium import Env
from gymnasium.spaces import Discrete

from ..random import Mt19937
from ..rl import GymEnvironment, RandomSource, VectorEnvironment, draw_solver_seeds
from ..rl._episodes import EPISODE_OPTION, episode_at
from ..rl._gym_environment import EpisodeWrapper
from ..rl._source import check_environment_seed
from .values import Json, Operation, read_generator, read_number, written


class _Countdown(Env[Json, Json]):
    """Every episode ends after `length` steps."""

    def __init__(self, length: int = 1, choices: int = 2) -> None:
        self.observation_space, self.action_space = Discrete(1), Discrete(choices)
        self._length = self._left = length

    def reset(self, *, seed: int | None = None, options: Json = None) -> tuple[int, dict[str, object]]:
        self._left = self._length
        return 0, {}

    def step(self, action: object) -> tuple[int, float, bool, bool, dict[str, object]]:
        self._left -= 1
        return 0, 0.0, self._left == 0, False, {}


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
    """Python's environment over dynamics is Ecole's own, so this plays one with the package's source and draws."""
    source = RandomSource(read_number(given["source_seed"]))
    *_, rng = (source.spawn() for _ in range(int(given["built_before"]) + 1))
    drawn = []
    for seed in given["seeds"]:
        if seed is not None:
            rng = Mt19937(check_environment_seed(read_number(seed)))
        drawn.append(draw_solver_seeds(rng))
    return written(drawn)


def _solver_seeds(given: Json) -> object:
    rng = _Scripted(given["outputs"])
    return written({**draw_solver_seeds(rng), "next": rng.next_uint32()})


def _episode_seeds(given: Json) -> object:
    episode = episode_at(int(given["root_seed"]), read_number(given["index"]))
    return written({"episode_seed": episode.seed, "action_seed": episode.action_seed})


def _episode_generator(given: Json) -> object:
    high, low = divmod(episode_at(int(given["root_seed"]), read_number(given["index"])).seed or 0, 2**32)
    return written(_draws(Mt19937.from_seed_seq([low, high]), given["draws"]))


def _actions(given: Json) -> object:
    env = EpisodeWrapper(_Countdown(choices=int(given["choices"])), "actions", int(given["root_seed"]))
    env.reset(options={EPISODE_OPTION: read_number(given["index"])})
    return written([int(env.action_space.sample()) for _ in range(int(given["draws"]))])


def _episodes(given: Json) -> object:
    seeds, per_repetition = read_generator(given)
    env = GymEnvironment(_Countdown(), seeds=seeds, name=given["name"], per_repetition=per_repetition)
    options = [None if index is None else {EPISODE_OPTION: read_number(index)} for index in given["resets"]]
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


EPISODES: dict[str, Operation] = {
    "spawn": _spawn,
    "resets": _resets,
    "solver_seeds": _solver_seeds,
    "episode_seeds": _episode_seeds,
    "episode_generator": _episode_generator,
    "actions": _actions,
    "episodes": _episodes,
    "vector": _vector,
}
