"""The `select` profile: orders, samples, picks and groups by key."""

import math
import sys
from collections.abc import Callable, Iterator
from random import Random

import reference_select as reference
from cases import Case, Files, float_bits
from reference_requests import Json, Refusal
from reference_schemes import SOURCE

LETTERS = list("abcde")
ROWS = [f"row-{number}" for number in range(60)]
LARGEST, SMALLEST = sys.float_info.max, 5e-324

# A search found these. Under seed 42 and the name `tie`, each pair has one rank: as keys, and as groups of the key `a`.
# U+FF5E comes before U+1F600 in UTF-8, and after it in UTF-16.
TIED_KEYS = ["\U0001f600eixclr71mv", "\uff5ev96a49xuqd"]
TIED_GROUPS = ["\U0001f600pvszkdnptv", "\uff5e18b5ni938qf"]

Weights = list[float] | None


def answered(name: str, rule: int, hunts: str, op: str, given: Json, answer: Callable[[], object]) -> Case:
    expected: Json
    try:
        expected = {"value": answer()}
    except Refusal as refusal:
        expected = {"error": str(refusal)}
    return Case(name, f"select-{rule}", hunts, SOURCE, op, given, expected)


def items(keys: list[str], weights: Weights, seed: int, path: str) -> Json:
    written = None if weights is None else [float_bits(weight) for weight in weights]
    return {"seed": str(seed), "name": path, "keys": keys, "weights": written}


def unit(name: str, hunts: str, key: str, seed: int = 42, path: str = "subset") -> Case:
    given: Json = {"seed": str(seed), "name": path, "key": key}
    return answered(name, 1, hunts, "unit", given, lambda: float_bits(reference.rank(seed, path, key) / 2**53))


def order(name: str, rule: int, hunts: str, keys: list[str], weights: Weights = None, path: str = "subset") -> Case:
    given = items(keys, weights, 42, path)
    return answered(name, rule, hunts, "order", given, lambda: reference.order(42, path, keys, weights))


def sample(
    name: str, rule: int, hunts: str, keys: list[str], k: int, weights: Weights = None, path: str = "subset"
) -> Case:
    given = {**items(keys, weights, 42, path), "k": str(k)}
    return answered(name, rule, hunts, "sample", given, lambda: reference.sample(42, path, keys, weights, k))


def pick(name: str, rule: int, hunts: str, keys: list[str], weights: Weights = None, path: str = "subset") -> Case:
    given = items(keys, weights, 42, path)
    return answered(name, rule, hunts, "pick", given, lambda: reference.pick(42, path, keys, weights))


def assign(name: str, hunts: str, key: str, groups: dict[str, float], path: str = "split") -> Case:
    names, weights = list(groups), list(groups.values())
    given: Json = {"seed": "42", "name": path, "key": key, "groups": names, "weights": list(map(float_bits, weights))}
    return answered(name, 9, hunts, "assign", given, lambda: reference.assign(42, path, key, names, weights))


def everywhere(name: str, rule: int, hunts: str, keys: list[str], weights: Weights, path: str = "subset") -> list[Case]:
    """A port may order, sample and pick with three different algorithms."""
    return [
        order(f"{name}-order", rule, hunts, keys, weights, path),
        sample(f"{name}-sample", rule, hunts, keys, min(2, len(keys) - 1), weights, path),
        pick(f"{name}-pick", rule, hunts, keys, weights, path),
    ]


def ranks() -> Iterator[Case]:
    for letter in LETTERS:
        yield unit(f"letter-{letter}", "another scheme, or the key as the path", letter)
    for label, seed in {"zero": 0, "negative": -7, "past-53-bits": 2**53 + 1, "past-64-bits": 2**70 + 3}.items():
        yield unit(f"seed-{label}", "a seed held in a float or a 64-bit integer, or 0 as none", "a", seed)
    keys = {"empty": "", "spaces": " a ", "upper-case": "A", "composed": "\xe9", "decomposed": "e\u0301"}
    keys |= {"astral": "\U0001f600", "netstring": "1:a,", "leading-zero": "07", "nul": "a\0b", "long": "k" * 300}
    for label, key in keys.items():
        yield unit(f"key-{label}", "a key that is tidied, or measured in another unit than bytes", key)
    for label, path in {"empty": "", "nested": "few-shot/q1", "non-ascii": "\u4e2d", "slashes": "/a//"}.items():
        yield unit(f"name-{label}", "a name that is tidied", "a", path=path)


