"""Seeding by spawn, value for value as in Ecole 0.8."""

import secrets

from .._checks import check_word
from ..random import Mt19937


def check_environment_seed(seed: object) -> int:
    return check_word(seed, "invalid-environment-seed")


class RandomSource:
    """Spawns generators as Ecole's global source does. Without a seed it is truly random."""

    def __init__(self, seed: int | None = None) -> None:
        self.seed(secrets.randbits(32) if seed is None else seed)

    def seed(self, seed: int) -> None:
        """Restarts the sequence of spawned generators from a 32-bit seed. Those already spawned do not change."""
        self._seed = check_environment_seed(seed)
        self._spawn_count = 0

    def spawn(self) -> Mt19937:
        """Returns a new random generator, the next in this source's sequence."""
        self._spawn_count += 1
        return Mt19937.from_seed_seq([self._seed, self._spawn_count])


def draw_solver_seeds(rng: Mt19937) -> dict[str, int]:
    """SCIP's three seeds by name, as Ecole draws them at each reset."""
    return {name: rng.uniform_int(1, 2**31 - 1) for name in ("permutationseed", "randomseedshift", "lpseed")}
