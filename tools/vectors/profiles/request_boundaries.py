"""The boundaries of the `requests` profile, but for the ensemble."""

from collections.abc import Iterator
from itertools import product

from boundaries import BAD_INDICES, GLOBAL_SEEDS, INDICES, UNTIDY, ZERO_AS_NONE, ZERO_CONSTANT_PATH, ZERO_PATH
from cases import Case, Files
from reference_requests import MAX_SAFE, Json, fit
from reference_schemes import SOURCE

from profiles.request_seeds import Range, encode_range, request_input, requested

STEPS = ("turn", "sample", "attempt")

# Name: the mistake hunted, the range, and the seeds that are fitted to it.
FITS: dict[str, tuple[str, Range, list[int]]] = {
    "ends": ("an end that is left out, or a seed shifted by the minimum", (10, 16, []), [0, 9, 10, 16, 17]),
    "one-value": ("a count that is off by one", (5, 5, []), [0, 5, MAX_SAFE]),
    "only-0": ("a maximum of 0 taken as absent", (-5, 0, []), [0, 1, MAX_SAFE]),
    "one-usable": ("skipping a single reserved value", (0, 3, [0, 1, 3]), [0, 1, 2, 3, 4]),
    "reserved-ends": ("a reserved end that is counted", (4, 9, [9, 4]), [3, 4, 9, 11, 12]),
    "reserved-outside": ("counting reserved values outside the range", (4, 9, [-4, 3, 10]), [3, 10, 11, 12]),
    "reserved-negative": ("counting reserved values below 0", (-9, 9, [-1, -2]), [10, 19, 20]),
    "reserved-as-text": ("reserved values sorted as text", (0, 200, [100, 9, 10, 11]), [9, 97, 206, 294]),
    "reserved-past-32-bits": ("reserved values cut to 32 bits", (0, 2**40, [2**32 + 5]), [5, 2**32 + 5, 2**40 + 1]),
    "reserved-largest": ("a count past 2^53", (0, 2**63 - 1, [MAX_SAFE]), [MAX_SAFE - 1, MAX_SAFE]),
    "uint64": ("a maximum that wraps in 64 signed bits", (0, 2**64 - 1, [0]), [0, 2**32, MAX_SAFE]),
    "minimum-past-32-bits": ("a minimum cut to 32 bits", (2**32 + 1, 2**33, []), [1, 2**32, 2**32 + 1, 2**33 + 1]),
    "cut-at-53-bits": ("usable values past 2^53 - 1", (2**52 + 5, 2**63 - 1, []), [2**52 - 6, 2**52 - 5, 2**52 + 4]),
    "odd-count": ("a remainder taken in floats, or by a mask", (0, 2**31 - 2, []), [MAX_SAFE, (2**31 - 1) * 2**22 - 1]),
    **{
        f"reserved-{name}": ("counting reserved values that the range holds and no seed reaches", limits, [3, 100])
        for name, limits in {
            "just-past-53-bits": (MAX_SAFE - 6, 2**53, [2**53]),
            "across-53-bits": (MAX_SAFE - 6, 2**63 - 1, [2**53 + 1, MAX_SAFE, 2**53, MAX_SAFE - 6]),
            "past-53-bits": (MAX_SAFE - 6, 2**63 - 1, [2**60, 2**63 - 1]),
            "past-63-bits": (MAX_SAFE - 6, 2**64 - 1, [2**63, 2**64 - 1]),
            "far-below-0": (-(2**63), 6, [-(2**63), 3 - 2**32, -3]),
            "wraps-into-the-range": (0, 6, [2**32 + 3, 2**63 + 3]),
        }.items()
    },
}


def paths() -> Iterator[Case]:
    for index in INDICES:
        hunts = "a number in a narrow type, or in another base"
        yield requested(f"steps-{index}", 1, hunts, turn=str(index), sample=str(index), attempt=str(index))
    for name, value in UNTIDY.items():
        hunts = "a name or task that is tidied, or taken as empty"
        yield requested(f"text-{name}", 1, hunts, task=value, name=value, attempt="1")
    for name in ("empty", "space", "slashes"):
        yield requested(f"name-{name}-alone", 1, "a name that is tidied when no step follows", name=UNTIDY[name])
    yield requested("name-with-steps", 1, "replacing a step that the name has", name="a/turn/1", turn="1")
    for step in STEPS:
        hunts = "a step of 0 that is cut out of the finished path, and so out of the name too"
        yield requested(f"name-with-{step}-0", 1, hunts, name=f"a/{step}/0/b/{step}/0")
        yield requested(f"name-with-{step}-0-before-a-step", 1, hunts, None, name=f"a/{step}/0", **{step: "10"})
    for step in STEPS:
        for name, (index, needs) in BAD_INDICES.items():
            if index != 2**53:
                given, hunts = request_input(**{step: str(index)}), "a check after a narrowing cast"
                refusal: Json = {"error": "invalid-options"}
                yield Case(f"{step}-{name}", "requests-1", hunts, "the spec", "request_seed", given, refusal, needs)


def seeds() -> Iterator[Case]:
    for name, seed in GLOBAL_SEEDS.items():
        yield requested(f"global-{name}", 2, "a global seed in a narrow type", global_seed=str(seed))
    for index in (1, 2**31, 2**32, MAX_SAFE):
        yield requested(f"repetition-{index}", 2, "a repetition in a narrow type", repetition=str(index))
    yield requested("classic-narrow", 2, "a classic seed that is not fitted", (1, 1000, [7]))
    zero_ranges: dict[str, Range | None] = {"usable": None, "reserved": (0, 2**31 - 1, [0]), "too-low": (5, 9, [])}
    for name, limits in zero_ranges.items():
        yield requested(f"seed-0-{name}", 2, ZERO_AS_NONE, limits, name=ZERO_PATH)
    yield requested("seed-0-constant", 2, ZERO_AS_NONE, name=ZERO_CONSTANT_PATH, repetition=None)
    yield requested("wide-constant", 2, "a constant seed that is not fitted", scheme="wide", repetition=None)
    for sample in "1234":
        yield requested(f"wide-sample-{sample}", 2, "a default range of 32 bits", scheme="wide", sample=sample)
    given, hunts = request_input(global_seed=None, range=encode_range((1, 9, []))), "fitting the absent seed"
    yield Case("disabled-with-range", "requests-2", hunts, "the spec", "request_seed", given, {"value": None})
    for step, (name, index) in product(STEPS, {"two-to-53": 2**53, "negative": -1}.items()):
        given, needs = request_input(global_seed=None, **{step: str(index)}), "negative-index" if index < 0 else None
        hunts = "checking only where a seed is made"
        refusal: Json = {"error": "invalid-options"}
        yield Case(f"disabled-{step}-{name}", "requests-1", hunts, "the spec", "request_seed", given, refusal, needs)


def fitting() -> Iterator[Case]:
    for name, (hunts, limits, each) in FITS.items():
        for seed in each:
            given: Json = {"seed": str(seed), "range": encode_range(limits)}
            expected: Json = {"value": str(fit(seed, *limits))}
            yield Case(f"fit-{name}-{seed}", "requests-3", hunts, SOURCE, "fit_seed", given, expected)


def files() -> Files:
    return {"requests/boundaries": [*paths(), *seeds(), *fitting()]}
