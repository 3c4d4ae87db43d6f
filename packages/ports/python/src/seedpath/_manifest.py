from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeGuard

from ._checks import check_derived_seed, check_path, check_repetition, check_task_id, global_seed_to_json
from ._context import compact_json
from ._default_generator import DefaultSeedGenerator
from ._errors import SeedingError, describe
from ._seed_generator import SeedGenerator
from ._seed_log import SeedLog, SeedRecord


@dataclass
class _Task:
    header: dict[str, object]
    # Constant seeds are under None.
    seeds_by_repetition: dict[int | None, dict[str, int]] = field(default_factory=dict)


def _refusal(message: str) -> SeedingError:
    return SeedingError("invalid-manifest", f"Cannot build a manifest: {message}")


def _records_of(generator: SeedGenerator) -> list[SeedRecord]:
    """A manifest needs `records`, because `seed_log` holds only the latest seed of each path across repetitions."""
    records = getattr(generator, "records", None)
    if records is None:
        raise _refusal(
            f"this {type(generator).__name__} has no records property, so the repetition of each seed is unknown."
        )
    return [SeedRecord(check_path(path), index, check_derived_seed(seed, path)) for path, index, seed in records]


def _inherits(generator: SeedGenerator, member: str) -> TypeGuard[DefaultSeedGenerator]:
    """Whether a generator has this member from the default generator, and not from a subclass."""
    return getattr(type(generator), member, None) is getattr(DefaultSeedGenerator, member)


def _config_of(generator: SeedGenerator) -> dict[str, object]:
    """Avoids the default `gather_config`, which would copy a repetition's seeds again for each of its children."""
    if _inherits(generator, "gather_config"):
        return {"scheme": generator.scheme, "task_id": generator.task_id, "rep_index": generator.rep_index}
    return generator.gather_config()


def _add_task(tasks: dict[str, _Task], generator: SeedGenerator) -> str:
    config = _config_of(generator)
    if config.get("task_id") is None:
        fix = (
            "Pass the generators that for_task() or for_repetition() gave; the root generator does not log their seeds."
        )
        raise _refusal(f"gather_config() of this {type(generator).__name__} has no task_id. {fix}")
    if isinstance(generator, DefaultSeedGenerator) and not generator._context.record:
        raise _refusal("a generator with record=False has no seed log. Remove that option.")
    task_id = check_task_id(config["task_id"])
    header = {"scheme": config.get("scheme", "classic"), "global_seed": global_seed_to_json(generator.global_seed)}
    task = tasks.setdefault(task_id, _Task(header))
    if task.header != header:
        raise _refusal(f"task {describe(task_id)} has two global seeds or schemes. Build one manifest for each run.")
    rep_index = None if config.get("rep_index") is None else check_repetition(config["rep_index"])
    # A repetition that derived only constant seeds still gets its line.
    task.seeds_by_repetition.setdefault(rep_index, {})
    return task_id


def _add_records(task_id: str, task: _Task, generator: SeedGenerator) -> None:
    for path, repetition, seed in _records_of(generator):
        if task.seeds_by_repetition.setdefault(repetition, {}).setdefault(path, seed) != seed:
            raise _refusal(f"the generator gave two seeds for {describe(path)} in task {describe(task_id)}.")


def _lines(task_id: str, task: _Task) -> Iterator[str]:
    by_repetition = {index: dict(sorted(seeds.items())) for index, seeds in task.seeds_by_repetition.items()}
    constants = by_repetition.pop(None, {})
    for rep_index, seeds in sorted(by_repetition.items()) or [(None, {})]:
        place = {"task_id": task_id, "rep_index": rep_index}
        yield compact_json({"format": 1, **task.header, **place, "seeds": seeds, "constant_seeds": constants}) + "\n"


def build_manifest(generators: Iterable[SeedGenerator]) -> str:
    """The manifest of a live run as JSON Lines, from the generators that `for_task` or `for_repetition` gave.

    It is sorted, so its bytes do not depend on the order in which anything ran. Save it as UTF-8. A generator that
    does not extend the default one needs `records`, and a `task_id` in its `gather_config`.
    """
    tasks: dict[str, _Task] = {}
    # A task's repetitions share one log. It is read once, and last, since an iterable may still be deriving seeds.
    owners: dict[SeedLog, tuple[str, SeedGenerator]] = {}
    for generator in generators:
        task_id = _add_task(tasks, generator)
        if _inherits(generator, "records"):
            owners[generator._log] = task_id, generator
        else:
            _add_records(task_id, tasks[task_id], generator)
    for task_id, generator in owners.values():
        _add_records(task_id, tasks[task_id], generator)
    return "".join(line for task_id in sorted(tasks) for line in _lines(task_id, tasks[task_id]))
