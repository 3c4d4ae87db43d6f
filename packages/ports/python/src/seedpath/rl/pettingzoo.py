"""A seed for every episode of a PettingZoo environment, and for each agent's spaces. It needs `pettingzoo`."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from gymnasium import Space
from pettingzoo import AECEnv, ParallelEnv
from pettingzoo.utils.wrappers import BaseParallelWrapper, BaseWrapper

from .._checks import check_path
from .._errors import SeedingError, describe
from .._seed_generator import SeedGenerator, derive_checked
from ._agent_spaces import AgentSpaces, agent_seed
from ._copies import is_rebuilt_by_pickle
from ._counter import EpisodeCounter, without_episode
from ._episodes import Episode, OnOuterSeed, SeedBits, check_on_outer_seed, check_seed_bits
from ._own_seeds import seed_unless_by_hand

__all__ = ["AECEnvironment", "ParallelEnvironment"]

Agent = TypeVar("Agent")
Observation = TypeVar("Observation")
Action = TypeVar("Action")
Result = TypeVar("Result")
Infos = dict[Agent, dict[str, object]]


def _check_wrappable(env: object, kind: type, fix: str) -> None:
    if not isinstance(env, kind):
        raise SeedingError("invalid-environment", f"{describe(env)} is not a pettingzoo.{kind.__name__}. {fix}")
    while env is not None:
        if isinstance(env, EpisodeCounter):
            raise SeedingError("invalid-environment", f"The environment is already seeded, as {env._name!r}.")
        # PettingZoo's conversion to the parallel API keeps what it wraps under another name than wrappers do.
        env = vars(env).get("env", vars(env).get("aec_env")) if isinstance(env, AECEnv | ParallelEnv) else None


def _label_each(episode: Episode, infos: Mapping[Agent, Mapping[str, object]]) -> Infos[Agent]:
    return {agent: episode.label(info) for agent, info in infos.items()}


class _SeededAgents(EpisodeCounter, Generic[Agent, Observation, Action]):
    """What PettingZoo's two APIs have in common."""

    def __init__(
        self,
        env: AECEnv[Agent, Observation, Action] | ParallelEnv[Agent, Observation, Action],
        seeds: SeedGenerator,
        name: str,
        per_repetition: bool,
        seed_bits: SeedBits,
        on_outer_seed: OnOuterSeed,
    ) -> None:
        self._inner = env
        self._name = check_path(name)
        self._seed_bits = check_seed_bits(seed_bits)
        self._on_outer_seed = check_on_outer_seed(on_outer_seed)
        self._root_seed = derive_checked(seeds, name, per_repetition)
        self._action_spaces: AgentSpaces[Agent, Action] = AgentSpaces()
        self._observation_spaces: AgentSpaces[Agent, Observation] = AgentSpaces()

    def action_space(self, agent: Agent) -> Space[Action]:
        """The agent's own copy of its space, seeded by the episode and the agent's id."""
        return self._action_spaces.get(agent, self._inner.action_space)

    def observation_space(self, agent: Agent) -> Space[Observation]:
        """The agent's own copy of its space, seeded by the episode and the agent's id."""
        return self._observation_spaces.get(agent, self._inner.observation_space)

    def _reset_agents(self, episode: Episode, reset: Callable[[], Result]) -> tuple[Result, Episode]:
        # The environment may sample its own spaces, of which callers only get copies.
        for agent in getattr(self._inner, "possible_agents", ()) if episode.seed is not None else ():
            seed_unless_by_hand(self._inner.action_space(agent), agent_seed(episode.inner_action_seed, agent))
            seed_unless_by_hand(self._inner.observation_space(agent), agent_seed(episode.observation_seed, agent))
        started = self._start(episode, self._inner, reset)
        self._action_spaces.start(episode.action_seed)
        self._observation_spaces.start(episode.observation_seed)
        return started

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        if is_rebuilt_by_pickle(self._inner.unwrapped):
            self._lose_episode()


class ParallelEnvironment(_SeededAgents[Agent, Observation, Action], BaseParallelWrapper[Agent, Observation, Action]):
    """Seeds every episode of a `ParallelEnv` by path, with the options of `GymEnvironment`."""

    def __init__(
        self,
        env: ParallelEnv[Agent, Observation, Action],
        *,
        seeds: SeedGenerator,
        name: str,
        per_repetition: bool = True,
        seed_bits: SeedBits = 53,
        on_outer_seed: OnOuterSeed = "error",
    ) -> None:
        _check_wrappable(env, ParallelEnv, "For agents that take turns, use AECEnvironment.")
        BaseParallelWrapper.__init__(self, env)
        _SeededAgents.__init__(self, env, seeds, name, per_repetition, seed_bits, on_outer_seed)

    def reset(
        self, seed: int | None = None, options: dict[str, object] | None = None
    ) -> tuple[dict[Agent, Observation], Infos[Agent]]:
        """Starts the next episode, or the one that `options={"episode": k}` names. A `seed` is refused or ignored."""
        episode = self._choose_episode(seed, options)
        reset = partial(self.env.reset, seed=episode.seed, options=without_episode(options))
        (observations, infos), episode = self._reset_agents(episode, reset)
        return observations, _label_each(episode, infos)

    def step(
        self, actions: dict[Agent, Action]
    ) -> tuple[dict[Agent, Observation], dict[Agent, float], dict[Agent, bool], dict[Agent, bool], Infos[Agent]]:
        """Takes each living agent's action. If the environment fails, the episode is over."""
        episode = self._take_episode()
        observations, rewards, terminations, truncations, infos = self.env.step(actions)
        self._under_way = episode
        return observations, rewards, terminations, truncations, _label_each(episode, infos)


class AECEnvironment(_SeededAgents[Agent, Observation, Action], BaseWrapper[Agent, Observation, Action]):
    """Seeds every episode of an `AECEnv`, whose agents take turns, by path, with the options of `GymEnvironment`."""

    def __init__(
        self,
        env: AECEnv[Agent, Observation, Action],
        *,
        seeds: SeedGenerator,
        name: str,
        per_repetition: bool = True,
        seed_bits: SeedBits = 53,
        on_outer_seed: OnOuterSeed = "error",
    ) -> None:
        _check_wrappable(env, AECEnv, "For agents that act at once, use ParallelEnvironment.")
        BaseWrapper.__init__(self, env)
        _SeededAgents.__init__(self, env, seeds, name, per_repetition, seed_bits, on_outer_seed)

    @property
    def infos(self) -> Infos[Agent]:
        """A copy of each agent's `info` that names the episode. `last()` gives the same."""
        return self.env.infos if self._under_way is None else _label_each(self._under_way, self.env.infos)

    @infos.setter
    def infos(self, infos: Infos[Agent]) -> None:
        self.env.unwrapped.infos = infos

    def reset(self, seed: int | None = None, options: dict[str, object] | None = None) -> None:
        """Starts the next episode, or the one that `options={"episode": k}` names. A `seed` is refused or ignored."""
        episode = self._choose_episode(seed, options)
        self._reset_agents(episode, partial(self.env.reset, seed=episode.seed, options=without_episode(options)))

    def step(self, action: Action) -> None:
        """Takes the action of the agent whose turn it is. If the environment fails, the episode is over."""
        episode = self._take_episode()
        self.env.step(action)
        self._under_way = episode
