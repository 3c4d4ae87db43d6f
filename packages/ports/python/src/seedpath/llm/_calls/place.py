"""Rule calls-3: which task, repetition and name a call belongs to."""

from collections.abc import Callable
from typing import NamedTuple

from ..._checks import check_path, check_repetition, check_task_id, global_seed_to_json
from ..._default_generator import DefaultSeedGenerator
from ..._errors import SeedingError, describe
from ..._seed_generator import SeedGenerator, derive_checked


class Overrides(NamedTuple):
    """The task, repetition and name that one call sets for itself, overriding those of its transport or plug-in."""

    task: str | None = None
    repetition: int | None = None
    name: str | None = None


class Origin(NamedTuple):
    """A generator and its context, which is read once."""

    seeds: SeedGenerator
    scheme: str
    global_seed: int | str | None
    task: str | None
    repetition: int | None
    prefix: str


class Place(NamedTuple):
    task: str | None
    by_content: bool
    repetition: int | None
    name: str


def origin_of(seeds: SeedGenerator) -> Origin:
    """Reads the context of any generator, including MASEval's."""
    if isinstance(seeds, type) or not all(hasattr(seeds, member) for member in ("derive_seed", "gather_config")):
        fix = "Pass one such as DefaultSeedGenerator(42).for_task(id).for_repetition(0)."
        raise SeedingError("invalid-options", f"The option seeds is {describe(seeds)}, not a seed generator. {fix}")
    global_seed = global_seed_to_json(seeds.global_seed)
    if isinstance(seeds, DefaultSeedGenerator):
        return Origin(seeds, seeds.scheme, global_seed, seeds.task_id, seeds.rep_index, seeds.path_prefix)
    config = seeds.gather_config()
    if global_seed is not None and not {"task_id", "rep_index"} <= config.keys():
        # A call for another task would otherwise lose the generator's repetition, and the log could not name it.
        cause = f"This {type(seeds).__name__} does not report its task and repetition."
        raise SeedingError("invalid-options", f"{cause} Give task_id and rep_index in its gather_config().")
    task, repetition = config.get("task_id"), config.get("rep_index")
    return Origin(
        seeds,
        # MASEval names no scheme, since it has only one.
        str(config.get("scheme", "classic")),
        global_seed,
        None if task is None else check_task_id(task),
        None if repetition is None else check_repetition(repetition),
        # MASEval stores its prefix in a private attribute.
        check_path(getattr(seeds, "path_prefix", None) or getattr(seeds, "_path_prefix", None) or ""),
    )


def place_of(
    origin: Origin, name: str, given: Overrides, id_of_content: Callable[[], str] | None, per_repetition: bool
) -> Place:
    task = None if given.task is None else check_task_id(given.task)
    by_content = False
    if task is None and id_of_content:
        task, by_content = id_of_content(), True
    repetition = origin.repetition if given.repetition is None else check_repetition(given.repetition)
    if task is None:
        task = origin.task
    elif repetition is None:
        repetition = 0
    if origin.global_seed is not None:
        if task is None:
            fix = 'Pass seeds.for_task(id), send the header Seedpath-Task, or pass task_from="content".'
            raise SeedingError("missing-task", f"A call has no task. {fix}")
        if repetition is None and per_repetition:
            fix = "Pass seeds.for_repetition(index), send the header Seedpath-Repetition, or pass per_repetition=False."
            raise SeedingError("missing-repetition", f"A call of the task {describe(task)} has no repetition. {fix}")
    return Place(task, by_content, repetition, name if given.name is None else check_path(given.name))


def full_path(origin: Origin, path: str) -> str:
    return f"{origin.prefix}/{path}" if origin.prefix else path


def derive_at(origin: Origin, place: Place, path: str, per_repetition: bool) -> int | None:
    """Within the generator's own task, the seed enters the generator's log."""
    if origin.global_seed is None or place.task is None:
        return None
    seeds, repetition = origin.seeds, origin.repetition
    if place.task != origin.task:
        # A generator for another task has neither a repetition nor a prefix.
        seeds, repetition, path = seeds.for_task(place.task), None, full_path(origin, path)
    if place.repetition is not None and place.repetition != repetition:
        seeds = seeds.for_repetition(place.repetition)
    return derive_checked(seeds, path, per_repetition)
