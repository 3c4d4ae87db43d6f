"""Reproducible seeds, derived from a global seed and a component's name."""

from ._checks import parse_seed
from ._content_id import canonical_json, content_id
from ._default_generator import DefaultSeedGenerator
from ._errors import SeedingError
from ._manifest import build_manifest
from ._schemes import Scheme
from ._seed_generator import SeedGenerator
from ._seed_log import SeedRecord

__all__ = [
    "DefaultSeedGenerator",
    "Scheme",
    "SeedGenerator",
    "SeedRecord",
    "SeedingError",
    "build_manifest",
    "canonical_json",
    "content_id",
    "parse_seed",
]
