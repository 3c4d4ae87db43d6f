"""The boundaries of the `episodes` profile."""

from collections.abc import Iterator
from dataclasses import asdict

import libstdcxx_episodes as libstdcxx
import numpy as np
import reference_schemes as reference
from boundaries import BAD_INDICES, GLOBAL_SEEDS, INDICES, UNTIDY, ZERO_AS_NONE, ZERO_CONSTANT_PATH, ZERO_PATH, first
from cases import Case, Files
from streams.cpython_peer import state_before
from streams.libstdcxx_peer import LibstdcxxPeer

from profiles.episodes_by_path import LAST_INDEX, NUMPY, Named, episode_seeds, episodes_case, vector_case
from profiles.episodes_by_spawn import NAMES

Json = dict[str, object]

INDEX_OF_ONE_WORD = 215929
"""A search found this. Under the root seed 42, its episode seed is below 2^32."""


def point(root: int, index: int, **more: int) -> Json:
    return {key: str(value) for key, value in {"root_seed": root, "index": index, **more}.items()}


def seeds() -> Iterator[Case]:
    for number in INDICES:
        for name, (root, index) in {"root": (number, 1), "index": (7, number)}.items():
            pair = dict(zip(("episode_seed", "action_seed"), map(str, episode_seeds(root, index)), strict=True))
            hunts = "a narrow type, or a wrong count of words"
            yield Case(
                f"{name}-{number}", "episodes-7", hunts, NUMPY, "episode_seeds", point(root, index), {"value": pair}
            )
    for choices in (1, 2, 256, 2**31 + 1, 2**32, 2**32 + 1, 2**53 - 1):
        drawn = np.random.default_rng(episode_seeds(42, 3)[1]).integers(0, choices, 12).tolist()
        hunts, given = "another method for bounded integers, or a narrow bound", point(42, 3, choices=choices, draws=12)
        yield Case(f"actions-{choices}", "episodes-8", hunts, NUMPY, "actions", given, {"value": list(map(str, drawn))})
    index = first([INDEX_OF_ONE_WORD], lambda index: episode_seeds(42, index)[0] < 2**32)
    outputs: Json = {"value": list(map(str, libstdcxx.draw("raw", episode_seeds(42, index)[0], 0, 4)))}
    hunts, source = "a high word of 0 that is left out", f"{NUMPY} and {libstdcxx.SOURCE}"
    given = point(42, index, draws=4)
    yield Case("generator-of-one-word", "episodes-10", hunts, source, "episode_generator", given, outputs)


def named() -> Iterator[Case]:
    hunts = "a name or task that is tidied, or taken as none"
    for name, value in UNTIDY.items():
        yield episodes_case(f"text-{name}", "episodes-6", hunts, Named(task=value, name=value), [None])
    for name in ("empty", "space", "padded", "slashes", "dot", "template", "decomposed"):
        yield vector_case(f"vector-{name}", hunts, Named(name=UNTIDY[name]), [1, 1], 0)
        yield vector_case(f"vector-{name}-constant", hunts, Named(name=UNTIDY[name], repetition=None), [1, 1], 0)
    yield vector_case("vector-of-257", "a member's index in one byte, or in another base", Named(), [1] * 257, 0)
    yield vector_case("vector-wide", "members in the default scheme", Named(scheme="wide", repetition="3"), [1, 2], 2)
    for name, seed in GLOBAL_SEEDS.items():
        yield episodes_case(f"global-{name}", "episodes-6", "a narrow type", Named(global_seed=str(seed)), [None])
    for index in (2**31, 2**32, LAST_INDEX):
        yield episodes_case(f"repetition-{index}", "episodes-6", "a narrow type", Named(repetition=str(index)), [None])
    for index in (2**8, 2**16, 2**31, 2**32, LAST_INDEX):
        yield episodes_case(f"count-to-{index}", "episodes-9", "a narrow count", Named(), [index - 1, None])
    for name, scope in {
        "0": Named(name=ZERO_PATH),
        "0-constant": Named(name=ZERO_CONSTANT_PATH, repetition=None),
    }.items():
        yield episodes_case(f"root-seed-{name}", "episodes-12", ZERO_AS_NONE, scope, [None, None, 7])
    yield episodes_case("same-index-twice", "episodes-9", "a repeat taken as the next", Named(), [None, 0, 0, None])
    yield episodes_case("disabled-direct-start", "episodes-12", "no count", Named(global_seed=None), [2**32, None])
    disabled, hunts = Named(global_seed=None), "a disabled counter that counts in a way of its own"
    for index in (2**8, 2**16, 2**31, 2**32, LAST_INDEX):
        yield episodes_case(f"disabled-count-to-{index}", "episodes-12", hunts, disabled, [index - 1, None])
    yield episodes_case("disabled-going-back", "episodes-12", hunts, disabled, [None, LAST_INDEX, 0, 0, None, 7, None])


