from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .._checks import MAX_SAFE_INTEGER, as_integer

# A generator under test is anything at all: ours, MASEval's, or a class that inherits from neither.
Candidate = Any
Factory = Callable[[int | None], Candidate]


@dataclass(frozen=True)
class Derivation:
    """What one seed is derived from. A constant seed ignores its repetition."""

    global_seed: int
    task: str
    repetition: int
    path: str
    constant: bool = False

    def enter(self, factory: Factory) -> Candidate:
        """The generator of the repetition, from a new root."""
        return factory(self.global_seed).for_task(self.task).for_repetition(self.repetition)

    def alone(self, factory: Factory) -> object:
        """The seed, from a new root that has done nothing else."""
        if self.constant:
            return factory(self.global_seed).for_task(self.task).derive_seed(self.path, per_repetition=False)
        return self.enter(factory).derive_seed(self.path)

    def __str__(self) -> str:
        start = f"factory({self.global_seed}).for_task({self.task!r})"
        if self.constant:
            return f"{start}.derive_seed({self.path!r}, per_repetition=False)"
        return f"{start}.for_repetition({self.repetition}).derive_seed({self.path!r})"


# A law raises a `Breach` when it is broken. Any other exception came from the generator.
Law = Callable[[Factory, Derivation], None]


class Breach(Exception):
    """A law is broken. A law that chooses its own inputs passes the failing ones as `inputs`."""

    def __init__(self, message: str, inputs: Derivation | None = None) -> None:
        super().__init__(message)
        self.inputs = inputs


def check_seed(seed: object, inputs: Derivation) -> int:
    integer = as_integer(seed)
    if integer is None or not 0 <= integer <= MAX_SAFE_INTEGER:
        raise Breach(f"{inputs} gave {seed!r}. A seed is an integer from 0 to 2^53 - 1.", inputs)
    return integer


def demand_equal(actual: object, expected: object, what: str) -> None:
    if actual != expected:
        raise Breach(f"{what} is {actual!r}, not {expected!r}.")


def child_of(generator: Candidate, name: str) -> Candidate:
    """`child` is not part of the contract, so for a generator without it this returns the generator itself."""
    return generator.child(name) if hasattr(generator, "child") else generator
