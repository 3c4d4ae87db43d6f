"""The experiments of the checker. Each replays recorded actions in a setting where one kind of mistake shows."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from .actions import KeptAction
from .player import Frame, Player
from .snapshot import Difference, first_difference, snapshot


@dataclass(frozen=True)
class Bench:
    # Lends a new instance of the environment, and closes it afterwards.
    new_player: Callable[[], AbstractContextManager[Player]]
    choose_action: Callable[[Player, Frame], KeptAction]
    max_steps: int
    ignore: tuple[str, ...]

    def without_info(self) -> "Bench":
        """An environment may echo in `info` a seed that it does not use."""
        return replace(self, ignore=(*self.ignore, "info"))


@dataclass(frozen=True)
class Recording:
    """An episode as a fresh instance played it. Frame 0 is the reset, and frame n follows action n - 1."""

    episode: int
    actions: list[KeptAction] = field(default_factory=list)
    frames: list[object] = field(default_factory=list)
    frames_without_info: list[object] = field(default_factory=list)


class Divergence(NamedTuple):
    episode: int
    step: int
    difference: Difference


def record(bench: Bench, episode: int) -> Recording:
    recording, without_info = Recording(episode), bench.without_info().ignore
    with bench.new_player() as player:
        frame = player.reset(episode)
        while True:
            recording.frames.append(snapshot(frame.fields, bench.ignore))
            recording.frames_without_info.append(snapshot(frame.fields, without_info))
            if frame.ended or len(recording.actions) == bench.max_steps:
                return recording
            recording.actions.append(bench.choose_action(player, frame))
            frame = player.step(recording.actions[-1]())


def _replay(bench: Bench, *runs: tuple[Player, Recording]) -> Divergence | None:
    """Replays recordings a step at a time, each on its own player, taking turns."""
    for step in range(max(len(recording.frames) for _, recording in runs)):
        for player, recording in runs:
            if step >= len(recording.frames):
                continue
            frame = player.reset(recording.episode) if step == 0 else player.step(recording.actions[step - 1]())
            if difference := first_difference(recording.frames[step], snapshot(frame.fields, bench.ignore)):
                return Divergence(recording.episode, step, difference)
    return None


def on_fresh_instances(bench: Bench, recordings: Iterable[Recording]) -> Divergence | None:
    for recording in recordings:
        with bench.new_player() as player:
            if divergence := _replay(bench, (player, recording)):
                return divergence
    return None


def on_one_instance(bench: Bench, recordings: Sequence[Recording]) -> Divergence | None:
    """Plays in order and then backwards, abandoning each episode halfway first, as a training loop may do."""
    order = list(recordings)
    for whole in reversed(recordings):
        order += [replace(whole, frames=whole.frames[: (len(whole.frames) + 1) // 2]), whole]
    with bench.new_player() as player:
        return next(filter(None, (_replay(bench, (player, recording)) for recording in order)), None)


def side_by_side(bench: Bench, recordings: Sequence[Recording]) -> Divergence | None:
    for recording, other in zip(recordings, [*recordings[1:], recordings[0]], strict=True):
        with bench.new_player() as first, bench.new_player() as second:
            if divergence := _replay(bench, (first, recording), (second, other)):
                return divergence
    return None
