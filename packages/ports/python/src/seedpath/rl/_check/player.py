"""One way to play an episode by its index, for a bare environment and for one that is seeded by path."""

from collections.abc import Callable
from copy import deepcopy
from typing import NamedTuple

import gymnasium
import numpy as np

from ..._errors import SeedingError, describe
from .._episodes import EPISODE_OPTION, episode_at
from .._gym_environment import EpisodeWrapper, layers
from .._seed_size import point_to_seed_bits

_RESET_FIELDS = ("observation", "info")
_STEP_FIELDS = ("observation", "reward", "terminated", "truncated", "info")


class Frame(NamedTuple):
    """The outcome of one reset or step, as the environment returned it and under Gymnasium's names."""

    result: tuple[object, ...]
    fields: dict[str, object]
    ended: bool


def _frame(method: str, result: object, names: tuple[str, ...]) -> Frame:
    if not isinstance(result, tuple) or len(result) != len(names) or not isinstance(result[-1], dict):
        fix = f"Return ({', '.join(names)}), as in Gymnasium."
        raise SeedingError("invalid-environment", f"{method} returned {describe(result)}. {fix}")
    fields = dict(zip(names, result, strict=True))
    return Frame(result, fields, bool(fields.get("terminated") or fields.get("truncated")))


def _seed_of(episode: int, seed_bits: int) -> int:
    """Episode 0 gets the seed 0, to catch code that tests `if seed:`. The others get seeds as large as real ones."""
    return 0 if episode == 0 else episode_at(0, episode, seed_bits).seed or 0


class Player:
    def __init__(self, env: object, seed_bits: int | None) -> None:
        if not isinstance(env, gymnasium.Env):
            fix = "If it is a vector environment, pass a function that makes one of its members."
            raise SeedingError("invalid-environment", f"{describe(env)} is not a gymnasium.Env. {fix}")
        self.env: gymnasium.Env[object, object] = env
        self._seeder = next((layer for layer in layers(self.env) if isinstance(layer, EpisodeWrapper)), None)
        self._seed_bits = self._seeder._seed_bits if self._seeder else seed_bits or 53
        if seed_bits not in (None, self._seed_bits):
            cause = "This environment makes its own seeds, so seed_bits does nothing."
            raise SeedingError("invalid-options", f"{cause} Pass it to GymEnvironment instead.")
        self._sampler: gymnasium.Space[object] | None = None

    def reset(self, episode: int) -> Frame:
        if self._seeder is None:
            return self.reset_with_seed(_seed_of(episode, self._seed_bits))
        return _frame("reset", self.env.reset(options={EPISODE_OPTION: episode}), _RESET_FIELDS)

    def reset_with_large_seed(self, episode: int) -> Frame:
        """Uses only 32-bit seeds that overflow an int32. The varied episodes of the others would hide any clamping."""
        return self.reset_with_seed(2**31 + _seed_of(episode, 31)) if self._seed_bits == 32 else self.reset(episode)

    def reset_with_seed(self, seed: int) -> Frame:
        """Resets the environment with exactly this seed. A player that is seeded by path must not be reset again."""
        if self._seeder is not None:
            # The seed is forced into our wrapper. Bypassing that wrapper would also bypass the ones around it, which
            # may change the observations.
            forced = self._seeder._episode_at(seed)._replace(seed=seed)
            vars(self._seeder)["_episode_at"] = lambda index: forced
            return self.reset(seed)
        try:
            result = self.env.reset(seed=seed)
        except Exception as error:
            point_to_seed_bits(error, seed)
            raise
        return _frame("reset", result, _RESET_FIELDS)

    def step(self, action: object) -> Frame:
        return _frame("step", self.env.step(action), _STEP_FIELDS)

    def sample_action(self, rng: np.random.Generator) -> object:
        """Samples a copy of the action space, because a replay samples nothing and must find the same state."""
        if self._sampler is None:
            self._sampler = deepcopy(self.env.action_space)
            self._sampler.seed(int(rng.integers(2**31)))
        return self._sampler.sample()


Start = Callable[[Player], Frame]
