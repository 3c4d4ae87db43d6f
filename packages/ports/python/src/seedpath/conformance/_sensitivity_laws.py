"""Each law makes a family of different inputs, and no two of them may get the same seed."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import product

from ._edits import LOOKALIKES, NAMES, NUMBERS, edits_of
from ._law import Breach, Derivation, Factory
from ._sampler import PLAIN, Refused, SampleLaw, Sampler, sampler_of


def _always_collide(seed_of: Sampler, first: Derivation, second: Derivation) -> bool:
    """Two seeds can be equal by chance, so a collision counts only when it survives changes to another field."""

    def changed(inputs: Derivation, turn: int) -> Derivation:
        if first.global_seed == second.global_seed:
            return replace(inputs, global_seed=inputs.global_seed + turn)
        if first.task == second.task:
            return replace(inputs, task="x" * turn + inputs.task)
        return replace(inputs, path="x" * turn + inputs.path)

    return all(seed_of(changed(first, turn)) == seed_of(changed(second, turn)) for turn in (1, 2, 3))


def _demand_distinct(factory: Factory, family: Iterable[Derivation]) -> None:
    seed_of = sampler_of(factory)
    by_seed: dict[int, Derivation] = {}
    for inputs in dict.fromkeys(family):
        # A generator may raise an error for an unusual input, but it may not give it the same seed as another input.
        with suppress(Refused):
            seed = seed_of(inputs)
            if seed in by_seed and _always_collide(seed_of, by_seed[seed], inputs):
                raise Breach(f"{by_seed[seed]} and {inputs} both give {seed}.", inputs)
            by_seed[seed] = inputs


def _in_both_kinds(family: list[Derivation]) -> list[Derivation]:
    return family + [replace(inputs, repetition=0, constant=True) for inputs in family]


def _other_names() -> list[str]:
    return [edit for name in NAMES[1:] for edit in edits_of(name)] + LOOKALIKES


def _numbers_below(bits: int) -> list[int]:
    """The numbers up to 32, and each power of 2 and of 10 with its successor, where a fixed width would wrap."""
    powers = [base**exponent for exponent in range(bits) for base in (2, 10) if base**exponent < 2**bits]
    return [*range(33), *(power + step for power in powers for step in (0, 1))]


def _repetitions() -> list[Derivation]:
    return [replace(PLAIN, repetition=number) for number in _numbers_below(53)]


def sensitive_to_global_seed(factory: Factory) -> None:
    _demand_distinct(factory, _in_both_kinds([replace(PLAIN, global_seed=number) for number in _numbers_below(31)]))


def sensitive_to_task(factory: Factory) -> None:
    first = _in_both_kinds([replace(PLAIN, task=name) for name in edits_of(NAMES[0])])
    _demand_distinct(factory, first + [replace(PLAIN, task=name) for name in _other_names()])


def sensitive_to_path(factory: Factory) -> None:
    first = _in_both_kinds([replace(PLAIN, path=name) for name in edits_of(NAMES[0])])
    _demand_distinct(factory, first + [replace(PLAIN, path=name) for name in _other_names()])


def sensitive_to_repetition(factory: Factory) -> None:
    _demand_distinct(factory, [replace(PLAIN, constant=True), *_repetitions()])


def separate_fields(factory: Factory) -> None:
    """Moves only digits between fields. A separator inside a name is a known flaw of `classic`, and is not tested."""
    grid = [Derivation(seed, str(task), index, str(path)) for seed, task, index, path in product(NUMBERS, repeat=4)]
    neighbours = [replace(PLAIN, global_seed=PLAIN.global_seed + 1), replace(PLAIN, task="task_2")]
    _demand_distinct(factory, _in_both_kinds(grid) + _repetitions() + neighbours)


def large_global_seeds(factory: Factory) -> None:
    large = [number for bits in (31, 32, 53, 63, 64, 128) for number in (2**bits, 2**bits + 1, -(2**bits))]
    _demand_distinct(factory, [replace(PLAIN, global_seed=number) for number in (0, 1, -1, 2, -2, *large)])


SENSITIVITY_LAWS: list[SampleLaw] = [
    sensitive_to_global_seed,
    sensitive_to_task,
    sensitive_to_path,
    sensitive_to_repetition,
    separate_fields,
    large_global_seeds,
]
