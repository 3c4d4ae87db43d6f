from typing import Any, SupportsFloat

import gymnasium
from gymnasium.core import ActType, ObsType
from gymnasium.utils import RecordConstructorArgs

from .._errors import SeedingError, describe
from .._seed_generator import SeedGenerator, derive_checked
from ._episodes import EPISODE_OPTION, Episode, chosen_index, episode_at, no_episode, refuse_seed


def _check_environment(env: object) -> None:
    if not isinstance(env, gymnasium.Env):
        mend = "For several in step, use VectorEnvironment."
        raise SeedingError("invalid-environment", f"{describe(env)} is not a gymnasium.Env. {mend}")
    while isinstance(env, gymnasium.Wrapper):
        if isinstance(env, gymnasium.wrappers.Autoreset | EpisodeWrapper):
            cause = f"The environment is wrapped in {type(env).__name__}, which decides its resets itself."
            raise SeedingError("invalid-environment", f"{cause} Seed it once, and put Autoreset on the outside.")
        env = env.env


class EpisodeWrapper(gymnasium.Wrapper[ObsType, ActType, ObsType, ActType], RecordConstructorArgs):
    """Seeds each episode from a root seed, which may have been derived in another process."""

    def __init__(self, env: gymnasium.Env[ObsType, ActType], name: str, root_seed: int | None) -> None:
        _check_environment(env)
        RecordConstructorArgs.__init__(self, name=name, root_seed=root_seed)
        gymnasium.Wrapper.__init__(self, env)
        self._name = name
        self._root_seed = root_seed
        self._next_index = 0
        self._under_way: Episode | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ObsType, dict[str, Any]]:
        """Starts the next episode, or the one that `options={"episode": k}` names. A `seed` is refused."""
        refuse_seed(seed, self._name)
        episode = episode_at(self._root_seed, chosen_index(options, self._next_index))
        if options and EPISODE_OPTION in options:
            options = {key: value for key, value in options.items() if key != EPISODE_OPTION} or None
        self._under_way = None
        observation, info = self.env.reset(seed=episode.seed, options=options)
        # Only now: a reset may replace the action space, and one that fails must not use up its index.
        self.action_space.seed(episode.action_seed)
        self._under_way, self._next_index = episode, episode.number + 1
        return observation, episode.label(info)

    def step(self, action: ActType) -> tuple[ObsType, SupportsFloat, bool, bool, dict[str, Any]]:
        """Takes one action. If the environment fails, the episode is over."""
        episode, self._under_way = self._under_way, None
        if episode is None:
            raise no_episode(self._name)
        observation, reward, terminated, truncated, info = self.env.step(action)
        if not (terminated or truncated):
            self._under_way = episode
        return observation, reward, terminated, truncated, episode.label(info)


class GymEnvironment(EpisodeWrapper[ObsType, ActType]):
    """A wrapper that seeds every episode and its `action_space` by path. `info` names the episode and its seed.

    It derives one seed, for `name`. `per_repetition=False` gives the same episodes in every repetition. Put wrappers
    that reset by themselves, such as `Autoreset`, outside it.
    """

    def __init__(
        self, env: gymnasium.Env[ObsType, ActType], *, seeds: SeedGenerator, name: str, per_repetition: bool = True
    ) -> None:
        arguments = {"seeds": seeds, "name": name, "per_repetition": per_repetition}
        RecordConstructorArgs.__init__(self, _disable_deepcopy=True, **arguments)
        super().__init__(env, name, derive_checked(seeds, name, per_repetition))