def orders() -> Iterator[Case]:
    yield order("letters", 2, "descending ranks", LETTERS)
    yield order("letters-reversed", 2, "an order that depends on the input's", LETTERS[::-1])
    yield order("another-name", 2, "leaving the name out", LETTERS, path="split")
    yield order("rows", 2, "ranks compared as text or cut to 32 bits", ROWS)
    yield order("one", 2, "needing two items", ["a"])
    yield order("none", 2, "refusing an empty list", [])
    if reference.rank(42, "tie", TIED_KEYS[0]) != reference.rank(42, "tie", TIED_KEYS[1]):
        raise AssertionError("The tied keys no longer have one rank.")
    for label, keys in {"tie": TIED_KEYS, "tie-reversed": TIED_KEYS[::-1]}.items():
        yield from everywhere(label, 2, "ties left in place, broken in UTF-16, or taken as copies", keys, None, "tie")
        yield from everywhere(f"weighted-{label}", 5, "ties left in place or broken in UTF-16", keys, [3, 3], "tie")
    for label, copies in {"apart": [*LETTERS, "d"], "empty": ["", ""]}.items():
        yield order(f"duplicate-{label}", 3, "keeping both copies, or one", copies)
        yield pick(f"duplicate-{label}-pick", 3, "looking only at the winner", copies)
    for label, each in {"other-weights": [1.0, 1.0, 900.0], "weight-zero": [1.0, 1.0, 0.0]}.items():
        yield order(f"duplicate-{label}", 3, "looking only at neighbours in the result", ["a", "b", "a"], each)
        yield pick(f"duplicate-{label}-pick", 3, "looking only at items that are kept", ["a", "b", "a"], each)
    yield order("look-alikes", 3, "keys compared loosely", ["7", "07", "7.0", "\xe9", "e\u0301", "__proto__", "a", "A"])


def costs() -> Iterator[Case]:
    edges = [0, 1, 2, 31, 32, 33, 63, 64, 65, 2**51, 2**52 - 1, 2**52, 2**52 + 1, 3 * 2**51, 2**53 - 3, 2**53 - 2]
    random = Random(4)
    spread = [random.getrandbits(53) for _ in range(24)] + [random.getrandbits(bits) for bits in range(10, 50, 5)]
    hunts = "the host's logarithm, or another number of steps"
    for rank in [*edges, 2**53 - 1, *spread]:
        expected: Json = {"value": float_bits(reference.cost(rank))}
        yield Case(f"rank-{rank}", "select-4", hunts, SOURCE, "cost", {"rank": str(rank)}, expected)


def around(value: float) -> dict[str, float]:
    return {"below": math.nextafter(value, 0), "at": value, "above": math.nextafter(value, math.inf)}


