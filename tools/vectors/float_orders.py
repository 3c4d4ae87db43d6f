"""Orders of float operations that are equal on paper. Recorders search for inputs on which they differ."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import accumulate, count
from random import Random

import numpy as np
from boundaries import below, first

Picker = Callable[[list[float], float], int]
"""The position that some weights and a value of `random()` give."""


def fused(a: float, b: float, c: float) -> float:
    return float(Fraction(a) * Fraction(b) + Fraction(c))


Uniform = Callable[[float, float, float], float]

OTHER_UNIFORMS: dict[str, Uniform] = {
    "fused": lambda low, high, draw: fused(high - low, draw, low),
    "interpolated": lambda low, high, draw: low * (1 - draw) + high * draw,
    "distributed": lambda low, high, draw: low + (high * draw - low * draw),
}


def binary32(value: float) -> float:
    return float(np.float32(value))


def plain_totals(values: list[float]) -> list[float]:
    return list(accumulate(values))


def exact_totals(values: list[float]) -> list[float]:
    return [math.fsum(values[: end + 1]) for end in range(len(values))]


def kahan_totals(values: list[float]) -> list[float]:
    totals, total, lost = [], 0.0, 0.0
    for value in values:
        corrected = value - lost
        lost = (total + corrected) - total - corrected
        total += corrected
        totals.append(total)
    return totals


def first_above(totals: list[float], value: float) -> int:
    return min(bisect_right(totals, value), len(totals) - 1)


def by_dividing(totals: list[float], draw: float, total: float | None = None) -> int:
    return first_above([each / (total or totals[-1]) for each in totals], draw)


def by_scaling(totals: list[float], draw: float, total: float | None = None) -> int:
    return first_above(totals, draw * (total or totals[-1]))


def by_subtracting(weights: list[float], draw: float) -> int:
    left = accumulate(weights, lambda rest, weight: rest - weight, initial=draw * plain_totals(weights)[-1])
    return next((at - 1 for at, rest in enumerate(left) if rest < 0), len(weights) - 1)


def normalised(weights: list[float], total: float | None = None) -> list[float]:
    return [weight / (total or plain_totals(weights)[-1]) for weight in weights]


def near_totals(weights: list[float]) -> Iterator[float]:
    """Values of `random()` around each share of the total, from one half up, where `random()` gives every float."""
    for total in plain_totals(normalised(weights))[:-1]:
        if 0.51 < total < 0.99:
            yield from (below(below(total)), below(total), total, total + 2**-53)


def telling_pick(right: Picker, wrong: Picker, total: float) -> tuple[list[float], float]:
    """Weights with about this total, and a value of `random()`, for which the two pick different positions."""

    def candidates() -> Iterator[tuple[list[float], float]]:
        random = Random(8)
        while True:
            weights = [share * total for share in normalised([random.random() for _ in range(9)])]
            yield from ((weights, draw) for draw in near_totals(weights))

    return first(candidates(), lambda each: right(*each) != wrong(*each))


def telling_uniform(formula: Uniform, low: float, high: float) -> float:
    """A value of `random()` for which the formula differs from `low + (high - low) * random()`."""
    random = Random(9)
    return first((random.random() for _ in count()), lambda draw: formula(low, high, draw) != low + (high - low) * draw)
