"""The statistical laws. spec/rules/generator-laws.md works out how seldom a right generator breaks them."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, product
from math import gcd

from ._law import Breach, Derivation, Factory
from ._sampler import PLAIN, SampleLaw, sampler_of

_GRID_SIDE = 16
_MIN_SPAN = 2**27
_MAX_EQUAL_SEEDS = 6
_EVEN_BITS = 16
_MAX_BIAS = 0.1
_PAIRS = 64
_MAX_COINCIDENCES = 5
_NEAR = 2**12
_MIN_MODULUS = 2**16

Pairs = list[tuple[int, int]]


def _count_repeats(values: list[int]) -> int:
    return len(values) - len(set(values))


def _count_set(values: list[int], bit: int) -> int:
    return sum(value >> bit & 1 for value in values)


def _find_narrowness(seeds: list[int]) -> str | None:
    if max(seeds) - min(seeds) < _MIN_SPAN:
        return f"only seeds from {min(seeds)} to {max(seeds)}"
    if _count_repeats(seeds) > _MAX_EQUAL_SEEDS:
        return f"only {len(set(seeds))} different seeds"
    for bit in range(_EVEN_BITS):
        share = _count_set(seeds, bit) / len(seeds)
        if abs(share - 0.5) > _MAX_BIAS:
            return f"seeds whose bit {bit} is set in {share:.0%}"
    return None


def well_spread(factory: Factory) -> None:
    seed_of = sampler_of(factory)
    seeds = [
        seed_of(replace(PLAIN, task=f"task_{task}", repetition=repetition, path=f"agent/turn/{turn}"))
        for task, repetition, turn in product(range(_GRID_SIDE), repeat=3)
    ]
    if found := _find_narrowness(seeds):
        raise Breach(f"{len(seeds)} components got {found}. Spread the seeds evenly over at least 2^28 values.")


def _are_on_one_line(pairs: Pairs) -> bool:
    """Pairs with b = m * a + c under some modulus lie on one line, so that modulus divides each triangle's area."""
    steps = [(next_a - a, next_b - b) for (a, b), (next_a, next_b) in pairwise(pairs)]
    modulus = gcd(*(next_a * b - next_b * a for (a, b), (next_a, next_b) in pairwise(steps)))
    return modulus == 0 or modulus >= _MIN_MODULUS


def _share_a_bit(pairs: Pairs) -> bool:
    """A bit that seldom varies agrees by chance, so only one that is set in a quarter to three quarters counts."""
    firsts, differences = [a for a, _ in pairs], [a ^ b for a, b in pairs]
    varying = [bit for bit in range(53) if abs(_count_set(firsts, bit) - _PAIRS / 2) <= _PAIRS / 4]
    return any(_count_set(differences, bit) in (0, _PAIRS) for bit in varying)


_RELATIONS: dict[str, Callable[[Pairs], bool]] = {
    "lie close together": lambda pairs: sum(abs(a - b) < _NEAR for a, b in pairs) > _MAX_COINCIDENCES,
    "keep differing by the same amounts": lambda pairs: _count_repeats([a - b for a, b in pairs]) > _MAX_COINCIDENCES,
    "keep differing in the same bits": lambda pairs: _count_repeats([a ^ b for a, b in pairs]) > _MAX_COINCIDENCES,
    "have a bit that can be predicted from the other seed": _share_a_bit,
    "follow from each other by a linear formula": _are_on_one_line,
}


def _neighbours_in(setting: Derivation) -> list[tuple[Derivation, Derivation]]:
    constant = replace(setting, constant=True)
    return [
        (replace(setting, global_seed=42), replace(setting, global_seed=43)),
        (replace(setting, task="task_1"), replace(setting, task="task_2")),
        (replace(setting, repetition=0), replace(setting, repetition=1)),
        (replace(setting, repetition=0), constant),
        (replace(setting, path="agent/turn/1"), replace(setting, path="agent/turn/2")),
        (replace(setting, path="agent"), replace(setting, path="agent/turn/1")),
        (replace(constant, global_seed=42), replace(constant, global_seed=43)),
        (replace(constant, path="agent_1"), replace(constant, path="agent_2")),
    ]


def unrelated_neighbours(factory: Factory) -> None:
    seed_of = sampler_of(factory)
    settings = [Derivation(1 + at % 4, f"question-{at}", at % 5, f"tools/tool_{at}") for at in range(_PAIRS)]
    for inputs in zip(*map(_neighbours_in, settings), strict=True):
        pairs = [(seed_of(first), seed_of(second)) for first, second in inputs]
        for relation, holds in _RELATIONS.items():
            if holds(pairs):
                first, second = inputs[0]
                example = f"{first} and {second} give {pairs[0][0]} and {pairs[0][1]}"
                advice = "Put all the fields through one strong hash, and add nothing to its result."
                raise Breach(f"{example}. In {_PAIRS} such pairs, the two seeds {relation}. {advice}", second)


SPREAD_LAWS: list[SampleLaw] = [well_spread, unrelated_neighbours]
