"""The `requests` profile, but for the ensemble: paths, and fitting a seed to a range."""

from collections.abc import Iterator

import reference_schemes
from cases import Case, Files
from reference_requests import MAX_SAFE, Json, fit, request_path
from reference_schemes import SOURCE

Range = tuple[int, int, list[int]]
DEFAULT_RANGE: Range = (0, 2**31 - 1, [])
RANGES: dict[str, Range] = {
    "default": DEFAULT_RANGE,
    "int32": (-(2**31), 2**31 - 1, []),
    "int64": (-(2**63), 2**63 - 1, [-1]),
    "uint32": (0, 2**32 - 1, [-1, 2**32 - 1]),
    "without-0": (0, 2**31 - 1, [0]),
    "from-1": (1, 2**31 - 1, []),
    "holes": (3, 12, [7, 3, 6, 7, 99]),
}


def encode_range(limits: Range) -> Json:
    return {"min": str(limits[0]), "max": str(limits[1]), "reserved": [str(value) for value in limits[2]]}


def request_input(**changes: object) -> Json:
    scope = {"scheme": "classic", "global_seed": "42", "task": "t", "repetition": "0", "name": "agents/solver"}
    return scope | {"turn": "0", "sample": "0", "attempt": "0", "range": None} | changes


def requested(label: str, rule: int, hunts: str, limits: Range | None = None, **changes: object) -> Case:
    given = request_input(range=limits and encode_range(limits), **changes)
    path = request_path(given["name"], int(given["turn"]), int(given["sample"]), int(given["attempt"]))
    repetition = None if given["repetition"] is None else int(given["repetition"])
    derived = reference_schemes.seed(given["scheme"], int(given["global_seed"]), given["task"], repetition, path)
    expected: Json = {"value": {"path": path, "seed": str(fit(derived, *(limits or DEFAULT_RANGE)))}}
    return Case(
        label, f"requests-{rule}", hunts, SOURCE, "request_seed", given, expected, None, {"derived": str(derived)}
    )


def paths() -> Iterator[Case]:
    for turn, sample, attempt in ((t, s, a) for t in "02" for s in "03" for a in "01"):
        hunts = "writing a 0, another order, or adding to the seed"
        yield requested(
            f"turn-{turn}-sample-{sample}-attempt-{attempt}", 1, hunts, turn=turn, sample=sample, attempt=attempt
        )
    yield requested("largest-turn", 1, "an exponent, or a 32-bit number", turn=str(MAX_SAFE))
    yield requested("empty-name", 1, "trimming slashes", name="", turn="1")
    yield requested("trailing-slash", 1, "collapsing slashes", name="agent/", sample="1")
    yield requested("constant", 2, "always deriving per repetition", repetition=None, turn="1")
    yield requested("global-0", 2, "taking 0 as unseeded", global_seed="0")
    yield requested("wide", 2, "sending 53 bits to an unknown range", scheme="wide")
    for name, limits in RANGES.items():
        yield requested(f"wide-{name}", 2, "fitting to the default range first", limits, scheme="wide", turn="1")
    disabled = request_input(global_seed=None)
    yield Case("disabled", "requests-2", "making up a seed", "the spec", "request_seed", disabled, {"value": None})
    for step in ("turn", "sample", "attempt"):
        for name, number, needs in (("negative", -1, "negative-index"), ("two-to-53", 2**53, None)):
            given, expected = request_input(**{step: str(number)}), {"error": "invalid-options"}
            yield Case(
                f"{step}-{name}", "requests-1", "no check", "the spec", "request_seed", given, {**expected}, needs
            )


def fitting() -> Iterator[Case]:
    edges = (0, 1, 2**31 - 1, 2**31, 2**32 - 2, 2**32 - 1, 2**32, 508831635127526, MAX_SAFE)
    for name, limits in RANGES.items():
        for seed in range(21) if name == "holes" else edges:
            hunts = "clamping, moving a usable seed, or landing on a reserved value"
            given: Json = {"seed": str(seed), "range": encode_range(limits)}
            yield Case(
                f"{name}-{seed}", "requests-3", hunts, SOURCE, "fit_seed", given, {"value": str(fit(seed, *limits))}
            )


def files() -> Files:
    return {"requests/paths": list(paths()), "requests/fitting": list(fitting())}
