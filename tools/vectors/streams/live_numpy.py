"""Random calls of the profiles `numpy-distributions` and `numpy-legacy`, over the whole range of each parameter."""

import math
from random import Random

from .calls import Call, Fields, call


def magnitude(dice: Random, lowest: float, highest: float) -> float:
    return 10 ** dice.uniform(lowest, highest)


def shape(dice: Random) -> float:
    roll = dice.random()
    if roll < 0.1:
        return dice.choice([1.0, math.nextafter(1, 0), math.nextafter(1, 2), 0.1, 0.5, 3e-103, 5e-324])
    return magnitude(dice, -320, 307) if roll < 0.2 else magnitude(dice, -4, 2)


def dirichlet_shapes(dice: Random) -> list[float]:
    small = dice.random() < 0.5
    shapes = (magnitude(dice, -4, -1) if small else shape(dice) for _ in range(dice.randrange(6)))
    return [value if dice.random() < 0.9 else 0.0 for value in shapes]


def binomial(dice: Random) -> Fields:
    n = dice.getrandbits(dice.choice([dice.randint(0, 12), dice.randint(0, 53)]))
    p = dice.choice([dice.random(), dice.random(), min(1.0, magnitude(dice, -1, 4) / (n + 1)), 0.5, 0.0])
    return {"n": n, "p": p if dice.random() < 0.7 else 1 - p}


def with_size(dice: Random, name: str, arguments: Fields) -> Call:
    return Call(name, arguments if dice.random() < 0.5 else {**arguments, "size": dice.randrange(12)})


def distributions_call(dice: Random) -> Call:
    match dice.randrange(12):
        case 0:
            name = dice.choice(["standard_normal", "exponential", "lognormal"])
            return call(name, size=dice.randrange(1, 600), last=4)
        case 1:
            return with_size(dice, "exponential", {"scale": magnitude(dice, -9, 9)})
        case 2:
            return with_size(dice, "lognormal", {"mean": dice.uniform(-50, 50), "sigma": magnitude(dice, -3, 2)})
        case 3 | 4:
            return with_size(dice, "gamma", {"shape": shape(dice), "scale": magnitude(dice, -3, 3)})
        case 5 | 6:
            return with_size(dice, "beta", {"a": shape(dice), "b": shape(dice)})
        case 7:
            return with_size(dice, "dirichlet", {"alpha": dirichlet_shapes(dice)})
        case 8:
            return with_size(dice, "poisson", {"lam": magnitude(dice, -2, dice.choice([2, 10]))})
        case 9 | 10:
            return with_size(dice, "binomial", binomial(dice))
    length = dice.randrange(dice.choice([20, 5000]))
    return dice.choice([call("bytes", length=length, digest=length > 20), call("integers", low=9), call("clone")])


def legacy_choice(dice: Random) -> Call:
    count = dice.randint(1, 12)
    arguments: Fields = {"population": count, "size": dice.randint(0, count), "replace": dice.random() < 0.5}
    weights = [dice.random() ** 3 + 1e-9 for _ in range(count)]
    p = [weight / sum(weights) for weight in weights]
    return Call("choice", arguments if dice.random() < 0.5 else {**arguments, "p": p})


def legacy_call(dice: Random) -> Call:
    match dice.randrange(9):
        case 0:
            return with_size(dice, "random", {})
        case 1 | 2:
            width = dice.getrandbits(dice.randint(0, 64))
            low = dice.randint(-(2**63), 2**63 - 1 - width) if width > 2**52 else dice.randint(-99, 99)
            return with_size(dice, "randint", {"low": low, "high": low + width + 1})
        case 3:
            return with_size(dice, "uniform", {"low": dice.gauss(0, 99), "high": dice.gauss(0, 99)})
        case 4 | 5:
            loc = dice.choice([0.0, dice.gauss(0, 9)])
            return with_size(dice, "normal", {"loc": loc, "scale": magnitude(dice, -3, 3)})
        case 6:
            return call(dice.choice(["shuffle", "permutation"]), population=dice.randrange(20))
        case 7:
            return legacy_choice(dice)
    if dice.random() < 0.05:
        return call(dice.choice(["clone", "restore", "state"]))
    return with_size(dice, "choice", {"population": 1 + dice.getrandbits(dice.randint(0, 52))})


def legacy_start(dice: Random) -> Fields:
    return {"seed": dice.choice([dice.getrandbits(32), [dice.getrandbits(32) for _ in range(dice.randint(1, 5))]])}