def weights() -> Iterator[Case]:
    random = Random(5)
    yield from everywhere("rows", 5, "cost times weight", ROWS, [random.uniform(0.01, 9) for _ in ROWS])
    for label, weight in {"one": 1, "tenth": 0.1, "largest": LARGEST, "smallest": SMALLEST}.items():
        yield from everywhere(f"equal-{label}", 5, "a sum that overflows, or a NaN", ROWS[:12], [weight] * 12)
    mixed = [SMALLEST, LARGEST, 1e-320, 1e300, 1, 1e-309, LARGEST, SMALLEST, 2.2250738585072014e-308, 1e-5]
    yield from everywhere("tiny-and-huge", 5, "normalising, or weights in 32 bits", ROWS[:10], mixed)
    # A weight of an item's own cost gives a quotient of exactly 1, so the last place of each cost decides.
    for at in range(0, 8, 2):
        keys = ROWS[at : at + 2]
        first, second = (reference.cost(reference.rank(42, "subset", key)) for key in keys)
        for label, weight in around(second).items():
            hunts = "the host's logarithm, or multiplying by 1 / weight"
            yield from everywhere(f"close-{at}-{label}", 5, hunts, keys, [first, weight])
    own = [reference.cost(reference.rank(42, "subset", key)) for key in ROWS]
    yield order("equal-quotients", 5, "ties broken by key before rank, or multiplying by 1 / weight", ROWS, own)
    yield from everywhere("zeros", 6, "putting weight 0 last", LETTERS, [1, 2, 0, 3, -0.0])
    yield from everywhere("all-zero", 6, "falling back on equal weights", LETTERS, [0] * 5)
    bad = {"negative": -1, "barely-negative": -SMALLEST, "nan": math.nan, "infinite": math.inf}
    for label, weight in bad.items():
        yield from everywhere(label, 6, "no check", LETTERS, [1, 1, 1, weight, 1])


def samples() -> Iterator[Case]:
    for k in range(7):
        yield sample(f"letters-{k}", 7, "a short sample, or one in the input's order", LETTERS, k)
    for k in (1, 2, 3, 7, 8, 30, 59, 60):
        yield sample(f"rows-{k}", 7, "a wrong heap", ROWS, k)
    yield sample("huge", 7, "making room for k items first", LETTERS, 2**31 - 1)
    yield sample("none-of-none", 7, "refusing an empty list", [], 0)
    yield sample("zero-weights-do-not-count", 7, "filling up with weight 0", LETTERS, 4, [1, 0, 1, 0, 1])
    yield pick("pick", 7, "the last item", LETTERS)
    yield pick("pick-of-none", 7, "giving nothing", [])
    # The order of the letters is e, c, b, a, d.
    yield sample("duplicate-inside", 8, "no check", [*LETTERS, "e"], 3)
    yield sample("duplicate-across-the-edge", 8, "keeping only k items", [*LETTERS, "c"], 2)
    yield sample("duplicate-outside", 8, "remembering every key", [*LETTERS, "b"], 2)
    yield sample("duplicate-pushed-out", 8, "refusing before the end of the input", ["d", "d", "e", "c", "b"], 2)
    yield sample("duplicate-apart", 8, "looking only at neighbours", ["e", "c", "e"], 2, [1e9, 1, 1e-9])
    yield sample("duplicate-left-out", 8, "counting an item of weight 0", ["e", "c", "e"], 2, [1, 1, 0])
    yield sample("bad-weight-of-none", 8, "not reading the items for a k of 0", LETTERS, 0, [1, 1, 1, -1, 1])


def groups() -> Iterator[Case]:
    for key in LETTERS:
        yield assign(f"split-{key}", "cutting one number into ranges", key, {"train": 8, "test": 2})
    for key in ROWS[:12]:
        yield assign(f"three-{key}", "the group as the task", key, {"x": 0.5, "y": 0.3, "z": 0.2})
        yield assign(f"no-name-{key}", "leaving out the slash", key, {"x": 1, "": 1, "a/b": 1, "\u4e2d": 1}, "")
    if len({reference.rank(42, f"tie/{group}", "a") for group in TIED_GROUPS}) > 1:
        raise AssertionError("The tied groups no longer have one rank.")
    for label, names in {"tie": TIED_GROUPS, "tie-reversed": TIED_GROUPS[::-1]}.items():
        yield assign(label, "ties left in place or broken in UTF-16", "a", dict.fromkeys(names, 1), "tie")
    for key in ROWS[:6]:
        first, second = (reference.cost(reference.rank(42, f"split/{group}", key)) for group in "xy")
        for label, weight in around(second).items():
            yield assign(f"close-{key}-{label}", "the host's logarithm", key, {"x": first, "y": weight})
        for label, weight in {"largest": LARGEST, "smallest": SMALLEST}.items():
            yield assign(f"{label}-{key}", "normalising, or a NaN", key, dict.fromkeys("xyz", weight))
    yield assign("zero", "a group of weight 0 that wins", "a", {"train": SMALLEST, "test": 0})
    yield assign("all-zero", "falling back on equal weights", "a", {"train": 0, "test": -0.0})
    yield assign("no-group", "giving nothing", "a", {})
    for label, weight in {"negative": -1, "nan": math.nan, "infinite": math.inf}.items():
        yield assign(label, "no check", "a", {"train": 8, "test": weight})


