"""The boundaries of the ensemble of the `requests` profile, played on OpenEvolve."""

import math
from collections.abc import Iterator
from random import Random

from boundaries import BAD_INDICES, above, below, first
from cases import Case, Files
from float_orders import Picker, binary32, by_scaling, first_above, kahan_totals, normalised, plain_totals
from reference_requests import MAX_SAFE, Json

from profiles.ensemble import MANY, PAIR, Models, encode, generate, played, reseed, samples

FIRST_DRAW = Random(42).random()


def among(shares: list[float], draw: float) -> int:
    return by_scaling(plain_totals(shares), draw)


OTHER_PICKS: dict[str, Picker] = {
    "not-normalised": among,
    "compensated-total": lambda weights, draw: among(normalised(weights, math.fsum(weights)), draw),
    "reciprocal": lambda weights, draw: among([each * (1 / plain_totals(weights)[-1]) for each in weights], draw),
    "by-the-largest-first": lambda weights, draw: among(normalised(normalised(weights, max(weights))), draw),
    "last-sum-taken-as-1": lambda weights, draw: first_above(plain_totals(normalised(weights)), draw),
    "kahan-sums": lambda weights, draw: by_scaling(kahan_totals(normalised(weights)), draw),
    "binary32": lambda weights, draw: among(normalised(list(map(binary32, weights))), draw),
}


def near_the_draw() -> Iterator[list[float]]:
    """Six weights, of which the first three have about the share that the first draw has."""
    random = Random(11)
    while True:
        left, right = (normalised([random.random() for _ in range(3)]) for _ in range(2))
        yield [7.3 * FIRST_DRAW * each for each in left] + [7.3 * (1 - FIRST_DRAW) * each for each in right]


def telling_weights(mistaken: Picker) -> list[float]:
    return first(near_the_draw(), lambda each: mistaken(each, FIRST_DRAW) != among(normalised(each), FIRST_DRAW))


def picks() -> Iterator[Case]:
    for name, mistaken in OTHER_PICKS.items():
        models: Models = [(weight, 42) for weight in telling_weights(mistaken)]
        yield played(name, 4, "another order of operations", models, [generate()])
    for name, share in {"at-sum": FIRST_DRAW, "under-sum": above(FIRST_DRAW), "over-sum": below(FIRST_DRAW)}.items():
        models = [(share, 42), (0.0, 1), (0.0, 2), (1 - share, 3)]
        yield played(name, 5, "a draw that equals a sum taken as below it", models, [generate()])
    yield played("minus-zero", 4, "a sign taken from the bits", [(-0.0, 42), (1, 5)], MANY[:2])
    yield played("first-of-weight-0", 5, "the seed of the first model that can be picked", [(0, 7), *PAIR], MANY)


def widths() -> Iterator[Case]:
    for seed in (-1, 2**31, -(2**31) - 1, 2**32 + 42, -MAX_SAFE):
        calls = [*MANY[:6], generate(attempt=1), reseed(1), *MANY[:6]]
        yield played(f"model-seed-{seed}", 8, "a seed that is narrow or fitted", [(1, seed), (1, 0)], calls)
    explicit = [generate(str(seed)) for seed in (-1, 2**31, 2**32, MAX_SAFE)]
    yield played("explicit", 9, "a seed that is narrow, fitted or taken as none", PAIR, explicit)
    yield played("explicit-without-seeds", 9, "asking the model for a seed first", [(1, None)], explicit)
    for index in (2**31, 2**32, 10**15):
        calls = [reseed(index), *MANY[:4], generate(sample=index, attempt=index)]
        yield played(f"iteration-{index}", 7, "a number in a narrow type, or with an exponent", PAIR, calls)
    yield played("counts", 10, "a count of 0 taken as 1", PAIR, [samples(0), samples(1), samples(11), generate()])
    copies: list[Json] = [generate(), {"on": "root", "call": "for_iteration", "iteration": "0", "as": "copy"}]
    calls = [*copies, generate(on="copy"), reseed(5) | {"on": "copy"}, generate(on="copy"), *MANY[:6]]
    yield played("copy-of-iteration-0", 6, "iteration 0 as none, or a copy that reseeds its original", PAIR, calls)


def refusals() -> Iterator[Case]:
    def refused(name: str, rule: int, given: Json, code: str, needs: str | None = None) -> Case:
        hunts = "a check with a gap, or after a narrowing cast"
        return Case(name, f"requests-{rule}", hunts, "the spec", "ensemble", given, {"error": code}, needs)

    for name, weights in {"barely-negative": (1, -5e-324), "nan-first": (math.nan, 1), "only-zero": (-0.0,)}.items():
        yield refused(f"weights-{name}", 4, encode([(weight, 42) for weight in weights], []), "invalid-ensemble")
    for name, (index, needs) in BAD_INDICES.items():
        yield refused(f"reseed-{name}", 6, encode(PAIR, [reseed(index)]), "invalid-options", needs)
    copy: Json = {"on": "root", "call": "for_iteration", "iteration": str(2**53), "as": "copy"}
    yield refused("copy-two-to-53", 6, encode(PAIR, [copy]), "invalid-options")


def files() -> Files:
    return {"requests/boundaries-of-ensembles": [*picks(), *widths(), *refusals()]}
