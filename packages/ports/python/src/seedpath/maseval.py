"""A generator for MASEval's `Benchmark(seed_generator=...)`. It needs the package `maseval`."""

from maseval.core import seeding

from ._default_generator import DefaultSeedGenerator
from ._errors import SeedingError
from ._seed_generator import Derived

__all__ = ["MasevalSeedGenerator"]


class _SharedError(SeedingError, seeding.SeedingError):
    """The error for a missing task or repetition. It extends both libraries' errors, so code for either catches it."""


class MasevalSeedGenerator(DefaultSeedGenerator[Derived], seeding.SeedGenerator):
    """A `DefaultSeedGenerator` that is also a MASEval generator, so that MASEval stores its seeds with the results."""

    _error = _SharedError
