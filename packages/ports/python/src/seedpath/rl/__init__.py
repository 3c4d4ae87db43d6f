"""A seed for every episode of a Gymnasium environment. It needs the package `gymnasium`."""

from ._gym_environment import GymEnvironment
from ._source import RandomSource, draw_solver_seeds
from ._vector_environment import VectorEnvironment

__all__ = ["GymEnvironment", "RandomSource", "VectorEnvironment", "draw_solver_seeds"]
