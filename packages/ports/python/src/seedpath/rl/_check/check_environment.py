from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Literal
from weakref import WeakValueDictionary

import gymnasium
import numpy as np
from gymnasium.core import ActType, ObsType

from ..._checks import as_integer, check_flag
from ..._errors import SeedingError, describe
from .._episodes import SeedBits, check_seed_bits
from .actions import KeptAction, keep_action
from .player import Frame, Player
from .seed_use import MANY_EPISODES, find_lost_seed
from .trials import Bench, Recording, on_fresh_instances, on_one_instance, record, side_by_side

Kind = Literal["not-repeatable", "ignored-seed", "state-leak", "shared-state"]


@dataclass(frozen=True)
class EnvironmentProblem:
    """The first thing that `check_environment` found wrong. An ignored seed has no episode, step or field.

    Episodes count from 0, and step 0 is the reset. A field is such as `observation[2]` or `info.score`.
    """

    kind: Kind
    message: str
    episode: int | None = None
    step: int | None = None
    field: str | None = None


@dataclass(frozen=True)
class EnvironmentReport:
    """The result of `check_environment`. It is truthy when `ok` is true."""

    ok: bool
    problem: EnvironmentProblem | None = None

    def __bool__(self) -> bool:
        return self.ok


# Each kind's trial, the setting that it plays in, and what to look for when it fails.
_TRIALS = {
    "not-repeatable": (
        on_fresh_instances,
        "on a second new instance",
        "numpy.random, random, the clock or other state that the seed does not set",
    ),
    "state-leak": (on_one_instance, "on an instance that had played other episodes", "state that reset does not clear"),
    "shared-state": (
        side_by_side,
        "while another instance was running",
        "a generator or other state that instances share",
    ),
}


def _find(kind: Kind, bench: Bench, recordings: list[Recording]) -> EnvironmentProblem | None:
    trial, setting, suspects = _TRIALS[kind]
    divergence = trial(bench, recordings)
    if divergence is None:
        return None
    episode, step, (field, expected, actual) = divergence
    place = f"Episode {episode}, {'at its reset' if step == 0 else f'step {step}'}"
    message = f"{place}: {field} was {expected}, but {actual} {setting}. Look for {suspects}."
    return EnvironmentProblem(kind, message, episode, step, field)


@contextmanager
def _new_player(
    make: Callable[[], object], seed_bits: int | None, seen: WeakValueDictionary[int, object]
) -> Iterator[Player]:
    player = Player(make(), seed_bits)
    base = player.env.unwrapped
    if id(base) in seen:
        raise SeedingError(
            "invalid-environment", "The function returned the same environment twice. It must make a new one each time."
        )
    seen[id(base)] = base
    try:
        yield player
    finally:
        player.env.close()


def _demand(valid: bool, what: str, value: object, expected: str) -> None:
    if not valid:
        raise SeedingError("invalid-options", f"The {what} is {describe(value)}. Pass {expected}.")


def _are_fields(value: object) -> bool:
    return isinstance(value, list | tuple | set) and all(isinstance(item, str) and item for item in value)


def check_environment(
    make: Callable[[], gymnasium.Env[ObsType, ActType]],
    *,
    choose_action: Callable[[np.random.Generator, tuple[object, ...]], object] | None = None,
    episodes: int = 10,
    max_steps: int = 1000,
    ignore: Sequence[str] = (),
    stochastic: bool = True,
    distinct_episodes: int = 1,
    seed_bits: SeedBits | None = None,
) -> EnvironmentReport:
    """Checks that an environment's episodes depend only on their seed and their actions.

    It compares whole episodes exactly, on fresh, reused and interleaved instances. `make` must return a new instance
    each time.

    `choose_action(rng, last)` picks an action, given the last result of `reset` or `step`; by default the action space
    is sampled. `ignore` names fields that may differ, such as `info.elapsed`. Pass `stochastic=False` if nothing in the
    environment is random. `distinct_episodes` is the smallest number of different episodes that 128 seeds must give.
    `seed_bits` is how many bits the seeds of an unwrapped environment have, 53 by default; a `GymEnvironment` uses its
    own.
    """
    _demand(callable(make), "first argument", make, "a function that makes a new environment")
    _demand(choose_action is None or callable(choose_action), "option choose_action", choose_action, "a function")
    _demand((as_integer(episodes) or 0) >= 2, "option episodes", episodes, "an integer from 2 up")
    _demand((as_integer(max_steps) or 0) >= 1, "option max_steps", max_steps, "an integer from 1 up")
    _demand(_are_fields(ignore), "option ignore", ignore, 'field names, such as ["info.time"]')
    most = MANY_EPISODES if check_flag(stochastic, "stochastic") else 1
    is_count = 1 <= (as_integer(distinct_episodes) or 0) <= most
    _demand(is_count, "option distinct_episodes", distinct_episodes, f"an integer from 1 to {most}")
    bits = None if seed_bits is None else check_seed_bits(seed_bits)
    rng = np.random.default_rng(1)

    def choose(player: Player, last: Frame) -> KeptAction:
        return keep_action(player.sample_action(rng) if choose_action is None else choose_action(rng, last.result))

    bench = Bench(partial(_new_player, make, bits, WeakValueDictionary()), choose, max_steps, tuple(ignore))
    recordings = [record(bench, episode) for episode in range(episodes)]

    def find_ignored_seed() -> EnvironmentProblem | None:
        message = find_lost_seed(bench, recordings, distinct_episodes) if stochastic else None
        return None if message is None else EnvironmentProblem("ignored-seed", message)

    # The check for an ignored seed runs before the check for leaked state, because a private random generator that is
    # never reseeded would fail both.
    problem = (
        _find("not-repeatable", bench, recordings)
        or find_ignored_seed()
        or _find("state-leak", bench, recordings)
        or _find("shared-state", bench, recordings)
    )
    return EnvironmentReport(problem is None, problem)
