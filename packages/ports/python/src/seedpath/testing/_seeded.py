from __future__ import annotations

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, cast

from .._checks import check_derived_seed
from .._default_generator import DefaultSeedGenerator
from .._errors import SeedingError, describe
from .._seed_generator import SeedGenerator
from ._identity import project_file, task_id
from ._run import GeneratorFactory, Run, open_run

if TYPE_CHECKING:
    from numpy.random import Generator


class Seeded:
    """The random values of one test, dataset case or file. Each is derived when it is first read."""

    def __init__(self, seeds: SeedGenerator) -> None:
        self._seeds = seeds

    @property
    def seeds(self) -> SeedGenerator[int]:
        """A generator for named seeds, already scoped to the task and the repetition."""
        return cast("SeedGenerator[int]", self._seeds)

    @cached_property
    def seed(self) -> int:
        """One seed, of 31 bits unless a custom generator gives more."""
        return check_derived_seed(self._seeds.derive_seed("seed"), "seed")

    @cached_property
    def rng(self) -> Generator:
        """A NumPy generator that is independent of `seed`. It needs the package `numpy`."""
        from numpy.random import default_rng

        return default_rng(check_derived_seed(self._seeds.derive_seed("rng"), "rng"))


def seeded_file(run: Run, file: str) -> Seeded:
    # A file always uses repetition 0, so that replaying one repeat generates the same cases.
    return Seeded(run.root.for_task(task_id(file)).for_repetition(0))


def file_seeds(file: str | os.PathLike[str], *, generator: GeneratorFactory = DefaultSeedGenerator) -> Seeded:
    """The random values of a test file, for cases that are generated while it loads. Pass `__file__`."""
    if not Path(file).is_absolute():
        raise SeedingError("invalid-options", f"file_seeds takes a full path, not {describe(file)}. Pass __file__.")
    return seeded_file(open_run(os.environ, generator), project_file(Path(os.path.normpath(file))))
