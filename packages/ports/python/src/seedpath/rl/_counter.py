"""What the wrappers for Gymnasium and PettingZoo share: which episode is under way, and how the next one starts."""

import warnings
from collections.abc import Callable, Mapping
from typing import TypeVar
from weakref import WeakValueDictionary

from .._checks import as_integer
from .._errors import SeedingError
from ._arrival import Layer, reset_watched
from ._episodes import EPISODE_OPTION, Episode, chosen_index, episode_at, meet_outer_seed, no_episode
from ._seed_size import point_to_seed_bits

Result = TypeVar("Result")
Wrapper = TypeVar("Wrapper")
Options = TypeVar("Options")

# The wrappers that ignored a seed and still exist, by root seed and ignored seed. This is used only for a warning.
_IGNORED: WeakValueDictionary[tuple[int, int], object] = WeakValueDictionary()


def _warn_of_twins(wrapper: object, name: str, root_seed: int | None, outer_seed: int | None) -> None:
    """Warns when two members of a vector have the same name, and so play the same episodes.

    Vectors make their members differ by passing `seed + i`. When that seed is ignored, only the names can do so.
    """
    if root_seed is None or outer_seed is None:
        return
    _IGNORED[root_seed, outer_seed] = wrapper
    if _IGNORED.get((root_seed, outer_seed - 1), wrapper) is not wrapper:
        cause = f"Two environments named {name!r} ignored the seeds that would tell them apart"
        fix = f'Give each member of a vector its own name, such as f"{name}/{{index}}".'
        warnings.warn(f"{cause}, and play the same episodes. {fix}", stacklevel=4)


def without_episode(options: dict[str, Options] | None) -> dict[str, Options] | None:
    """The options that are meant for the environment."""
    if not options or EPISODE_OPTION not in options:
        return options
    return {key: value for key, value in options.items() if key != EPISODE_OPTION} or None


class EpisodeCounter:
    """A base of the wrappers. Pickles hold its attributes by name, and older ones get these defaults."""

    _name: str
    _root_seed: int | None
    _seed_bits: int = 53
    _on_outer_seed: str = "error"
    _next_index: int = 0
    _under_way: Episode | None = None
    _lost_in_copy: bool = False

    def _episode_at(self, index: int) -> Episode:
        return episode_at(self._root_seed, index, self._seed_bits)

    def _choose_episode(self, outer_seed: int | None, options: Mapping[str, object] | None) -> Episode:
        meet_outer_seed(outer_seed, self._name, self._on_outer_seed)
        _warn_of_twins(self, self._name, self._root_seed, as_integer(outer_seed))
        return self._episode_at(chosen_index(options, self._next_index))

    def _start(self, episode: Episode, env: Layer, reset: Callable[[], Result]) -> tuple[Result, Episode]:
        """Returns the result of `reset`, and the episode to report in `info`. A failure does not use up an index."""
        self._under_way, self._lost_in_copy = None, False
        try:
            result, arrived = reset_watched(env, reset, episode.seed, self._name)
        except Exception as error:
            if not isinstance(error, Warning):
                point_to_seed_bits(error, episode.seed)
            raise
        self._under_way = episode._replace(seed=arrived)
        self._next_index = episode.number + 1
        return result, self._under_way

    def _take_episode(self) -> Episode:
        """Removes and returns the running episode. The caller puts it back after a step, so a failed step ends it."""
        episode, self._under_way = self._under_way, None
        if episode is not None:
            return episode
        if self._lost_in_copy:
            cause = f"{self._name!r} was pickled or copied in mid-episode, and its environment did not keep its state."
            again = f'reset(options={{"{EPISODE_OPTION}": {self._next_index - 1}}})'
            raise SeedingError("no-episode", f"{cause} Call reset() for the next episode, or {again} for that one.")
        raise no_episode(self._name)

    def __copy__(self: Wrapper) -> Wrapper:
        """A shallow copy shares the environment, so unlike a pickle it never loses the episode."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self))
        return copy

    def _lose_episode(self) -> None:
        if self._under_way is not None:
            self._under_way, self._lost_in_copy = None, True
