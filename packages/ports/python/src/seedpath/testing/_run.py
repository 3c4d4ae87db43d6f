"""What all tests of a run share, read from the environment."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from .._checks import MAX_SAFE_INTEGER, parse_seed
from .._errors import SeedingError, describe
from .._seed_generator import SeedGenerator

SEED_VARIABLE = "SEEDPATH_SEED"
REPETITION_VARIABLE = "SEEDPATH_REPETITION"

GeneratorFactory = Callable[[int], SeedGenerator]


class Run(NamedTuple):
    root: SeedGenerator
    # The repetition that replaces the runner's own count.
    replayed: int | None


def _read_global_seed(env: Mapping[str, str]) -> int:
    text = env.get(SEED_VARIABLE) or "0"
    if text == "random":
        fix = "It is drawn after pytest is configured, so ask for seeds in a test file, not while conftest.py loads."
        raise SeedingError("unshared-seed", f"{SEED_VARIABLE} is random, and no seed has been drawn. {fix}")
    try:
        return parse_seed(text)
    except SeedingError as error:
        raise SeedingError(error.code, f"{SEED_VARIABLE}: {error} You can also set it to random.") from None


def _read_repetition(env: Mapping[str, str]) -> int | None:
    text = env.get(REPETITION_VARIABLE)
    if not text:
        return None
    if re.fullmatch("0|[1-9][0-9]{0,15}", text) and int(text) <= MAX_SAFE_INTEGER:
        return int(text)
    fix = "Write a whole number from 0 up, or unset it."
    raise SeedingError("invalid-repetition", f"{REPETITION_VARIABLE}: {describe(text)} is not a repetition. {fix}")


def _build_root(global_seed: int, generator: GeneratorFactory) -> SeedGenerator:
    fix = "Give a function such as lambda global_seed: MyGenerator(global_seed)."
    if not callable(generator):
        raise SeedingError("invalid-options", f"The tests' generator is {describe(generator)}. {fix}")
    root = generator(global_seed)
    # Otherwise SEEDPATH_SEED would silently do nothing.
    if (made := getattr(root, "global_seed", None)) != global_seed:
        cause = f"was given the global seed {global_seed} and made one with {describe(made)}"
        raise SeedingError("invalid-options", f"The tests' generator {cause}. {fix}")
    return root


def open_run(env: Mapping[str, str], generator: GeneratorFactory) -> Run:
    return Run(_build_root(_read_global_seed(env), generator), _read_repetition(env))
