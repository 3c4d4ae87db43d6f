"""A seed for every episode of a Gymnasium environment. It needs the package `gymnasium`."""

from ._check.check_environment import EnvironmentProblem, EnvironmentReport, check_environment
from ._environment import Environment
from ._gym_environment import GymEnvironment
from ._instance_generator import InstanceGenerator
from ._source import RandomSource, draw_solver_seeds
from ._vector_environment import VectorEnvironment

__all__ = [
    "Environment",
    "EnvironmentProblem",
    "EnvironmentReport",
    "GymEnvironment",
    "InstanceGenerator",
    "RandomSource",
    "VectorEnvironment",
    "check_environment",
    "draw_solver_seeds",
]
