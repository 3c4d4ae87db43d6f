from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import partial
from inspect import signature
from typing import Any

import gymnasium
import numpy as np
from gymnasium.core import ActType, ObsType
from gymnasium.vector import SyncVectorEnv, VectorEnv, VectorWrapper

from .._checks import as_integer, check_path
from .._errors import SeedingError, describe
from .._seed_generator import SeedGenerator, derive_checked
from ._batched_spaces import sample_by_member, sample_by_member_unless_by_hand, sample_each
from ._episodes import (
    INDEX_KEY,
    Episode,
    OnOuterSeed,
    SeedBits,
    check_on_outer_seed,
    check_seed_bits,
    chosen_index,
    episode_at,
    meet_outer_seed,
    no_episode,
)
from ._gym_environment import EpisodeWrapper
from ._own_seeds import is_seeded_by_hand, mark_as_ours, mark_unseeded_parts, seed_unless_by_hand

Env = gymnasium.Env[Any, Any]
# Pickles of version 0.1.0 look for the function under this name.
_sample_each = sample_each


class _Member(EpisodeWrapper[ObsType, ActType]):
    def _label(self, episode: Episode, info: Mapping[str, object]) -> dict[str, object]:
        """A vector takes each `info` array's type from its first value, and NumPy 1 may give a plain `int` only 32
        bits.
        """
        return {**info, **{key: np.int64(value) for key, value in episode.labels().items()}}


def _check_make(make: Callable[[int], Env]) -> None:
    """Gymnasium's own vectors take functions without an argument, so that mistake is a likely one."""
    try:
        signature(make, follow_wrapped=False).bind(0)
    except TypeError:
        fix = "Pass a function of the member's index, such as lambda index: gymnasium.make(id)."
        raise SeedingError("invalid-options", f"The first argument is {describe(make)}. {fix}") from None
    except ValueError:
        # A function that is written in C may have no signature.
        return


def _make_member(make: Callable[[int], Env], index: int, name: str, root_seed: int | None, seed_bits: int = 53) -> Env:
    return _Member(make(index), name, root_seed, seed_bits)


class VectorEnvironment(VectorWrapper):
    """A vector of `size` environments from `make(index)`.

    Member i is seeded with the path `<name>/<i>`, so its episodes do not depend on how many members there are.
    `action_space.sample()` draws each member's action from that member's own random stream. `vectorizer` builds the
    vector from the members' factories: pass `AsyncVectorEnv` for processes, or a `partial` to choose the autoreset
    mode. The other options are those of `GymEnvironment`.
    """

    # The defaults of pickles that were made before these attributes existed.
    _on_outer_seed: str = "error"
    _observation_samplers: Sequence[gymnasium.Space[object]] = ()

    def __init__(
        self,
        make: Callable[[int], Env],
        *,
        seeds: SeedGenerator,
        name: str,
        size: int,
        per_repetition: bool = True,
        seed_bits: SeedBits = 53,
        on_outer_seed: OnOuterSeed = "error",
        vectorizer: Callable[[list[Callable[[], Env]]], VectorEnv] = SyncVectorEnv,
    ) -> None:
        if (as_integer(size) or 0) < 1:
            raise SeedingError("invalid-options", f"The option size is {describe(size)}. Pass an integer from 1 up.")
        _check_make(make)
        self._name = check_path(name)
        self._on_outer_seed = check_on_outer_seed(on_outer_seed)
        bits = check_seed_bits(seed_bits)
        names = [f"{self._name}/{index}" for index in range(size)]
        # The seeds are derived here and not in the members' processes, so that they are in the caller's seed log.
        self._root_seeds = [derive_checked(seeds, member, per_repetition) for member in names]
        members = zip(range(size), names, self._root_seeds, strict=True)
        super().__init__(vectorizer([partial(_make_member, make, *member, bits) for member in members]))
        self._indices: list[int | None] = [None] * size
        self._samplers = [deepcopy(self.env.single_action_space) for _ in names]
        # With Gymnasium's `observation_mode="different"`, each member has an observation space of its own.
        own_spaces = (
            self.env.get_attr("observation_space")
            if hasattr(self.env, "get_attr")
            else [self.env.single_observation_space] * size
        )
        for space in own_spaces:
            mark_unseeded_parts(space)
        self._observation_samplers = [deepcopy(space) for space in own_spaces]
        self.action_space = deepcopy(self.env.action_space)
        sample_by_member(self.action_space, self._samplers)
        if not is_seeded_by_hand(self.single_observation_space):
            # Batching copies the member's generator or draws seeds from it, which would be mistaken for seeding by
            # hand.
            mark_as_ours(self.observation_space)
        # With members in other processes, Gymnasium's own copies would never be seeded.
        self.single_action_space = self._samplers[0]
        # In a single process this is the same object as member 0's space, which that member seeds and may have sampled
        # since.
        self._seeds_single_space = (
            not hasattr(self.env, "get_attr") or self.single_observation_space is not own_spaces[0]
        )

    def reset(
        self, *, seed: int | list[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Starts each member's next episode, or the one that `options={"episode": k}` names."""
        # The members would refuse these too, but an error in a member's process ends that process.
        meet_outer_seed(seed, self._name, self._on_outer_seed)
        chosen_index(options, 0)
        observations, infos = self.env.reset(options=options)
        self._follow_episodes(infos, restarted=True)
        return observations, infos

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        """Takes one action for each member. An automatic reset starts that member's next episode."""
        if None in self._indices:
            raise no_episode(self._name)
        transition = self.env.step(actions)
        self._follow_episodes(transition[-1], restarted=False)
        return transition

    def _follow_episodes(self, infos: dict[str, Any], restarted: bool) -> None:
        for member, reported in enumerate(infos[f"_{INDEX_KEY}"]):
            index = int(infos[INDEX_KEY][member])
            if reported and (restarted or index != self._indices[member]):
                self._indices[member] = index
                self._seed_samplers(member, episode_at(self._root_seeds[member], index))

    def _seed_samplers(self, member: int, episode: Episode) -> None:
        self._samplers[member].seed(episode.action_seed)
        if self._observation_samplers and episode.observation_seed is not None:
            seed_unless_by_hand(self._observation_samplers[member], episode.observation_seed)
            sample_by_member_unless_by_hand(self.observation_space, self._observation_samplers)
            if member == 0 and self._seeds_single_space:
                seed_unless_by_hand(self.single_observation_space, episode.observation_seed)
