"""The `episodes` profile, by path: NumPy's SeedSequence, and Gymnasium under a wrapper written from the rules."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial

import gymnasium
import libstdcxx_episodes as libstdcxx
import numpy as np
import reference_schemes as reference
from cases import Case, Files, installed

NUMPY = installed("numpy")
GYMNASIUM = f"{installed('gymnasium')} under the {reference.SOURCE}"
LAST_INDEX = 2**53 - 1

Info = dict[str, str]


def episode_seeds(root_seed: int, index: int) -> tuple[int, int]:
    words = np.random.SeedSequence(root_seed, spawn_key=(index,)).generate_state(2, np.uint64)
    return int(words[0]) >> 11, int(words[1]) >> 11


@dataclass(frozen=True)
class Named:
    scheme: str = "classic"
    global_seed: str | None = "42"
    task: str = "t"
    repetition: str | None = "0"
    name: str = "train"

    def log(self) -> dict[str, str]:
        if self.global_seed is None:
            return {}
        repetition = None if self.repetition is None else int(self.repetition)
        return {self.name: str(reference.seed(self.scheme, int(self.global_seed), self.task, repetition, self.name))}

    def info(self, index: int) -> Info:
        info = {"episode_index": str(index)}
        if self.global_seed is not None:
            info["episode_seed"] = str(episode_seeds(int(self.log()[self.name]), index)[0])
        return info


class Member(gymnasium.Env[int, int]):
    """Its episodes have one length. Gymnasium decides when it is reset."""

    def __init__(self, length: int) -> None:
        self.observation_space = self.action_space = gymnasium.spaces.Discrete(1)  # type: ignore[assignment]
        self.length, self.index, self.left = length, -1, 0

    def reset(self, *, seed: int | None = None, options: object = None) -> tuple[int, dict[str, int]]:
        self.index, self.left = self.index + 1, self.length
        return 0, {"index": self.index}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, int]]:
        self.left -= 1
        return 0, 0.0, self.left == 0, False, {"index": self.index}


POINTS = [
    ("first", 1353160734, 0, "episodes counted from 1, or the root seed used for the first"),
    ("seventh", 1353160734, 7, "root + k, or the low 53 bits"),
    ("root-0", 0, 0, "a root seed of 0 taken for none"),
    ("wide-root", 508831635127526, 3, "a root seed cut to 32 bits"),
    ("two-word-index", 42, 2**32, "an index cut to 32 bits"),
    ("largest", LAST_INDEX, LAST_INDEX, "a value that passes through a float"),
]


def seeds() -> Iterator[Case]:
    for name, root, index, hunts in POINTS:
        given: dict[str, object] = {"root_seed": str(root), "index": str(index)}
        episode, action = episode_seeds(root, index)
        pair = {"episode_seed": str(episode), "action_seed": str(action)}
        yield Case(name, "episodes-7", hunts, NUMPY, "episode_seeds", given, {"value": pair})

        outputs: dict[str, object] = {
            "value": [str(x) for x in libstdcxx.draw("raw", episode % 2**32, episode >> 32, 4)]
        }
        hunts, source = "an episode seed cut to 32 bits, or its words swapped", f"{NUMPY} and {libstdcxx.SOURCE}"
        yield Case(
            f"generator-{name}", "episodes-10", hunts, source, "episode_generator", {**given, "draws": "4"}, outputs
        )

        space = gymnasium.spaces.Discrete(1000, seed=action)
        actions: dict[str, object] = {"value": [str(space.sample()) for _ in range(6)]}
        hunts, given = "actions drawn from the episode's own seed", {**given, "choices": "1000", "draws": "6"}
        yield Case(f"actions-{name}", "episodes-8", hunts, installed("gymnasium"), "actions", given, actions)


def episodes_case(name: str, rule: str, hunts: str, named: Named, resets: list[int | None]) -> Case:
    infos, index = [], -1
    for wanted in resets:
        index = index + 1 if wanted is None else wanted
        infos.append(named.info(index))
    given = {**asdict(named), "resets": [None if wanted is None else str(wanted) for wanted in resets]}
    value = {"infos": infos, "log": named.log()}
    return Case(name, rule, hunts, f"{NUMPY} under the {reference.SOURCE}", "episodes", given, {"value": value})


def episodes() -> Iterator[Case]:
    for name, rule, hunts, named in [
        ("train", "episodes-6", "a derivation for each episode", Named()),
        ("eval", "episodes-6", "a name that is ignored", Named(name="eval")),
        ("repetition-1", "episodes-6", "a constant seed by default", Named(repetition="1")),
        ("constant", "episodes-6", "a constant seed that follows the repetition", Named(repetition=None)),
        ("wide", "episodes-6", "a root seed cut to 31 bits", Named(scheme="wide")),
        ("global-seed-0", "episodes-12", "a global seed of 0 taken for none", Named(global_seed="0")),
        ("disabled", "episodes-12", "a default seed for a disabled generator", Named(global_seed=None)),
    ]:
        yield episodes_case(name, rule, hunts, named, [None, None, None])
    hunts = "a count that ignores a direct start"
    yield episodes_case("direct-start", "episodes-9", hunts, Named(), [7, None, 7, 2, None])
    yield episodes_case("back-to-0", "episodes-9", "index 0 taken for none", Named(), [None, None, 0, None])
    for name, index, needs in [("index-2-to-the-53", 2**53, None), ("negative-index", -1, "negative-index")]:
        given = {**asdict(Named()), "resets": [str(index)]}
        refused: dict[str, object] = {"error": "invalid-episode"}
        yield Case(name, "episodes-7", "an index that is wrapped", reference.SOURCE, "episodes", given, refused, needs)


def vector_case(name: str, hunts: str, named: Named, lengths: list[int], steps: int) -> Case:
    members = [replace(named, name=f"{named.name}/{index}") for index in range(len(lengths))]
    vector = gymnasium.vector.SyncVectorEnv([partial(Member, length) for length in lengths])
    rows = [vector.reset()[1], *(vector.step(np.zeros(len(lengths), int))[4] for _ in range(steps))]
    infos = [[member.info(int(index)) for member, index in zip(members, row["index"], strict=True)] for row in rows]
    log = {path: seed for member in members for path, seed in member.log().items()}
    given = {**asdict(named), "lengths": list(map(str, lengths)), "steps": str(steps)}
    return Case(name, "episodes-11", hunts, GYMNASIUM, "vector", given, {"value": {"infos": infos, "log": log}})


def vectors() -> Iterator[Case]:
    yield vector_case("uneven-episodes", "one count shared by the members", Named(), [1, 2, 5], 6)
    yield vector_case("four-of-seed-0", "seed + i", Named(global_seed="0"), [1] * 4, 0)
    yield vector_case("four-of-seed-1", "seed + i", Named(global_seed="1"), [1] * 4, 0)
    yield vector_case(
        "eleven-of-seed-0", "a path that holds the size, or is padded", Named(global_seed="0"), [1] * 11, 0
    )
    yield vector_case("one-member", "a lone member under the vector's own name", Named(), [2], 3)
    yield vector_case("constant", "members that ignore a constant seed", Named(repetition=None), [1, 1], 0)
    yield vector_case("disabled", "a default seed for a disabled generator", Named(global_seed=None), [1, 2], 2)


def files() -> Files:
    return {"episodes/seeds": list(seeds()), "episodes/named": list(episodes()), "episodes/vectors": list(vectors())}
