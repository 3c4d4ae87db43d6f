"""A generator for MASEval's `Benchmark(seed_generator=...)`. It needs the package `maseval`."""

from maseval.core import seeding

from ._default_generator import DefaultSeedGenerator
from ._errors import SeedingError
from ._seed_generator import Derived

__all__ = ["MasevalSeedGenerator"]


class _SharedError(SeedingError, seeding.SeedingError):
    """Missing context, which code written for either library can catch."""


class MasevalSeedGenerator(DefaultSeedGenerator[Derived], seeding.SeedGenerator):
    """A `DefaultSeedGenerator` that is also one of MASEval's, so that its seeds are stored with the results."""

    _error = _SharedError