def content_id(name: str, hunts: str, *texts: str) -> Case:
    return answered(name, 10, hunts, "content_id", {"texts": list(texts)}, lambda: reference.content_id(list(texts)))


def ids() -> Iterator[Case]:
    yield content_id("question", "another length, or upper case", "What is 2+2?", "4")
    yield content_id("question-reversed", "sorting the texts", "4", "What is 2+2?")
    yield content_id("ab-c", "joining the texts", "ab", "c")
    yield content_id("a-bc", "joining the texts", "a", "bc")
    yield content_id("empty", "dropping empty texts", "")
    yield content_id("two-empty", "dropping empty texts", "", "")
    yield content_id("non-ascii", "lengths in another unit than bytes, or normalising", "e\u0301", "\U0001f600")
    yield content_id("spaces", "trimming, or changing line ends", " a\r\n")
    yield content_id("long", "a fixed buffer", "x" * 5000)
    padded = next(str(n) for n in range(10_000) if reference.content_id([str(n)]).startswith("00"))
    yield content_id("leading-zeros", "printing the id as a number", padded)
    yield content_id("none", "one id for every row")


def other_types() -> Iterator[Case]:
    def case(name: str, rule: int, op: str, given: Json, expected: Json, needs: str = "wrong-type") -> Case:
        hunts = "printing any value as text" if "error" in expected else "an integer that differs from its text"
        return Case(name, f"select-{rule}", hunts, SOURCE, op, given, expected, needs)

    named: Json = {"seed": "42", "name": "subset"}
    texts = ["7", "-3", "0", "10", str(2**64 + 1)]
    integers = {**named, "keys": [{"integer": text} for text in texts], "weights": None}
    yield case("integers", 1, "order", integers, {"value": reference.order(42, "subset", texts, None)})
    yield case(
        "integer-and-text", 3, "order", {**integers, "keys": [{"integer": "7"}, "7"]}, {"error": "duplicate-key"}
    )
    bad: dict[str, tuple[object, str, str]] = {
        "float": ({"float": float_bits(1.5)}, "invalid-task-id", "wrong-type"),
        "true": (True, "invalid-task-id", "wrong-type"),
        "surrogate": ("a\ud800", "invalid-text", "lone-surrogate"),
        "bytes": ({"bytes": "636166e9"}, "invalid-text", "invalid-utf8"),
    }
    for label, (key, code, needs) in bad.items():
        listed: Json = {**named, "keys": [*LETTERS, key], "weights": None}
        yield case(f"{label}-unit", 1, "unit", {**named, "key": key}, {"error": code}, needs)
        yield case(f"{label}-order", 1, "order", listed, {"error": code}, needs)
        yield case(f"{label}-sample", 8, "sample", {**listed, "k": "0"}, {"error": code}, needs)
        yield case(f"{label}-id", 10, "content_id", {"texts": ["a", key]}, {"error": "invalid-text"}, needs)
    yield case("integer-id", 10, "content_id", {"texts": [{"integer": "4"}]}, {"error": "invalid-text"})


def files() -> Files:
    sets = (ranks, orders, costs, weights, samples, groups, ids, other_types)
    return {f"select/{group.__name__.replace('_', '-')}": list(group()) for group in sets}
