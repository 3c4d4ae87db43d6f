from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ._law import Breach, Derivation, Factory, Law, child_of, demand_equal


def _demand_refusal(code: str, situation: str, derive: Callable[[], object]) -> None:
    try:
        outcome = f"gave {derive()!r}"
    except Exception as error:
        # The class is checked by name, because MASEval has a SeedingError of its own, which has no codes.
        is_refusal = any(base.__name__ == "SeedingError" for base in type(error).__mro__)
        if is_refusal and getattr(error, "code", code) == code:
            return
        outcome = f"raised {error!r}"
    raise Breach(f"{situation}, derive_seed {outcome}. It must raise a SeedingError with the code {code}.")


def required_errors(factory: Factory, inputs: Derivation) -> None:
    root, path = factory(inputs.global_seed), inputs.path
    _demand_refusal("missing-task", "Without a task", lambda: root.derive_seed(path, per_repetition=False))
    _demand_refusal("missing-task", "Without a task", lambda: root.for_repetition(0).derive_seed(path))
    _demand_refusal("missing-repetition", "Without a repetition", lambda: root.for_task(inputs.task).derive_seed(path))
    next_task = inputs.enter(factory).for_task(f"{inputs.task}2")
    situation = "After for_task, which clears the repetition"
    _demand_refusal("missing-repetition", situation, lambda: next_task.derive_seed(path))


def fresh_log_per_task(factory: Factory, inputs: Derivation) -> None:
    root = factory(inputs.global_seed)
    first = root.for_task(inputs.task)
    first.derive_seed(inputs.path, per_repetition=False)
    before = dict(first.seed_log)
    for later in (root.for_task(f"{inputs.task}2"), root.for_task(inputs.task), first.for_task(inputs.task)):
        demand_equal(dict(later.seed_log), {}, "Just after for_task, seed_log")
        later.derive_seed(f"{inputs.path}2", per_repetition=False)
    demand_equal(dict(first.seed_log), before, "After other tasks derived seeds, the first one's seed_log")


def shared_log_within_task(factory: Factory, inputs: Derivation) -> None:
    for_task, path = factory(inputs.global_seed).for_task(inputs.task), inputs.path
    run, next_run = (for_task.for_repetition(inputs.repetition + step) for step in (0, 1))
    constant = {"constructor": run.derive_seed("constructor", per_repetition=False)}
    first = {**constant, path: run.derive_seed(path)}
    demand_equal(dict(run.seed_log), first, "After a repetition derived seeds, its seed_log")
    expected = {**constant, path: next_run.derive_seed(path)}
    demand_equal(dict(for_task.seed_log), expected, "After two repetitions derived seeds, the task's seed_log")
    demand_equal(dict(run.seed_log), expected, "After two repetitions derived seeds, the first one's seed_log")


def log_is_a_copy(factory: Factory, inputs: Derivation) -> None:
    run = inputs.enter(factory)
    run.derive_seed(inputs.path)
    before = dict(run.seed_log)
    with suppress(TypeError):  # A read-only copy is as good as any.
        run.seed_log[inputs.path] = -1
    demand_equal(dict(run.seed_log), before, "After its reader changed an earlier copy, seed_log")


def scoping_leaves_the_original(factory: Factory, inputs: Derivation) -> None:
    run = inputs.enter(factory)
    seed = run.derive_seed(inputs.path)
    run.for_repetition(inputs.repetition + 1)
    child_of(run, inputs.path)
    run.for_task(f"{inputs.task}2")
    demand_equal(run.derive_seed(inputs.path), seed, "After others were scoped from it, a generator's seed")


def _loses_attribute(factory: Factory, inputs: Derivation, name: str, in_root: object) -> bool:
    """Whether scoping resets this attribute to a fixed value, and restoring the root's value changes the seed."""
    others = (replace(inputs, task=f"{inputs.task}2", repetition=inputs.repetition + 1), inputs)
    # Setting attributes is not part of the contract, so a generator that refuses it has broken no law.
    with suppress(Exception):
        elsewhere, scoped = (getattr(each.enter(factory), name) for each in others)
        if in_root is not None and scoped == elsewhere and scoped != in_root:
            restored = inputs.enter(factory)
            setattr(restored, name, in_root)
            return restored.derive_seed(inputs.path) not in (None, inputs.alone(factory))
    return False


def state_kept_through_scoping(factory: Factory, inputs: Derivation) -> None:
    root, run = factory(inputs.global_seed), inputs.enter(factory)
    for generator in (root, run):
        demand_equal(generator.global_seed, inputs.global_seed, "global_seed")
    away = run.for_task(f"{inputs.task}2").for_task(inputs.task).for_repetition(inputs.repetition + 1)
    back = away.for_repetition(inputs.repetition)
    demand_equal(back.derive_seed(inputs.path), run.derive_seed(inputs.path), "After scoping away and back, the seed")
    for name, in_root in getattr(root, "__dict__", {}).items():
        if _loses_attribute(factory, inputs, name, in_root):
            change = f"from {in_root!r} to {getattr(run, name)!r}"
            raise Breach(f"Scoping changes {name} {change}, and with it the seeds. Pass it on to scoped generators.")


def children(factory: Factory, inputs: Derivation) -> None:
    run, path, full_path = inputs.enter(factory), inputs.path, f"a/b/b/{inputs.path}"
    if not hasattr(run, "child"):
        return
    child, seed = run.child("a").child("b").child("b"), replace(inputs, path=full_path).alone(factory)
    demand_equal(child.derive_seed(path), seed, f"Through three children, the seed of {full_path!r}")
    demand_equal(dict(run.seed_log), {full_path: seed}, "After a child derived a seed, its parent's seed_log")
    repeated = child.for_repetition(inputs.repetition)
    demand_equal(repeated.derive_seed(path), seed, "After for_repetition, a child's seed")
    unprefixed = child.for_task(inputs.task).for_repetition(inputs.repetition).derive_seed(path)
    demand_equal(unprefixed, inputs.alone(factory), "After for_task, which clears the prefix, the seed")


SCOPING_LAWS: list[Law] = [
    required_errors,
    fresh_log_per_task,
    shared_log_within_task,
    log_is_a_copy,
    scoping_leaves_the_original,
    state_kept_through_scoping,
    children,
]
