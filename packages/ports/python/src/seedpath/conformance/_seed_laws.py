import builtins
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from .._checks import MAX_SAFE_INTEGER, as_integer
from ._law import Breach, Derivation, Factory, Law, child_of, demand_equal

# Changes every field of a date, from the year to the millisecond.
_CLOCK_SHIFT_NS = (400 * 86_400_000 + 3_661_001) * 10**6


def _holds_text(value: object) -> bool:
    return any(map(_holds_text, value)) if isinstance(value, tuple) else isinstance(value, str | bytes)


@contextmanager
def _as_in_a_later_process() -> Iterator[None]:
    """Moves the clock, and changes `hash()` of text as each new interpreter does."""
    real_hash, real_time_ns = hash, time.time_ns

    def salted_hash(value: object) -> int:
        # A `__hash__` method must keep its answer, or its objects would be lost in their dicts.
        in_hash_method = sys._getframe(1).f_code.co_name == "__hash__"
        return real_hash((value, 1) if _holds_text(value) and not in_hash_method else value)

    with (
        patch.object(builtins, "hash", salted_hash),
        patch.object(time, "time_ns", lambda: real_time_ns() + _CLOCK_SHIFT_NS),
        patch.object(time, "time", lambda: (real_time_ns() + _CLOCK_SHIFT_NS) / 1e9),
    ):
        yield


def integer_results(factory: Factory, inputs: Derivation) -> None:
    for derivation in (inputs, replace(inputs, constant=True)):
        seed = derivation.alone(factory)
        integer = as_integer(seed)
        if integer is None or not 0 <= integer <= MAX_SAFE_INTEGER:
            raise Breach(f"{derivation} gave {seed!r}. A seed is an integer from 0 to 2^53 - 1.")


def determinism(factory: Factory, inputs: Derivation) -> None:
    for derivation in (inputs, replace(inputs, constant=True)):
        seed = derivation.alone(factory)
        with _as_in_a_later_process():
            later = derivation.alone(factory)
        demand_equal(later, seed, f"From another generator, at a later time and with another hash(), {derivation}")
    run = inputs.enter(factory)
    first = run.derive_seed(inputs.path)
    demand_equal(run.derive_seed(inputs.path), first, "The second seed of one path from one generator")


def independence(factory: Factory, inputs: Derivation) -> None:
    alone, root = inputs.alone(factory), factory(inputs.global_seed)
    root.for_task(f"{inputs.task}2").for_repetition(inputs.repetition).derive_seed(inputs.path)
    for_task = root.for_task(inputs.task)
    for_task.derive_seed(inputs.path, per_repetition=False)
    for_task.for_repetition(inputs.repetition + 1).derive_seed(inputs.path)
    run = for_task.for_repetition(inputs.repetition)
    run.derive_seed(f"{inputs.path}2")
    demand_equal(run.derive_seed(inputs.path), alone, "After other tasks, repetitions and components, the seed")


def call_order(factory: Factory, inputs: Derivation) -> None:
    def seeds_in(order: list[str]) -> dict[str, object]:
        run = inputs.enter(factory)
        return {path: run.derive_seed(path) for path in order}

    paths = [inputs.path + ending for ending in ("", "2", "/3")]
    demand_equal(seeds_in(paths[::-1]), seeds_in(paths), "Derived in reverse order, the set of seeds")


def constant_seeds(factory: Factory, inputs: Derivation) -> None:
    constant = replace(inputs, constant=True).alone(factory)
    for repetition in (inputs.repetition, inputs.repetition + 1):
        run = replace(inputs, repetition=repetition).enter(factory)
        usual = run.derive_seed(inputs.path)
        found = run.derive_seed(inputs.path, per_repetition=False)
        demand_equal(found, constant, f"In repetition {repetition}, the constant seed")
        demand_equal(run.derive_seed(inputs.path, per_repetition=True), usual, "With per_repetition=True, the seed")


def zero_is_a_seed(factory: Factory, inputs: Derivation) -> None:
    integer_results(factory, replace(inputs, global_seed=0))


def disabled(factory: Factory, inputs: Derivation) -> None:
    root = factory(None)
    run = root.for_task(inputs.task).for_repetition(inputs.repetition)
    for generator in (root, root.for_task(inputs.task), run, child_of(run, inputs.path)):
        for per_repetition in (True, False):
            seed = generator.derive_seed(inputs.path, per_repetition=per_repetition)
            demand_equal(seed, None, "Without a global seed, a seed")
        demand_equal(generator.global_seed, None, "Without a global seed, global_seed")
        demand_equal(dict(generator.seed_log), {}, "Without a global seed, seed_log")


SEED_LAWS: list[Law] = [determinism, independence, call_order, constant_seeds, zero_is_a_seed, disabled]
