from collections.abc import Callable
from functools import cache

from ._law import Breach, Candidate, Derivation, Factory, check_seed

PLAIN = Derivation(global_seed=42, task="task_1", repetition=0, path="agents/solver")

# A law that brings its own inputs, and compares the seeds of many. It raises a `Breach`.
SampleLaw = Callable[[Factory], None]

Sampler = Callable[[Derivation], int]


class Refused(Breach):
    """The generator raised an error in place of a seed."""


def sampler_of(factory: Factory) -> Sampler:
    """Generators are built once and used again, as in a real run. Building a root may open a database."""

    @cache
    def root(global_seed: int) -> Candidate:
        return factory(global_seed)

    @cache
    def for_task(global_seed: int, task: str) -> Candidate:
        return root(global_seed).for_task(task)

    @cache
    def for_repetition(global_seed: int, task: str, repetition: int) -> Candidate:
        return for_task(global_seed, task).for_repetition(repetition)

    def seed_of(inputs: Derivation) -> int:
        try:
            if inputs.constant:
                seed = for_task(inputs.global_seed, inputs.task).derive_seed(inputs.path, per_repetition=False)
            else:
                seed = for_repetition(inputs.global_seed, inputs.task, inputs.repetition).derive_seed(inputs.path)
        except Exception as error:
            raise Refused(f"The generator raised {error!r} in {inputs}.", inputs) from error
        return check_seed(seed, inputs)

    return seed_of
