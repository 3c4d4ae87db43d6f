from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, SupportsFloat

import gymnasium
from gymnasium.core import ActType, ObsType
from gymnasium.utils import RecordConstructorArgs

from .._checks import check_derived_seed, check_path
from .._errors import SeedingError, describe
from .._seed_generator import SeedGenerator, derive_checked
from ._copies import pack_episode, unpack_episode
from ._counter import EpisodeCounter, without_episode
from ._episodes import Episode, OnOuterSeed, SeedBits, check_on_outer_seed, check_seed_bits
from ._own_seeds import mark_unseeded_parts, seed_anyway, seed_on_first_use, seed_unless_by_hand, stop_waiting


def layers(env: gymnasium.Env[ObsType, ActType]) -> Iterator[gymnasium.Env[ObsType, ActType]]:
    """The environment and all that it wraps, from the outside in."""
    while isinstance(env, gymnasium.Wrapper):
        yield env
        env = env.env
    yield env


def _check_wrappable(env: object) -> None:
    if not isinstance(env, gymnasium.Env):
        fix = "Pass gymnasium.make(id). For several, use VectorEnvironment; for PettingZoo, seedpath.rl.pettingzoo."
        raise SeedingError("invalid-environment", f"{describe(env)} is not a gymnasium.Env. {fix}")
    for layer in layers(env):
        if isinstance(layer, gymnasium.wrappers.Autoreset | EpisodeWrapper):
            cause = f"The environment is wrapped in {type(layer).__name__}, which decides by itself how episodes start."
            raise SeedingError(
                "invalid-environment", f"{cause} Use only one seeding wrapper, and put Autoreset outside it."
            )


def _seed_spaces(env: gymnasium.Env[ObsType, ActType], episode: Episode) -> gymnasium.Space[object] | None:
    """Seeds the spaces of every layer before a reset, since the reset may sample them or seed them again.

    The outermost action space gets a different seed after the reset, so its first seed is applied only if it is
    sampled. That space is returned if its first seed is pending.
    """
    if episode.seed is None:
        return None
    all_layers, waiting = list(layers(env)), None
    for attribute, seed in ("action_space", episode.inner_action_seed), ("observation_space", episode.observation_seed):
        passing_on, own, outer = getattr(gymnasium.Wrapper, attribute), f"_{attribute}", None
        for layer in all_layers:
            # Most wrappers only forward the inner environment's space, and asking them would walk down all the layers
            # again.
            if getattr(type(layer), attribute, None) is passing_on and getattr(layer, own, None) is None:
                continue
            # An environment may have no spaces until its first reset.
            space = getattr(layer, attribute, None)
            if space is not outer and isinstance(space, gymnasium.Space):
                if outer is not None or attribute != "action_space":
                    seed_unless_by_hand(space, seed)
                elif seed_on_first_use(space, seed):
                    waiting = space
            outer = space
    return waiting


