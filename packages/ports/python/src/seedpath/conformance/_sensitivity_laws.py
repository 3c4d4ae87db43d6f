from dataclasses import replace

from ._law import Breach, Derivation, Factory, Law

# Endings that vanish when text is cut, folded, summed, trimmed, normalised or narrowed to bytes.
SIMILAR_ENDINGS = [
    ("a", "b"),
    ("a", "A"),
    ("ab", "ba"),
    ("a", "a "),
    ("a", "a/"),
    ("\u00e9", "e\u0301"),
    ("\u4e2d", "\u4f2d"),
    ("n" * 100 + "a", "n" * 100 + "b"),
]


def _demand_distinct(factory: Factory, first: Derivation, second: Derivation) -> None:
    def varied(derivation: Derivation, turn: int) -> Derivation:
        if first.global_seed == second.global_seed:
            return replace(derivation, global_seed=derivation.global_seed + turn)
        return replace(derivation, path=derivation.path + "x" * turn)

    # Two 31-bit seeds can be equal by chance, so a collision counts only when it survives changes elsewhere.
    if all(varied(first, turn).alone(factory) == varied(second, turn).alone(factory) for turn in range(4)):
        raise Breach(f"{first} and {second} both give {first.alone(factory)!r}.")


def _demand_distinct_in_both_kinds(factory: Factory, first: Derivation, second: Derivation) -> None:
    for constant in (False, True):
        _demand_distinct(factory, replace(first, constant=constant), replace(second, constant=constant))


def sensitive_to_global_seed(factory: Factory, inputs: Derivation) -> None:
    _demand_distinct_in_both_kinds(factory, inputs, replace(inputs, global_seed=inputs.global_seed + 1))


def sensitive_to_task(factory: Factory, inputs: Derivation) -> None:
    for endings in SIMILAR_ENDINGS:
        _demand_distinct_in_both_kinds(factory, *(replace(inputs, task=inputs.task + end) for end in endings))


def sensitive_to_path(factory: Factory, inputs: Derivation) -> None:
    for endings in SIMILAR_ENDINGS:
        _demand_distinct_in_both_kinds(factory, *(replace(inputs, path=inputs.path + end) for end in endings))


def sensitive_to_repetition(factory: Factory, inputs: Derivation) -> None:
    for step in (1, 256):
        _demand_distinct(factory, inputs, replace(inputs, repetition=inputs.repetition + step))
    _demand_distinct(factory, replace(inputs, repetition=0), replace(inputs, constant=True))


def separate_fields(factory: Factory, inputs: Derivation) -> None:
    """Only letters and digits move. A separator within a name is the known flaw of `classic`, and is let pass."""
    task, path = inputs.task, inputs.path
    for pair in [
        (replace(inputs, task=f"{task}k"), replace(inputs, path=f"k{path}")),
        (replace(inputs, global_seed=12), replace(inputs, global_seed=1, task=f"2{task}")),
        (replace(inputs, task=f"{task}a", path=f"{task}b"), replace(inputs, task=f"{task}b", path=f"{task}a")),
    ]:
        _demand_distinct_in_both_kinds(factory, *pair)
    for pair in [
        (replace(inputs, task=f"{task}1", repetition=2), replace(inputs, repetition=12)),
        (replace(inputs, repetition=12), replace(inputs, repetition=1, path=f"2{path}")),
        (replace(inputs, global_seed=1, repetition=2), replace(inputs, global_seed=2, repetition=1)),
    ]:
        _demand_distinct(factory, *pair)


def large_global_seeds(factory: Factory, inputs: Derivation) -> None:
    seed = inputs.global_seed
    for global_seeds in ((seed, -seed), (seed, seed + 2**32), (2**64, 2**64 + 1)):
        pair = [replace(inputs, global_seed=each) for each in global_seeds]
        try:
            for derivation in pair:
                derivation.alone(factory)
        except Exception:
            continue  # A generator may refuse these aloud. It may not give two of them one seed.
        _demand_distinct_in_both_kinds(factory, *pair)


SENSITIVITY_LAWS: list[Law] = [
    sensitive_to_global_seed,
    sensitive_to_task,
    sensitive_to_path,
    sensitive_to_repetition,
    separate_fields,
    large_global_seeds,
]
