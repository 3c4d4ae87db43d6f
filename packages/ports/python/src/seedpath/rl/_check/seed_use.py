"""Whether an environment's seed tells its episodes apart.

Real seeds have up to 53 bits, and an environment that clamps or rounds them may still look right with the small seeds
that its author tried.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count, cycle
from math import comb

from .player import Player, Start
from .snapshot import first_difference, snapshot
from .trials import Bench, Recording, on_fresh_instances

# How many real seeds, and how many small ones, are played at most.
_SEEDS = 128
# An environment that gives more different episodes than this is taken to use its seed properly.
MANY_EPISODES = 32
# This many seeds are enough that an environment with only one coin toss is not reported by chance.
_OTHER_SEEDS = 32
_FALSE_ALARM = 1e-9


def _is_new(bench: Bench, known: list[Recording], start: Start, remember: bool) -> bool:
    """Plays an episode and returns whether it differs from all known ones. With `remember`, a new one is added.

    While it still equals a known episode, it uses that episode's actions, so that only the seed can make it differ.
    """
    course, equal = Recording(len(known)), known
    with bench.new_player() as player:
        frame = start(player)
        for step in count():
            course.frames.append(snapshot(frame.fields, bench.ignore))
            still_running = (each for each in equal if step < len(each.frames))
            equal = [each for each in still_running if not first_difference(each.frames[step], course.frames[step])]
            if frame.ended or step == bench.max_steps or not (equal or remember):
                break
            theirs = equal[0].actions[step:] if equal else []
            course.actions.append(theirs[0] if theirs else bench.choose_action(player, frame))
            frame = player.step(course.actions[-1]())
    if remember and not equal:
        known.append(course)
    return not equal


def _chance_of(distinct: int, outside: int) -> float:
    """Bounds the chance that a right environment shows `distinct` episodes for real seeds, and `outside` other ones.

    If a share q of its episodes lies outside those few, the first needs (1 - q)^(_SEEDS - distinct) and the second
    q^outside, and no q makes both likely.
    """
    repeats = _SEEDS - distinct
    q = outside / (outside + repeats)
    return comb(_SEEDS, distinct) * comb(_SEEDS, outside) * (1 - q) ** repeats * q**outside


def _differs_under_other_actions(bench: Bench, recordings: Sequence[Recording]) -> bool:
    """Other actions may reach randomness that the first ones missed. Episode 0 is left out: its seed is no real one."""
    episodes = range(len(recordings), len(recordings) + _OTHER_SEEDS)
    others = (
        replace(recording, episode=episode, frames=recording.frames_without_info)
        for episode, recording in zip(episodes, cycle(recordings[1:]))
    )
    return on_fresh_instances(bench, others) is not None


def find_lost_seed(bench: Bench, recordings: Sequence[Recording], expected: int) -> str | None:
    """Describes how the environment loses its seed, or returns None if it does not. `expected` is the option
    `distinct_episodes`.
    """
    bench = bench.without_info()
    known: list[Recording] = []
    for episode in range(1, _SEEDS + 1):
        _is_new(bench, known, partial(Player.reset_with_large_seed, episode=episode), remember=True)
        if len(known) > MANY_EPISODES:
            return None
    few = "one episode" if len(known) == 1 else f"only {len(known)} different episodes"
    found = f"With the same actions, {_SEEDS} full-size seeds gave {few}"
    small = (partial(Player.reset_with_seed, seed=seed) for seed in range(1, _SEEDS + 1))
    outside = sum(_is_new(bench, known, start, remember=False) for start in small)
    if _chance_of(len(known), outside) < _FALSE_ALARM:
        fix = "Look for a seed that is clamped or rounded."
        return f"{found}, but {outside} of the seeds 1 to {_SEEDS} gave others. {fix}"
    if len(known) < expected:
        return f"{found}, not the {expected} of distinct_episodes. Look for code that drops part of the seed."
    if len(known) > 1 or _differs_under_other_actions(bench, recordings):
        return None
    return f"{found}. Draw from the seed that reset is given, or pass stochastic=False if nothing is random."