class EpisodeWrapper(EpisodeCounter, gymnasium.Wrapper[ObsType, ActType, ObsType, ActType], RecordConstructorArgs):
    """Seeds each episode from a root seed, which may have been derived in another process."""

    def __init__(
        self,
        env: gymnasium.Env[ObsType, ActType],
        name: str,
        root_seed: int | None,
        seed_bits: int = 53,
        on_outer_seed: str = "error",
    ) -> None:
        _check_wrappable(env)
        RecordConstructorArgs.__init__(
            self, name=name, root_seed=root_seed, seed_bits=seed_bits, on_outer_seed=on_outer_seed
        )
        gymnasium.Wrapper.__init__(self, env)
        self._name = name
        self._root_seed = root_seed
        self._seed_bits = seed_bits
        self._on_outer_seed = on_outer_seed
        for layer in layers(env):
            for attribute in ("action_space", "observation_space"):
                mark_unseeded_parts(getattr(layer, attribute, None))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ObsType, dict[str, Any]]:
        """Starts the next episode, or the one that `options={"episode": k}` names. A `seed` is refused or ignored."""
        episode = self._choose_episode(seed, options)
        reset = partial(self.env.reset, seed=episode.seed, options=without_episode(options))
        waiting = _seed_spaces(self, episode)
        try:
            (observation, info), episode = self._start(episode, self.env, reset)
        finally:
            if waiting is not None:
                stop_waiting(waiting, needs_seed=waiting is not getattr(self, "action_space", None))
        # The reset may have replaced either space. An observation space that has a generator by now keeps it.
        space = getattr(self, "observation_space", None)
        if isinstance(space, gymnasium.Space) and getattr(space, "_np_random", None) is None:
            seed_unless_by_hand(space, episode.observation_seed)
        seed_anyway(self.action_space, episode.action_seed)
        return observation, self._label(episode, info)

    def step(self, action: ActType) -> tuple[ObsType, SupportsFloat, bool, bool, dict[str, Any]]:
        """Takes one action. If the environment fails, the episode is over."""
        episode = self._take_episode()
        observation, reward, terminated, truncated, info = self.env.step(action)
        if not (terminated or truncated):
            self._under_way = episode
        return observation, reward, terminated, truncated, self._label(episode, info)

    def _label(self, episode: Episode, info: Mapping[str, object]) -> dict[str, object]:
        return episode.label(info)

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_packed": pack_episode(self.env) if self._under_way else {}}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        packed = vars(self).pop("_packed", {})
        # An inner wrapper that refers back to this one may not be unpickled yet, and the episode cannot be checked
        # then.
        is_whole = all(vars(layer) for layer in layers(self.env))
        if self._under_way and is_whole and not unpack_episode(self.env, packed):
            self._lose_episode()


def _root_seed(seeds: SeedGenerator | Mapping[str, object], name: str, per_repetition: bool) -> int | None:
    if not isinstance(seeds, Mapping):
        return derive_checked(seeds, name, per_repetition)
    if seeds.keys() != {"name", "root_seed"} or seeds["name"] != name:
        cause = f"{describe(seeds)} is neither a seed generator nor the seeds argument from the spec of {name!r}."
        raise SeedingError("invalid-options", f"{cause} Pass one such as root.for_task(id).for_repetition(0).")
    return None if seeds["root_seed"] is None else check_derived_seed(seeds["root_seed"], name)


# A saved spec names this class by its module, so it has to stay importable from here.
class GymEnvironment(EpisodeWrapper[ObsType, ActType]):
    """A wrapper that seeds every episode and its spaces by path. `info` has the episode's index and seed.

    It derives one seed, for `name`. `per_repetition=False` gives the same episodes in every repetition. `seed_bits`
    makes the episodes' seeds smaller, for an environment that takes only 32 or 31 bits. A seed that is passed to
    `reset` is refused, unless `on_outer_seed="ignore"`. Put wrappers that reset by themselves, such as `Autoreset`,
    outside this one.

    Its `spec` holds the derived seed instead of the generator, so that the spec can be written as JSON. `seeds` also
    accepts that stored form.
    """

    def __init__(
        self,
        env: gymnasium.Env[ObsType, ActType],
        *,
        seeds: SeedGenerator | Mapping[str, object],
        name: str,
        per_repetition: bool = True,
        seed_bits: SeedBits = 53,
        on_outer_seed: OnOuterSeed = "error",
    ) -> None:
        name, bits, policy = check_path(name), check_seed_bits(seed_bits), check_on_outer_seed(on_outer_seed)
        root_seed = _root_seed(seeds, name, per_repetition)
        RecordConstructorArgs.__init__(
            self,
            seeds={"name": name, "root_seed": root_seed},
            name=name,
            per_repetition=per_repetition,
            seed_bits=bits,
            on_outer_seed=policy,
        )
        super().__init__(env, name, root_seed, bits, policy)
