"""The contract check for custom generators, usable in any test runner."""

from ._check import BrokenLaw, GeneratorCheck, check_seed_generator

__all__ = ["BrokenLaw", "GeneratorCheck", "check_seed_generator"]
