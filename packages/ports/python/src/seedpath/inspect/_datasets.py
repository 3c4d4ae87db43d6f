"""Each function gives a new dataset of new samples, because Inspect changes a task's samples in place."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import SupportsIndex

from inspect_ai.dataset import Dataset, MemoryDataset, Sample

from .. import select
from .._content_id import content_id
from .._errors import SeedingError, describe
from .._ranks import seed_or_fresh
from ._positions import POSITION_ADVICE, look_like_positions

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def _listed(dataset: Iterable[Sample]) -> list[Sample]:
    samples = list(dataset)
    for sample in samples:
        if not isinstance(sample, Sample):
            raise SeedingError("invalid-options", f"A dataset holds Inspect's Sample objects, not {describe(sample)}.")
    return samples


def _like(source: Iterable[Sample], samples: list[Sample], *, shuffled: bool = False) -> Dataset:
    if isinstance(source, Dataset):
        return MemoryDataset(samples, source.name, source.location, shuffled or source.shuffled)
    return MemoryDataset(samples, shuffled=shuffled)


def _refuse_equal_ids(samples: list[Sample], advice: str) -> None:
    numbers: dict[str, int] = {}
    for number, sample in enumerate(samples, 1):
        if (first := numbers.setdefault(str(sample.id), number)) != number:
            cause = f"The samples number {first} and {number} both have the id {describe(sample.id)}."
            raise SeedingError("duplicate-key", f"{cause} {advice}")


def _with_ids(dataset: Iterable[Sample]) -> list[Sample]:
    samples = _listed(dataset)
    for number, sample in enumerate(samples, 1):
        if sample.id is None:
            raise SeedingError("invalid-task-id", f"The sample number {number} has no id. {POSITION_ADVICE}")
    _refuse_equal_ids(samples, "Give each sample its own id, or remove the duplicate.")
    if look_like_positions([sample.id for sample in samples], len(samples)):
        cause = "The samples seem to be numbered by position, so a new row would change the result for those after it."
        warnings.warn(f"{cause} {POSITION_ADVICE}", stacklevel=3)
    return samples


def _question(sample: Sample) -> list[str]:
    # Images and files are left out because Inspect turns their paths into absolute ones, which differ by machine.
    asked = [sample.input] if isinstance(sample.input, str) else [message.text for message in sample.input]
    return [*asked, *sorted(sample.choices or [])]


def with_content_ids(
    dataset: Iterable[Sample], *, texts: Callable[[Sample], str | Sequence[str]] | None = None
) -> Dataset:
    """Returns the samples, with each id replaced by the `content_id` of the input's text and the sorted choices.

    The target is not hashed, so correcting it does not change the id. To make the id from other texts, pass a function
    that returns them as `texts`.
    """
    samples = []
    for sample in _listed(dataset):
        given = (texts or _question)(sample)
        parts = given if isinstance(given, list | tuple) else [given]
        samples.append(sample.model_copy(update={"id": content_id(*parts)}))
    _refuse_equal_ids(samples, "Remove the duplicate, or pass a texts function whose result tells them apart.")
    return _like(dataset, samples)


def subset(dataset: Iterable[Sample], k: SupportsIndex, *, seed: SupportsIndex | None, name: str = "subset") -> Dataset:
    """Chooses `k` samples by their ids, with `seedpath.select.sample`.

    Adding a sample to the dataset replaces at most one sample of the subset.
    """
    chosen = select.sample(_with_ids(dataset), k, seed=seed, name=name, key=lambda sample: str(sample.id))
    return _like(dataset, [sample.model_copy() for sample in chosen], shuffled=True)


def _label(position: int) -> str:
    """What Inspect calls a choice: A to Z, and then 1, 2 and so on."""
    return _LETTERS[position] if position < len(_LETTERS) else str(position - len(_LETTERS) + 1)


def _reordered(sample: Sample, seed: int, name: str) -> Sample:
    choices = sample.choices
    if not choices:
        return sample.model_copy()
    # Some published datasets have equal choices in one question, so a key also says which of the copies it is for.
    copies: Counter[str] = Counter()
    keys = []
    for choice in choices:
        keys.append(content_id(str(sample.id), choice, str(copies[choice])))
        copies[choice] += 1
    positions = select.order(range(len(choices)), seed=seed, name=name, key=keys.__getitem__)
    labels = {_label(old): _label(new) for new, old in enumerate(positions)}

    def moved(target: str) -> str:
        if target.upper() not in labels:
            cause = (
                f"The sample {describe(sample.id)} has the target {describe(target)}, which names none of its choices."
            )
            raise SeedingError("invalid-options", f"{cause} Use A to {_label(len(choices) - 1)}, or a list of those.")
        return labels[target.upper()]

    target = (
        list(map(moved, sample.target)) if isinstance(sample.target, list) else sample.target and moved(sample.target)
    )
    return sample.model_copy(update={"choices": [choices[old] for old in positions], "target": target})


def order_choices(dataset: Iterable[Sample], *, seed: SupportsIndex | None, name: str = "choices") -> Dataset:
    """The samples with their choices shuffled, and their targets changed to the new letters.

    A sample's order depends on its id and the texts of its choices, and neither on other samples nor on the old order.
    """
    fixed_seed = seed_or_fresh(seed)
    return _like(dataset, [_reordered(sample, fixed_seed, name) for sample in _with_ids(dataset)])
