"""The `episodes` profile, by spawn: values recorded from Ecole, each confirmed by the C++ library under it."""

import json
from collections.abc import Iterator
from pathlib import Path

import libstdcxx_episodes as libstdcxx
from cases import Case, Files
from reference_schemes import SOURCE as REFERENCE

ECOLE = json.loads((Path(__file__).parents[1] / "recorded" / "ecole-environments.json").read_text())
SOURCE = "ecole 0.8.2, recorded"
NAMES = ("permutationseed", "randomseedshift", "lpseed")


def confirm(recorded: list[int], live: list[int]) -> None:
    if recorded != live:
        raise RuntimeError(f"Ecole gave {recorded}, but this g++ gives {live}. Is its libstdc++ older than 11?")


def spawns() -> Iterator[Case]:
    for seed, streams in ECOLE["spawn"].items():
        for count, outputs in enumerate(streams, start=1):
            confirm(outputs, libstdcxx.draw("raw", int(seed), count, len(outputs)))
        given: dict[str, object] = {"seed": seed, "spawns": str(len(streams)), "draws": str(len(streams[0]))}
        value = [list(map(str, outputs)) for outputs in streams]
        hunts = "spawns counted from 0, or seed + k in place of seed_seq"
        yield Case(f"seed-{seed}", "episodes-1", hunts, SOURCE, "spawn", given, {"value": value})


def resets_input(built_before: int, seeds: list[str | None]) -> dict[str, object]:
    return {"source_seed": "754", "built_before": str(built_before), "seeds": seeds}


def resets_case(name: str, rule: str, hunts: str, given: dict[str, object], drawn: list[dict[str, int]]) -> Case:
    value = [{key: str(seeds[key]) for key in NAMES} for seeds in drawn]
    return Case(name, rule, hunts, SOURCE, "resets", given, {"value": value})


def confirm_solver_seeds(drawn: list[dict[str, int]], seed: int, spawn: int | None) -> None:
    confirm([seeds[key] for seeds in drawn for key in NAMES], libstdcxx.draw("solver", seed, spawn, 3 * len(drawn)))


def resets() -> Iterator[Case]:
    for before, key in enumerate(["global_754_first_env", "global_754_env_after_one_generator"]):
        confirm_solver_seeds(ECOLE[key], 754, before + 1)
        given = resets_input(before, [None] * len(ECOLE[key]))
        hunts = "an object that takes no spawn, or one at each reset"
        yield resets_case(f"after-{before}-generators", "episodes-3", hunts, given, ECOLE[key])
    for seed, drawn in ECOLE["env_seed"].items():
        confirm_solver_seeds(drawn, int(seed), None)
        given = resets_input(0, [seed] + [None] * (len(drawn) - 1))
        hunts = "a generator that starts again at each reset, or is seeded through seed_seq"
        yield resets_case(f"seeded-{seed}", "episodes-4", hunts, given, drawn)
    drawn = ECOLE["env_seed_81_before_each_reset"]
    given = resets_input(0, ["81"] * len(drawn))
    yield resets_case("seeded-before-each-reset", "episodes-4", "a second seeding that is ignored", given, drawn)


def rejection() -> Case:
    recorded = ECOLE["rejection_case"]
    value = {**dict(zip(NAMES, map(str, recorded["params"]), strict=True)), "next": str(recorded["next_raw"])}
    given: dict[str, object] = {"outputs": list(map(str, recorded["raw_outputs"]))}
    hunts = "plain modulo, no rejection, or a range from 0"
    return Case("rejected-outputs", "episodes-5", hunts, SOURCE, "solver_seeds", given, {"value": value})


def refusals() -> Iterator[Case]:
    refused: dict[str, object] = {"error": "invalid-environment-seed"}
    for name, seed, needs in [("2-to-the-32", str(2**32), None), ("negative", "-1", "negative-index")]:
        hunts = "a seed wrapped to 32 bits"
        given: dict[str, object] = {"seed": seed, "spawns": "1", "draws": "1"}
        yield Case(f"source-{name}", "episodes-2", hunts, REFERENCE, "spawn", given, refused, needs)
        given = resets_input(0, [seed])
        yield Case(f"environment-{name}", "episodes-2", hunts, REFERENCE, "resets", given, refused, needs)


def files() -> Files:
    return {
        "episodes/spawns": list(spawns()),
        "episodes/resets": [*resets(), rejection()],
        "episodes/refused-seeds": list(refusals()),
    }
