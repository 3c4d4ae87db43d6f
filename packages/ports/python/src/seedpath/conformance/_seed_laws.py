from dataclasses import replace

from ._later_process import as_in_a_later_process
from ._law import Breach, Derivation, Factory, Law, check_seed, child_of, demand_equal
from ._sampler import PLAIN, sampler_of

_LONG_RUN = 5000


def integer_results(factory: Factory, inputs: Derivation) -> None:
    for derivation in (inputs, replace(inputs, constant=True)):
        check_seed(derivation.alone(factory), derivation)


def determinism(factory: Factory, inputs: Derivation) -> None:
    derivations = (inputs, replace(inputs, constant=True))
    seeds = [derivation.alone(factory) for derivation in derivations]
    with as_in_a_later_process():
        later_seeds = [derivation.alone(factory) for derivation in derivations]
    for derivation, seed, later in zip(derivations, seeds, later_seeds, strict=True):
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


def long_runs(factory: Factory) -> None:
    """A cache or a counter that has a capacity goes wrong only after many seeds."""
    seed_of, anew = sampler_of(factory), sampler_of(factory)
    run = [replace(PLAIN, path=f"episodes/{step}") for step in range(_LONG_RUN)]
    seeds = {inputs: seed_of(inputs) for inputs in run}
    for inputs in run[::-100]:
        found = (seeds[inputs], seed_of(inputs), anew(inputs))
        if len(set(found)) > 1:
            when = f"within a run of {_LONG_RUN} seeds, after that run and from a new root"
            raise Breach(f"{inputs} gives {', '.join(map(str, found))}, {when}.", inputs)


SEED_LAWS: list[Law] = [determinism, independence, call_order, constant_seeds, zero_is_a_seed, disabled]
