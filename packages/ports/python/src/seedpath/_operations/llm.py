from functools import partial

from ..llm import EnsembleModel, LLMEnsemble, Provider, apply_seed, request_seed, seed_params
from .values import FixedSeed, Json, Operation, read_float, read_generator, read_number, written


def _apply_seed(given: Json) -> object:
    seed = read_number(given["seed"])
    body, status = apply_seed(given["provider"], given["body"], seed, on_unsupported=given["on_unsupported"])
    return {"body": body, "status": status}


def _seed_params(given: Json) -> object:
    seed = read_number(given["seed"])
    return seed_params(given["provider"], seed, on_unsupported=given["on_unsupported"], spelling="npm")


def _fitted(seed: str, provider: str | Provider) -> object:
    return written(request_seed(FixedSeed(seed), "request", provider=provider))


PROVIDERS: dict[str, Operation] = {
    "apply_seed": _apply_seed,
    "seed_params": _seed_params,
    "fit_seed": lambda given: _fitted(given["seed"], given["provider"]),
}


def _with_range(span: Json) -> Provider:
    reserved = [int(value) for value in span["reserved"]]
    return Provider(id="range", wire_field=None, min=int(span["min"]), max=int(span["max"]), reserved=reserved)


def _request_seed(given: Json) -> object:
    generator, per_repetition = read_generator(given)
    steps = {step: read_number(given[step]) for step in ("turn", "sample", "attempt")}
    provider = given["range"] and _with_range(given["range"])
    seed = request_seed(generator, given["name"], provider=provider, per_repetition=per_repetition, **steps)
    return None if seed is None else written({"path": next(iter(generator.seed_log)), "seed": seed})


def _reply(index: int, messages: object, *, seed: int | None) -> object:
    return {"model": index, "seed": seed}


def _play(ensembles: dict[str, LLMEnsemble[object]], call: Json) -> object:
    ensemble = ensembles[call["on"]]
    numbers = {key: read_number(value) for key, value in call.items() if key not in ("on", "call", "as")}
    match call["call"]:
        case "reseed":
            ensemble.reseed(**numbers)
        case "for_iteration":
            ensembles[call["as"]] = ensemble.for_iteration(**numbers)
        case "generate":
            return ensemble.generate("prompt", **numbers)
        case "generate_samples":
            return ensemble.generate_samples("prompt", **numbers)
        case unknown:
            raise LookupError(f"There is no call {unknown}.")
    return None


def _model(index: int, given: Json) -> EnsembleModel[object]:
    weight, seed = read_float(given["weight"]), read_number(given["seed"])
    return EnsembleModel(name=str(index), generate=partial(_reply, index), weight=weight, seed=seed)


def _ensemble(given: Json) -> object:
    ensembles = {"root": LLMEnsemble(_model(index, model) for index, model in enumerate(given["models"]))}
    return written([_play(ensembles, call) for call in given["calls"]])


REQUEST_SEEDS: dict[str, Operation] = {
    "fit_seed": lambda given: _fitted(given["seed"], _with_range(given["range"])),
    "request_seed": _request_seed,
}
REQUESTS: dict[str, Operation] = {**REQUEST_SEEDS, "ensemble": _ensemble}
