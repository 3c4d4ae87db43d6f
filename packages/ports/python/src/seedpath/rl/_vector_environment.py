from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from typing import Any

import gymnasium
from gymnasium.vector import SyncVectorEnv, VectorEnv, VectorWrapper
from gymnasium.vector.utils import concatenate, create_empty_array

from .._checks import as_integer, check_path
from .._errors import SeedingError, describe
from .._seed_generator import SeedGenerator, derive_checked
from ._episodes import INDEX_KEY, chosen_index, episode_at, no_episode, refuse_seed
from ._gym_environment import EpisodeWrapper

Env = gymnasium.Env[Any, Any]


def _make_member(make: Callable[[int], Env], index: int, name: str, root_seed: int | None) -> Env:
    return EpisodeWrapper(make(index), name, root_seed)


def _sample_each(spaces: list[gymnasium.Space[Any]], **per_member: Sequence[object] | None) -> object:
    """`per_member` holds Gymnasium's `mask` or `probability`."""
    given = {key: values for key, values in per_member.items() if values is not None}
    samples = [space.sample(**{key: given[key][index] for key in given}) for index, space in enumerate(spaces)]
    batch: Any = create_empty_array(spaces[0], len(spaces))
    return concatenate(spaces[0], samples, batch)


class VectorEnvironment(VectorWrapper):
    """A vector of `size` environments from `make(index)`. Member i is seeded as `<name>/<i>`, whatever their number.

    `action_space.sample()` takes each member's action from that member's episode. `vectorizer` builds the vector from
    the members' factories: pass `AsyncVectorEnv` for processes, or a `partial` to choose the autoreset mode.
    """

    def __init__(
        self,
        make: Callable[[int], Env],
        *,
        seeds: SeedGenerator,
        name: str,
        size: int,
        per_repetition: bool = True,
        vectorizer: Callable[[list[Callable[[], Env]]], VectorEnv] = SyncVectorEnv,
    ) -> None:
        if (as_integer(size) or 0) < 1:
            raise SeedingError("invalid-options", f"The option size is {describe(size)}. Pass an integer from 1 up.")
        self._name = check_path(name)
        names = [f"{self._name}/{index}" for index in range(size)]
        # Derived here and not in the members' processes, so that the caller's log has them.
        self._root_seeds = [derive_checked(seeds, member, per_repetition) for member in names]
        members = zip(range(size), names, self._root_seeds, strict=True)
        super().__init__(vectorizer([partial(_make_member, make, *member) for member in members]))
        self._indices: list[int | None] = [None] * size
        self._samplers = [deepcopy(self.env.single_action_space) for _ in names]
        # A batched space draws all members' actions from one stream, so each would depend on the number of members.
        self.action_space = deepcopy(self.env.action_space)
        vars(self.action_space)["sample"] = partial(_sample_each, self._samplers)
        # With members in other processes, Gymnasium's own copy would never be seeded.
        self.single_action_space = self._samplers[0]

    def reset(
        self, *, seed: int | list[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Starts each member's next episode, or the one that `options={"episode": k}` names."""
        # The members would refuse these too, but an error in a member's process ends that process.
        refuse_seed(seed, self._name)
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
                self._samplers[member].seed(episode_at(self._root_seeds[member], index).action_seed)
