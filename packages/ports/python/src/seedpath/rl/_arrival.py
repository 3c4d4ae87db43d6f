"""Checks which seed reaches the innermost environment, as a wrapper may skip a reset, or drop or change the seed."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Protocol, TypeVar

from .._checks import MAX_SAFE_INTEGER, as_integer

Result = TypeVar("Result")


class Layer(Protocol):
    @property
    def unwrapped(self) -> object: ...


def _note_seed(seeds: list[object], reset: Callable[..., object], /, *args: object, **kwargs: object) -> object:
    seeds.append(args[0] if args else kwargs.get("seed"))
    return reset(*args, **kwargs)


def _watch(base: object, reset: Callable[[], Result]) -> tuple[Result, list[object]]:
    """The result of `reset`, and the seed of each reset that `base` had meanwhile."""
    seeds: list[object] = []
    attributes = vars(base)
    own = attributes.get("reset")
    # Unlike a closure, a partial follows the copy if a wrapper copies the environment during its reset.
    attributes["reset"] = partial(_note_seed, seeds, getattr(base, "reset"))  # noqa: B009
    try:
        return reset(), seeds
    finally:
        if own is None:
            attributes.pop("reset", None)
        else:
            attributes["reset"] = own


def _warn(name: str, resets: int, arrived: int | None) -> None:
    fate = "skipped a reset" if resets == 0 else "dropped the seed" if arrived is None else "changed the seed"
    result = "has no episode_seed" if arrived is None else "names the seed that arrived"
    fix = "Move that wrapper outside seedpath's wrapper, or make it pass the seed on."
    warnings.warn(f"A wrapper inside {name!r} {fate}, so that episode's info {result}. {fix}", stacklevel=5)


def reset_watched(env: Layer, reset: Callable[[], Result], seed: int | None, name: str) -> tuple[Result, int | None]:
    """Calls `reset`, which gives `seed` to `env`. Returns its result and the seed that arrived, if any did."""
    base = env.unwrapped
    if seed is None or base is env or not hasattr(base, "__dict__"):
        return reset(), seed
    generator = vars(base).get("_np_random")
    result, seeds = _watch(base, reset)
    # A wrapper may have built a new environment, or kept the old `reset`. Then only Gymnasium's own record can tell.
    now = vars(env.unwrapped)
    if env.unwrapped is not base or not seeds:
        seeds = [now.get("_np_random_seed")] if now.get("_np_random") is not generator else []
    # A later reset without a seed goes on from the last seeded one, so the episode still follows from that seed.
    arrived = as_integer(next((each for each in reversed(seeds) if each is not None), None))
    if arrived is not None and not 0 <= arrived <= MAX_SAFE_INTEGER:
        arrived = None
    if arrived != seed:
        _warn(name, len(seeds), arrived)
    return result, arrived
