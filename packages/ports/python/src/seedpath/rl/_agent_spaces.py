"""A seeded space for each agent of a PettingZoo environment."""

import json
from collections.abc import Callable
from copy import deepcopy
from typing import Generic, TypeVar

from gymnasium import Space

from .._checks import as_integer
from .._errors import SeedingError, describe
from ._episodes import seeds_from

Agent = TypeVar("Agent")
Sample = TypeVar("Sample")


def _as_json(agent: object) -> object:
    if isinstance(agent, tuple):
        return [_as_json(part) for part in agent]
    plain = agent if isinstance(agent, str) else as_integer(agent)
    if plain is None:
        # Another object's text may hold its address, which would give another seed in every run.
        fix = "Name agents by strings, integers or tuples of these."
        raise SeedingError(
            "invalid-environment", f"The agent {describe(agent)} has no stable name to derive a seed from. {fix}"
        )
    return plain


def agent_seed(seed: int | None, agent: object) -> int | None:
    """Derives an agent's seed from one of the episode's seeds. It depends on the agent's id and not on its position."""
    if seed is None:
        return None
    text = json.dumps(_as_json(agent), ensure_ascii=False, separators=(",", ":"))
    return seeds_from(seed, tuple(text.encode()))[0]


class AgentSpaces(Generic[Agent, Sample]):
    """Copies of the agents' spaces. Environments often give all agents one object, so they would share a stream."""

    def __init__(self) -> None:
        self._seed: int | None = None
        self._copies: dict[Agent, Space[Sample]] = {}
        self._up_to_date: set[Agent] = set()

    def start(self, seed: int | None) -> None:
        """Seeds the copies at once, because a caller may have kept one from an earlier episode."""
        self._seed = seed
        self._up_to_date.clear()
        for agent, space in self._copies.items():
            space.seed(agent_seed(seed, agent))

    def get(self, agent: Agent, original_of: Callable[[Agent], Space[Sample]]) -> Space[Sample]:
        """The same object each time, as PettingZoo demands, unless a reset has changed the agent's space."""
        if agent not in self._up_to_date:
            original = original_of(agent)
            if agent not in self._copies or self._copies[agent] != original:
                copy = deepcopy(original)
                copy.seed(agent_seed(self._seed, agent))
                self._copies[agent] = copy
            self._up_to_date.add(agent)
        return self._copies[agent]
