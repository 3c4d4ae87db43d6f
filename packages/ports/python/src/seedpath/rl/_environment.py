from collections.abc import Mapping
from typing import Generic, Protocol, TypeVar

import numpy as np

from .._errors import SeedingError, describe
from .._seed_generator import SeedGenerator
from ..random import Mt19937
from ._episodes import Episode
from ._seeding import BySpawn, needs_name, seeding_for
from ._source import RandomSource

Model = TypeVar("Model", contravariant=True)
Action = TypeVar("Action", contravariant=True)
Observation = TypeVar("Observation", covariant=True)
ActionSet = TypeVar("ActionSet", covariant=True)

# The order is that of Ecole's environments: observation, action set, reward, done and info.
Transition = tuple[Observation, ActionSet, float, bool, Mapping[str, object]]


class Dynamics(Protocol[Model, Action, Observation, ActionSet]):
    def set_dynamics_random_state(self, model: Model, rng: Mt19937, /) -> None: ...

    def reset_dynamics(self, model: Model, /) -> Transition[Observation, ActionSet]: ...

    def step_dynamics(self, model: Model, action: Action, /) -> Transition[Observation, ActionSet]: ...


def _labelled(
    result: Transition[Observation, ActionSet], episode: Episode | None, method: str
) -> Transition[Observation, ActionSet]:
    match result:
        case (observation, action_set, reward, bool() | np.bool_() as done, Mapping() as info):
            return observation, action_set, reward, bool(done), info if episode is None else episode.label(info)
    fix = "Return (observation, action_set, reward, done, info), where done is True or False and info is a dict."
    raise SeedingError("invalid-environment", f"{method} returned {describe(result)}. {fix}")


class Environment(Generic[Model, Action, Observation, ActionSet]):
    """An environment that works like Ecole's: it runs your dynamics and gives each episode its random state.

    The dynamics have `set_dynamics_random_state(model, rng)`, `reset_dynamics(model)` and `step_dynamics(model,
    action)`. The last two return `(observation, action_set, reward, done, info)`, and so do `reset` and `step`.

    With `source`, the environment spawns one random generator, and all its episodes draw from that. With `seeds` and
    `name`, each episode gets its own generator, which does not depend on earlier episodes, and `info` has the episode's
    index and seed.
    """

    def __init__(
        self,
        dynamics: Dynamics[Model, Action, Observation, ActionSet],
        *,
        source: RandomSource | None = None,
        seeds: SeedGenerator | None = None,
        name: str | None = None,
        per_repetition: bool = True,
    ) -> None:
        for method in ("set_dynamics_random_state", "reset_dynamics", "step_dynamics"):
            if not callable(getattr(dynamics, method, None)):
                raise SeedingError("invalid-environment", f"The dynamics {describe(dynamics)} have no {method}.")
        self._dynamics = dynamics
        self._seeding = seeding_for(source, seeds, name, per_repetition)
        self._under_way: tuple[Model, Episode | None] | None = None
        self._action_rng: np.random.Generator | None = None

    @property
    def action_rng(self) -> np.random.Generator:
        """The random stream for sampling actions, which each reset makes anew. It needs seeding by path."""
        if isinstance(self._seeding, BySpawn):
            raise needs_name("An action stream")
        if self._action_rng is None:
            raise SeedingError("no-episode", "The environment has not started an episode. Call reset first.")
        return self._action_rng

    def seed(self, seed: int) -> None:
        """Seeds the random generator that the following episodes draw from. It raises when seeding is by path."""
        self._seeding.seed(seed)

    def reset(self, model: Model, *, episode: int | None = None) -> Transition[Observation, ActionSet]:
        """Starts the next episode or, when seeded by path, the given one. The dynamics get `model` itself, not a copy.

        A reset that fails uses up neither an index nor a draw.
        """
        with self._seeding.attempt(episode) as (rng, started):
            self._under_way = None
            self._dynamics.set_dynamics_random_state(model, rng)
            transition = _labelled(self._dynamics.reset_dynamics(model), started, "reset_dynamics")
        if started is not None:
            self._action_rng = np.random.default_rng(started.action_seed)
        return self._accept(transition, model, started)

    def step(self, action: Action) -> Transition[Observation, ActionSet]:
        """Takes one action. If the dynamics fail, the episode is over."""
        if self._under_way is None:
            raise SeedingError("no-episode", "The environment has no episode under way. Call reset first.")
        (model, episode), self._under_way = self._under_way, None
        transition = _labelled(self._dynamics.step_dynamics(model, action), episode, "step_dynamics")
        return self._accept(transition, model, episode)

    def _accept(
        self, transition: Transition[Observation, ActionSet], model: Model, episode: Episode | None
    ) -> Transition[Observation, ActionSet]:
        *_, done, _ = transition
        self._under_way = None if done else (model, episode)
        return transition
