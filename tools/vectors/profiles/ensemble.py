"""The ensemble of the `requests` profile, played on OpenEvolve with models that only report their seed."""

import asyncio
from collections.abc import Iterator
from typing import Any

import reference_schemes
from cases import Case, Files, float_bits, installed
from openevolve.config import LLMModelConfig
from openevolve.llm.ensemble import LLMEnsemble
from reference_requests import Json, request_path

Models = list[tuple[float, int | None]]
"""Weight and seed."""


class ReportingModel:
    """Like OpenEvolve's own client, it falls back on its configured seed."""

    def __init__(self, config: Any) -> None:
        self.config = config

    async def generate(self, _prompt: str, **options: int) -> tuple[int, int | None]:
        return int(self.config.name), options.get("seed", self.config.random_seed)


class Player:
    def __init__(self, models: Models, iteration: str = "") -> None:
        configs = [
            LLMModelConfig(name=str(index), weight=weight, random_seed=seed, init_client=ReportingModel)
            for index, (weight, seed) in enumerate(models)
        ]
        self.models, self.peer, self.task = models, LLMEnsemble(configs), ""
        if iteration:
            self.reseed(iteration)

    def reseed(self, iteration: str) -> None:
        self.peer.reseed(int(iteration))
        self.task = iteration

    def generate(self, explicit: str | None, sample: int, attempt: int) -> Json:
        options = {} if explicit is None else {"seed": int(explicit)}
        index, seed = asyncio.run(self.peer.generate("prompt", **options))
        own = self.models[index][1]
        # OpenEvolve has no samples or attempts, so it gives only the pick for them.
        if (sample or attempt) and explicit is None and own is not None:
            seed = reference_schemes.seed("classic", own, self.task, None, request_path("request", 0, sample, attempt))
        return {"model": str(index), "seed": None if seed is None else str(seed)}


def play(players: dict[str, Player], call: Json) -> object:
    player = players[call["on"]]
    if call["call"] == "generate":
        return player.generate(call["seed"], int(call["sample"]), int(call["attempt"]))
    if call["call"] == "generate_samples":
        return [player.generate(None, sample, int(call["attempt"])) for sample in range(int(call["count"]))]
    if call["call"] == "reseed":
        player.reseed(call["iteration"])
    else:
        players[call["as"]] = Player(player.models, call["iteration"])
    return None


def encode(models: Models, calls: list[Json]) -> Json:
    encoded = [{"weight": float_bits(weight), "seed": None if seed is None else str(seed)} for weight, seed in models]
    return {"models": encoded, "calls": calls}


def played(name: str, rule: int, hunts: str, models: Models, calls: list[Json]) -> Case:
    players = {"root": Player(models)}
    source = installed("openevolve")
    if any(call.get(key, "0") != "0" for call in calls for key in ("sample", "attempt", "count")):
        source += f" for picks; {reference_schemes.SOURCE} for samples and attempts"
    value = [play(players, call) for call in calls]
    return Case(name, f"requests-{rule}", hunts, source, "ensemble", encode(models, calls), {"value": value})


def generate(seed: str | None = None, sample: int = 0, attempt: int = 0, on: str = "root") -> Json:
    return {"on": on, "call": "generate", "seed": seed, "sample": str(sample), "attempt": str(attempt)}


def reseed(iteration: int) -> Json:
    return {"on": "root", "call": "reseed", "iteration": str(iteration)}


def iterations(count: int) -> list[Json]:
    return [call for iteration in range(count) for call in (reseed(iteration), generate())]


def samples(count: int, attempt: int = 0) -> Json:
    return {"on": "root", "call": "generate_samples", "count": str(count), "attempt": str(attempt)}


PAIR: Models = [(0.5, 42), (0.5, 123)]
MANY = [generate()] * 12


def picks() -> Iterator[Case]:
    for seed in (191216760, 42, 123, 0, -7, 2**53 - 1):
        label = str(seed).replace("-", "minus-")
        for first, second in ((0.8, 0.2), (0.5, 0.5)):
            models: Models = [(first, seed), (second, seed)]
            yield played(f"iterations-{label}-{first}", 6, "another text as the stream's seed", models, iterations(20))
        yield played(f"never-reseeded-{label}", 5, "seeding the first stream with text", [(1, seed), (1, 5)], MANY)
    weights = {"whole": (3, 1, 4), "zeros": (0, 1, 0, 1, 0), "overflow": (1e308, 1.5e308), "tiny": (5e-324, 1e-323)}
    for name, each in weights.items():
        yield played(f"weights-{name}", 4, "not normalising", [(w, 42 + i) for i, w in enumerate(each)], MANY)
    yield played("one-stream", 5, "restarting the stream for each request", PAIR, [reseed(3), *MANY])
    yield played("reseed-again", 6, "going on with the old stream", PAIR, [reseed(3), *MANY[:4]] * 2)
    yield played("largest-iteration", 6, "a 32-bit iteration", PAIR, [reseed(2**53 - 1), *MANY[:4]])
    copies = [{"on": "root", "call": "for_iteration", "iteration": name, "as": name} for name in "34"]
    turns = [generate(on=name) for name in ("3", "root", "4")] * 6
    yield played("for-iteration", 6, "copies that share a stream or an iteration", PAIR, [*copies, *turns])


def seeds() -> Iterator[Case]:
    yield played("picked-model", 7, "deriving from the first model's seed", PAIR, iterations(10))
    yield played("model-without-seed", 7, "borrowing another model's seed", [(1, 42), (1, None)], iterations(10))
    yield played("no-seeds", 7, "making up a seed", [(1, None)], [generate(), *iterations(2), samples(2)])
    yield played("only-second-seeded", 7, "asking the first model for a seed", [(0, None), (1, 42)], iterations(3))
    steps = [generate(sample=1), generate(attempt=1), generate(sample=2, attempt=3)]
    yield played("sample-and-attempt", 7, "adding to the seed", PAIR, [reseed(3), *steps])
    yield played("own-seeds", 8, "taking a new ensemble as iteration 0", PAIR, MANY)
    yield played("own-seed-samples", 8, "one seed for every sample", PAIR, [*steps, samples(4)])
    explicit = [generate("7"), generate("0"), generate("7", 1, 2), *MANY[:6]]
    yield played("explicit", 9, "dropping 0, or taking no pick", PAIR, [*explicit, reseed(3), *explicit])
    yield played(
        "samples", 10, "one pick or one seed for all", PAIR, [reseed(3), samples(8), samples(2, 1), generate()]
    )


def refusals() -> Iterator[Case]:
    bad = {"none": (), "zero": (0, 0), "negative": (2, -1), "nan": (1, float("nan")), "infinite": (1, float("inf"))}
    for name, weights in bad.items():
        given = encode([(weight, 42) for weight in weights], [])
        yield Case(
            f"weights-{name}", "requests-4", "no check", "the spec", "ensemble", given, {"error": "invalid-ensemble"}
        )
    given, expected = encode(PAIR, [reseed(-1)]), {"error": "invalid-options"}
    yield Case(
        "iteration-negative", "requests-6", "no check", "the spec", "ensemble", given, {**expected}, "negative-index"
    )


def files() -> Files:
    return {f"requests/ensemble-{group.__name__}": list(group()) for group in (picks, seeds, refusals)}
