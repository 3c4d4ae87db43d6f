"""The boundaries of the `select` profile."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import count, product
from random import Random

import reference_select as reference
from boundaries import CUT_CHARACTERS, GLOBAL_SEEDS, LOOK_ALIKES, UNTIDY, above, below, first
from cases import Case, Files, float_bits
from float_orders import binary32
from reference_requests import Json
from reference_schemes import SOURCE

from profiles.selection import LETTERS, ROWS, answered, assign, content_id, everywhere, items, order, pick, sample, unit

# A search found these. Under seed 42 and the name `tie`, each pair has one rank: as keys, or as groups of the key `a`.
TIED_KEYS = {
    "ascii": (
        "ties broken by signed bytes, by length or by a collation",
        ["Zulu00072036530064200760-long", "\xe9--25577534420072702050"],
    ),
    "case": ("ties broken without case, or cut at U+0000", ["\0B--41352344430031601301", "\0a--74316317410004306632"]),
    "digits": ("ties broken by the value of a number", ["1000644212007000714016210", "900002215320500035104142"]),
}
TIED_GROUPS = ["\xe9---43204512610021302660", "Z20170650420065601040-long"]

Pair = tuple[float, float]
"""The cost and the weight of an item."""


def by(score: Callable[[float, float], float | Fraction]) -> Callable[[Pair, Pair], bool]:
    return lambda a, b: score(*b) < score(*a)


# Each says whether `b` overtakes `a`, which has the lower rank. All agree with the rule but for rounding.
OTHER_COMPARISONS: dict[str, Callable[[Pair, Pair], bool]] = {
    "reciprocal": by(lambda cost, weight: cost * (1 / weight)),
    "exact-quotient": by(lambda cost, weight: Fraction(cost) / Fraction(weight)),
    "inverse-quotient": by(lambda cost, weight: -weight / cost),
    "natural-logarithm": by(lambda cost, weight: cost * math.log(2) / weight),
    "binary32-quotient": by(lambda cost, weight: binary32(cost / weight)),
    "cross-multiplied": lambda a, b: b[0] * a[1] < a[0] * b[1],
    "normalised": lambda a, b: b[0] / (b[1] / (a[1] + b[1])) < a[0] / (a[1] / (a[1] + b[1])),
    "scaled-by-largest": lambda a, b: b[0] / (b[1] / max(a[1], b[1])) < a[0] / (a[1] / max(a[1], b[1])),
    "scaled-by-smallest": lambda a, b: b[0] / (b[1] / min(a[1], b[1])) < a[0] / (a[1] / min(a[1], b[1])),
    "binary32-weights": by(lambda cost, weight: cost / binary32(weight)),
}


def close_weights(ranks: list[int], mistaken: Callable[[Pair, Pair], bool]) -> list[float]:
    """Weights for two rising ranks, whose order the mistaken comparison gets wrong."""
    low, high = map(reference.cost, ranks)
    random = Random(6)
    weights = (random.uniform(0.1, 9) for _ in count())
    candidates = ([weight, nudge(weight * high / low)] for weight in weights for nudge in (below, float, above))
    return first(candidates, lambda w: mistaken((low, w[0]), (high, w[1])) != (high / w[1] < low / w[0]))


def weights() -> Iterator[Case]:
    keys = reference.order(42, "subset", ["a", "b"], None)
    groups = sorted("xy", key=lambda group: reference.rank(42, f"split/{group}", "a"))
    for name, mistaken in OTHER_COMPARISONS.items():
        hunts = "another order of operations than one binary64 division"
        each = close_weights([reference.rank(42, "subset", key) for key in keys], mistaken)
        yield from everywhere(name, 5, hunts, keys, each)
        each = close_weights([reference.rank(42, f"split/{group}", "a") for group in groups], mistaken)
        yield assign(f"{name}-assign", hunts, "a", dict(zip(groups, each, strict=True)))
    for name, weight in {"zero": 0.0, "nan": math.nan, "negative-nan": -math.nan, "minus-infinity": -math.inf}.items():
        hunts = "a short cut for a single item, or a check that misses a sign"
        yield from everywhere(f"only-{name}", 6, hunts, ["a"], [weight])
        yield assign(f"only-{name}-assign", hunts, "a", {"x": weight})
    yield from everywhere("bad-first-weight", 6, "a first item that is taken unchecked", LETTERS, [-1, 1, 1, 1, 1])
    yield from everywhere("bad-last-weight", 6, "a check that stops early", LETTERS, [1, 1, 1, 1, -1])
    yield from everywhere("zero-before-tiny", 6, "weight 0 as an infinite quotient", ["e", "d"], [0, 5e-324])
    yield assign("zero-before-tiny-assign", "weight 0 as infinite", "a", dict(zip(groups, [0, 5e-324], strict=True)))
    yield order("no-weights", 6, "an empty list of weights refused", [], [])


def precise_cost(rank: int) -> float:
    """The cost as a port would get it whose squares are not rounded to binary64, as on the x87."""
    with localcontext() as context:
        context.prec = 40
        logarithm = (Decimal(2**53 - rank) / 2**53).ln() / Decimal(2).ln()
        return -math.floor(logarithm * 2**47) / 2**47


def costs() -> Iterator[Case]:
    random = Random(7)
    spread = (random.getrandbits(53) for _ in count())
    rounded = [first(spread, lambda rank: precise_cost(rank) != reference.cost(rank)) for _ in range(8)]
    root = 2**53 - math.isqrt(2**105)
    halvings = [2**53 - 2**bits + step for bits in (2, 21, 31, 32, 33, 50) for step in (-1, 0, 1)]
    for rank in [*rounded, root - 1, root, root + 1, *halvings]:
        hunts = "squares kept in more than 53 bits, or a wrong count of doublings"
        expected: Json = {"value": float_bits(reference.cost(rank))}
        yield Case(f"cost-{rank}", "select-4", hunts, SOURCE, "cost", {"rank": str(rank)}, expected)


def near_ranks(rank_of: Callable[[str], int], shift: int) -> list[str]:
    """Two keys whose ranks agree but for their lowest bits, which order them against their texts."""
    seen: dict[int, str] = {}
    for key in map(str, count()):
        other = seen.setdefault(rank_of(key) >> shift, key)
        if other != key and (other < key) != (rank_of(other) < rank_of(key)):
            return sorted([other, key])
    raise AssertionError("The count has no end.")


def ties() -> Iterator[Case]:
    for name, (hunts, keys) in TIED_KEYS.items():
        first([keys], lambda pair: len({reference.rank(42, "tie", key) for key in pair}) == 1)
        yield from everywhere(f"tie-{name}", 2, hunts, keys[::-1], None, "tie")
        yield from everywhere(f"weighted-tie-{name}", 5, hunts, keys, [3, 3], "tie")
    hunts, keys = TIED_KEYS["digits"]
    as_text = order("tie-integers", 2, hunts, keys[::-1], path="tie")
    integers = [{"integer": key} for key in keys[::-1]]
    yield replace(as_text, input=as_text.input | {"keys": integers}, needs="wrong-type")
    first([TIED_GROUPS], lambda pair: len({reference.rank(42, f"tie/{group}", "a") for group in pair}) == 1)
    yield assign("tie-assign", TIED_KEYS["ascii"][0], "a", dict.fromkeys(TIED_GROUPS, 1), "tie")

    hunts = "ranks compared in 32 bits or as binary32, or with a tolerance"
    keys = near_ranks(lambda key: reference.rank(42, "subset", key), 21)
    yield from everywhere("near-ranks", 2, hunts, keys, None)
    yield from everywhere("near-ranks-infinite-quotients", 5, hunts, keys, [5e-324] * 2)


def duplicates() -> Iterator[Case]:
    for name, each in {"look-alikes": None, "weighted-look-alikes": [1.0] * len(LOOK_ALIKES)}.items():
        yield from everywhere(name, 3, "keys compared loosely", LOOK_ALIKES, each)
    yield sample("all-look-alikes", 8, "keys compared loosely", LOOK_ALIKES, len(LOOK_ALIKES))
    yield from everywhere(
        "duplicates-left-out", 3, "looking only at weights above 0", ["a", "a", "b", "c"], [0, 0, 1, 1]
    )
    tied = TIED_KEYS["ascii"][1]
    yield from everywhere("duplicate-around-a-tie", 3, "neighbours in rank alone", [*tied, tied[0]], None, "tie")
    yield sample("duplicate-of-none", 8, "keeping more than k + 1 items", ["e", "e"], 0)
    yield sample("duplicate-of-all", 8, "a short cut when k is the count of items", ["a", "b", "a"], 3)
    yield sample("duplicate-half-outside", 8, "keeping more than k + 1 items", ["b", "b", "c", "e"], 2)


def sizes() -> Iterator[Case]:
    for k in (2**8, 2**16, 2**31, 2**32 - 1, 2**32, 2**32 + 2, 2**53 - 1):
        yield sample(f"k-{k}", 7, "a k, or a k + 1, that wraps", LETTERS, k)
    many = [str(number) for number in range(300)]
    yield order("many", 2, "positions in one byte, or a sort that changes its method", many)
    yield sample("many-sample", 7, "a k in one byte", many, 257)
    yield sample("many-weighted", 7, "a wrong heap", many, 40, [1 + number % 7 for number in range(300)])
    yield pick("duplicate-far-apart", 3, "remembering only the latest keys", [*many, "0"])


def integers() -> Iterator[Case]:
    for name, seed in GLOBAL_SEEDS.items():
        hunts = "a seed in a narrow type"
        yield unit(f"seed-{name}", hunts, "a", seed)
    for op, (name, seed) in product(("order", "sample", "pick", "assign"), {"zero": 0, "wide": -(2**130) - 1}.items()):
        yield with_seed(f"seed-{name}-{op}", op, seed)
    given: Json = {"seed": "1" + "0" * 4300, "name": "subset", "key": "a"}
    yield Case("seed-4301-digits", "select-1", "no check", "the spec", "unit", given, {"error": "invalid-global-seed"})


def with_seed(name: str, op: str, seed: int) -> Case:
    keys, equal = ROWS[:30], [1.0] * 30
    listed = items(keys, None, seed, "subset")
    grouped = {"seed": str(seed), "name": "subset", "key": "a", "groups": keys, "weights": list(map(float_bits, equal))}
    calls: dict[str, tuple[Json, Callable[[], object]]] = {
        "order": (listed, lambda: reference.order(seed, "subset", keys, None)),
        "sample": (listed | {"k": "3"}, lambda: reference.sample(seed, "subset", keys, None, 3)),
        "pick": (listed, lambda: reference.pick(seed, "subset", keys, None)),
        "assign": (grouped, lambda: reference.assign(seed, "subset", "a", keys, equal)),
    }
    return answered(name, 1, "a seed in a narrow type, or 0 as none", op, *calls[op])


def text() -> Iterator[Case]:
    untidy = list(UNTIDY.values())
    groups = dict.fromkeys("abcdefghijklmnopqrstuvwxyz", 1.0)
    hunts = "text that is tidied, or taken as empty"
    yield order("untidy-keys", 2, hunts, untidy)
    yield sample("untidy-keys-sample", 7, hunts, untidy, len(untidy) - 1)
    yield content_id("untidy-id", hunts, *untidy)
    for name, value in UNTIDY.items():
        yield unit(f"unit-{name}", hunts, value, path=value)
        yield assign(f"assign-{name}", hunts, value, groups, value)
        # Each weight is its item's cost, a little apart, so any other rank changes who wins one of the two.
        for side, nudge in {"wins": 1 + 1e-9, "loses": 1 - 1e-9}.items():
            own, rival = (reference.cost(reference.rank(42, f"split/{group}", "a")) for group in (value, "x"))
            yield assign(f"group-{name}-{side}", hunts, "a", {value: own * nudge, "x": rival})
    for name in ("space", "padded", "mixed-case", "slashes", "decomposed", "nul-inside"):
        yield from everywhere(f"name-{name}", 1, hunts, ROWS[:20], None, UNTIDY[name])
        for side, nudge in {"wins": 1 + 1e-9, "loses": 1 - 1e-9}.items():
            own, rival = (reference.cost(reference.rank(42, "subset", key)) for key in (UNTIDY[name], "x"))
            yield pick(f"pick-{name}-{side}", 7, hunts, [UNTIDY[name], "x"], [own * nudge, rival])
    yield assign("look-alike-groups", "groups compared loosely", "a", dict.fromkeys(LOOK_ALIKES, 1))
    yield content_id("id-of-repeats", "texts held in a set", "a", "a")
    yield content_id("id-of-a-blank", "a blank text taken as none", " ")


def malformed() -> Iterator[Case]:
    one, zero = float_bits(1), float_bits(0)
    bad: dict[str, object] = {"lone-surrogate": "\udc00", "invalid-utf8": {"bytes": "ff"}}
    for needs, value in bad.items():
        listed: Json = {"seed": "42", "name": "subset", "keys": ["a"], "weights": None}
        left_out = listed | {"keys": ["a", value], "weights": [one, zero]}
        grouped: Json = {"seed": "42", "name": "split", "key": "a", "groups": ["x"], "weights": [one]}
        inputs: dict[str, tuple[int, str, Json]] = {
            "name-unit": (1, "unit", {"seed": "42", "name": value, "key": "a"}),
            "name-of-none": (1, "order", listed | {"name": value, "keys": []}),
            "name-sample": (1, "sample", listed | {"name": value, "k": "0"}),
            "name-pick": (1, "pick", listed | {"name": value}),
            "name-assign": (9, "assign", grouped | {"name": value}),
            "only-key": (1, "pick", listed | {"keys": [value]}),
            "left-out-order": (1, "order", left_out),
            "left-out-pick": (1, "pick", left_out),
            "left-out-sample": (8, "sample", left_out | {"k": "1"}),
            "key-assign": (9, "assign", grouped | {"key": value}),
            "group-left-out": (9, "assign", grouped | {"groups": ["x", value], "weights": [one, zero]}),
        }
        for name, (rule, op, given) in inputs.items():
            hunts = "checking only the text that is hashed"
            refusal: Json = {"error": "invalid-text"}
            yield Case(f"{needs}-{name}", f"select-{rule}", hunts, "the spec", op, given, refusal, needs)


def cut_characters() -> Iterator[Case]:
    for cut, (start, end, needs) in CUT_CHARACTERS.items():
        inputs: dict[str, tuple[int, str, Json]] = {"texts": (10, "content_id", {"texts": [start, end]})}
        if cut in ("surrogate-pair", "1-of-2-bytes"):
            listed: Json = {"seed": "42", "name": "subset", "keys": [start, end], "weights": None}
            grouped: Json = {"seed": "42", "name": "split", "key": "a", "weights": [float_bits(1)] * 2}
            inputs |= {
                "later-texts": (10, "content_id", {"texts": ["a", start, "", end]}),
                "key-and-name": (1, "unit", {"seed": "42", "key": start, "name": end}),
                "name-and-key": (1, "unit", {"seed": "42", "name": start, "key": end}),
                "keys-order": (1, "order", listed),
                "keys-sample": (8, "sample", listed | {"k": "1"}),
                "groups": (9, "assign", grouped | {"groups": [start, end]}),
            }
        for name, (rule, op, given) in inputs.items():
            hunts = "checking the texts after they are joined"
            refusal: Json = {"error": "invalid-text"}
            yield Case(f"cut-{cut}-{name}", f"select-{rule}", hunts, "the spec", op, given, refusal, needs)


def empty_samples() -> Iterator[Case]:
    hunts = "a short cut for k = 0 that checks no item"
    for name, weight in {"negative": -1.0, "nan": math.nan, "infinite": math.inf, "zero": 0.0}.items():
        yield sample(f"k-0-{name}-weight", 7, hunts, ["a", "b", "c"], 0, [1, 1, weight])
    bad: dict[str, object] = {"lone-surrogate": "\udc00", "invalid-utf8": {"bytes": "ff"}}
    for needs, key in bad.items():
        given: Json = {"seed": "42", "name": "subset", "keys": ["a", "b", key], "weights": None, "k": "0"}
        yield Case(f"k-0-{needs}-key", "select-7", hunts, "the spec", "sample", given, {"error": "invalid-text"}, needs)


def files() -> Files:
    groups = (weights, costs, ties, duplicates, sizes, integers, text, malformed, cut_characters, empty_samples)
    return {"select/boundaries": [case for group in groups for case in group()]}