def refused_indices() -> Iterator[Case]:
    def refused(name: str, hunts: str, scope: Named, resets: list[str | None], needs: str | None = None) -> Case:
        given: Json = {**asdict(scope), "resets": resets}
        return Case(name, "episodes-7", hunts, reference.SOURCE, "episodes", given, {"error": "invalid-episode"}, needs)

    for name, (index, needs) in BAD_INDICES.items():
        if index != 2**53:
            yield refused(f"index-{name}", "a check after a narrowing cast", Named(), [str(index)], needs)
    yield refused("count-past-the-last", "checking only a given index", Named(), [str(LAST_INDEX), None])
    yield refused("disabled-index", "checking only where a seed is made", Named(global_seed=None), [str(2**53)])
    disabled, hunts = Named(global_seed=None), "checking only where a seed is made"
    for name, (index, needs) in (BAD_INDICES | {"negative": (-1, "negative-index")}).items():
        if index != 2**53:
            yield refused(f"disabled-index-{name}", hunts, disabled, [None, str(index)], needs)
    yield refused("disabled-count-past-the-last", hunts, disabled, [str(LAST_INDEX), None])
    for name, scope in {"enabled": Named(), "disabled": disabled}.items():
        hunts = "checking only the count that follows a given index"
        yield refused(f"{name}-count-through-the-last", hunts, scope, [str(LAST_INDEX - 1), None, None])


def solver_seeds(drawn: list[int]) -> list[dict[str, str]]:
    return [dict(zip(NAMES, map(str, drawn[at : at + 3]), strict=True)) for at in range(0, len(drawn), 3)]


def by_spawn() -> Iterator[Case]:
    def case(name: str, rule: int, hunts: str, op: str, given: Json, value: object) -> Case:
        return Case(name, f"episodes-{rule}", hunts, libstdcxx.SOURCE, op, given, {"value": value})

    for seed in (0, 2**31, 2**32 - 1):
        hunts = "a seed of 0 or of all ones taken as none, or one held in 31 bits"
        given: Json = {"source_seed": str(seed), "built_before": "256", "seeds": [None, str(seed), None]}
        drawn = libstdcxx.draw("solver", seed, 257, 3) + libstdcxx.draw("solver", seed, None, 6)
        yield case(f"seeded-{seed}-after-256-spawns", 4, hunts, "resets", given, solver_seeds(drawn))

    count = 2**31 - 1
    at, under = (remainder * pow(count, -1, 2**32) % 2**32 for remainder in (2, 1))
    scripts = {"at-threshold": [at, at, at, 7], "rejected-thrice": [under, 0, under, at, 0, 2**32 - 1, under, 3, 7]}
    for name, outputs in scripts.items():
        peer = LibstdcxxPeer(state_before(*outputs))
        value = {key: str(peer.perform("uniform_int", {"min": 1, "max": count})) for key in NAMES}
        value["next"] = str(peer.perform("raw", {}))
        hunts = "a threshold that is off by one, or a single retry"
        yield case(name, 5, hunts, "solver_seeds", {"outputs": list(map(str, outputs))}, value)

    for name, seed in {"wraps-to-42": 2**32 + 42, "largest-int64": 2**63 - 1}.items():
        given = {"source_seed": str(seed), "built_before": "0", "seeds": [None]}
        refusal: Json = {"error": "invalid-environment-seed"}
        yield Case(f"source-{name}", "episodes-2", "a wrapped seed", reference.SOURCE, "resets", given, refusal)


def files() -> Files:
    return {"episodes/boundaries": [*seeds(), *named(), *refused_indices(), *by_spawn()]}
