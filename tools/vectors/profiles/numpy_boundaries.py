"""The boundaries of the `numpy` profile's seed sequences, PCG64 and bounded integers, recorded from NumPy."""

from collections.abc import Iterator

from cases import Case, Files
from streams.calls import Fields, call, refused
from streams.chosen_draws import pcg64_before
from streams.numpy_peer import NumpyPeer

from profiles.numpy_seeding import HALF, RAW, SEED, STATE, generated

run = NumpyPeer.case

PART_WIDTHS = (31, 32, 63, 64, 96, 127, 128, 160)


def sequences() -> Iterator[Case]:
    hunts = "a word too many or too few, which the zeros of the pool hide in a short seed"
    for bits in PART_WIDTHS:
        for name, part in {f"two-to-{bits}-minus-1": 2**bits - 1, f"two-to-{bits}": 2**bits}.items():
            yield generated(f"seed-{name}", "numpy-1", hunts, {"seed": part})
            yield generated(f"part-{name}", "numpy-1", hunts, {"seed": [part, 1]})
            yield generated(f"key-{name}", "numpy-1", hunts, {**SEED, "spawn_key": [part, 1]})
    starts: dict[str, tuple[str, Fields]] = {
        "zeros-past-pool": ("zeros dropped from the end", {"seed": [1, 2, 3, 4, 0, 0]}),
        "key-of-zeros": ("zeros dropped from the end", {"seed": 0, "spawn_key": [0, 0]}),
        "key-after-no-words": ("no padding of an empty seed", {"seed": [], "spawn_key": [1]}),
        "key-after-long-parts": ("padding by parts, not by words", {"seed": [2**32, 2**32], "spawn_key": [1]}),
        "many-parts": ("a fixed buffer", {"seed": list(range(300)), "spawn_key": list(range(300))}),
    }
    for words in (3, 4, 5):
        starts[f"key-after-{words}-words"] = ("padding to a multiple of 4", {"seed": [7] * words, "spawn_key": [1]})
    for name, (hunts, start) in starts.items():
        yield generated(name, "numpy-1", hunts, start)
    yield generated("one-uint64", "numpy-3", "a count of 32-bit words", SEED, 1, "uint64")
    yield generated("many-uint64", "numpy-3", "a low half with its sign, or a count in one byte", SEED, 130, "uint64")
    for name, part in {"two-to-32": 2**32, "two-to-64": 2**64}.items():
        hunts = "a check after a narrowing cast"
        yield NumpyPeer.refused_start(f"seed-minus-{name}", "numpy-1", hunts, {"seed": -part}, "invalid-stream-seed")


def spawning() -> Iterator[Case]:
    one, eldest = call("spawn", count=1), call("spawn", count=2, follow=0)
    yield run("many-children", "numpy-4", "a count in one byte", SEED, call("spawn", count=257, digest=True), one)
    yield run("follow-0", "numpy-4", "position 0 taken as absent, or an inherited count", SEED, one, eldest, one)
    for length in (1, 2, 3, 5):
        start: Fields = {"seed": [1, 2**64], "spawn_key": [2**32] * length}
        calls = call("spawn", count=3, follow=0), eldest, one
        yield run(f"siblings-under-{length}", "numpy-4", "children that append to one key", start, *calls)
    yield run("child-has-no-half", "numpy-4", "a child that copies the waiting half", SEED, HALF, eldest, STATE)
    yield run("spawn-after-advance", "numpy-4", "a lost sequence", SEED, one, call("advance", steps=5), one)


def position(state: int = 3**80, inc: int = 5**55, has_uint32: int = 0, uinteger: int = 0) -> Fields:
    return {"state": {"state": state, "inc": inc, "has_uint32": has_uint32, "uinteger": uinteger}}


def outputs() -> Iterator[Case]:
    # From a state of 1, the low half of the product is the multiplier's own.
    to_carry = 2**64 - 0x4385DF649FCCF645
    for name, inc in {"exact": to_carry, "none": to_carry - 2, "through": 2**128 - 2**64 + to_carry}.items():
        yield run(f"carry-{name}", "numpy-5", "a carry found by a signed or a loose test", position(1, inc), RAW, STATE)
    for rotation in (1, 31, 32, 33, 63):
        start = position(0, rotation << 122 | 3**70)
        yield run(f"rotation-{rotation}", "numpy-5", "a rotation by halves that fails at their seam", start)

    for way in ("clone", "restore"):
        hunts = "a half of 0 taken as none"
        yield run(f"{way}-half-of-0", "numpy-8", hunts, position(has_uint32=1), call(way), HALF, STATE)
        hunts = "a used half that is cleared, or taken as waiting"
        yield run(f"{way}-used-half", "numpy-8", hunts, position(uinteger=2**31), call(way), STATE, HALF)
    yield run("high-half-of-0", "numpy-6", "a half of 0 taken as none", pcg64_before(5), HALF, STATE, HALF)
    between = {
        "wide-integers": call("integers", low=0, high=2**32 + 1),
        "one-value": call("integers", low=0, high=1),
        "uniform": call("uniform"),
        "normal": call("normal"),
        "fill-random": call("fill_random", size=300, digest=True),
        "fill-normal": call("fill_normal", size=300, digest=True),
        "weighted": call("choice", population=2, p=[0.5, 0.5]),
        "spawn": call("spawn", count=1),
        "refusal": refused("invalid-range", "integers", low=1, high=1),
        "sized-integers": call("integers", low=0, high=10, size=4),
        "shuffle": call("shuffle", population=4),
        "distinct": call("choice", population=9, size=3, replace=False),
    }
    for name, step in between.items():
        yield run(f"half-and-{name}", "numpy-6", "a half that is kept for one call only", SEED, HALF, step, STATE)

    for bits in (31, 32, 53, 63, 64, 127, 128):
        calls = [each for steps in (2**bits - 1, 2**bits, 2**bits + 1) for each in (call("advance", steps=steps), RAW)]
        yield run(f"advance-{bits}-bits", "numpy-7", "steps in a narrow or a signed type", SEED, *calls)
        calls = [each for steps in (-(2**bits), -(2**bits) - 1) for each in (call("advance", steps=steps), RAW)]
        yield run(f"back-{bits}-bits", "numpy-7", "a remainder that keeps its sign", SEED, *calls)


def thresholds() -> Iterator[Case]:
    counts = {32: (3, 7, 1001, 2**31 - 1, 3 * 2**30 + 1, 2**32 - 1), 64: (2**32 + 1, 10**15 + 1, 2**63 - 1, 2**64 - 1)}
    for width, each in counts.items():
        for count in each:
            low = max(-(2**63), -(count // 2))
            draws = [call("integers", low=low, high=low + count), call("integers", low=low, high=low + count, size=1)]
            draws += [call("choice", population=count), call("choice", population=count, replace=False)] * (
                count < 2**53
            )
            at, under = ((2**width % count - less) * pow(count, -1, 2**width) % 2**width for less in (0, 1))
            # Going back to the first position lets each way of drawing meet the same outputs.
            rejected = [under << 32 | under, at << 32 | under] if width == 32 else [under, under]
            for name, chosen, used in [("at", [at], 1), ("under", rejected, 2 if width == 32 else 3)]:
                calls = [each for draw in draws for each in (draw, STATE, call("advance", steps=-used))]
                hunts = "a threshold that is off by one or compared with a sign, or a single retry"
                yield run(f"{name}-threshold-of-{count}", "numpy-10", hunts, pcg64_before(*chosen), *calls)
    for count in (2, 2**31, 2**32, 2**33, 2**63, 2**64):
        draw = call("integers", low=-(count // 2), high=count // 2)
        for name, output in {"least": 0, "greatest": 2**64 - 1}.items():
            hunts = "rejecting a draw although the count divides 2^w"
            yield run(f"{name}-of-{count}", "numpy-10", hunts, pcg64_before(output), draw, STATE)


def ranges() -> Iterator[Case]:
    for count in (1, 2, 255, 256, 257, 2**16, 2**16 + 1, 2**31 - 1, 2**31, 2**32, 2**32 + 1, 2**53 + 1, 2**63):
        calls = call("integers", low=count, size=5), call("integers", low=count - 1, endpoint=True, times=3)
        hunts = "a lone bound in a narrow type, draws of 8 or 16 bits, or a width chosen before the endpoint"
        yield run(f"lone-bound-{count}", "numpy-10", hunts, SEED, *calls, STATE)
    bounds = {
        "up-to-0": (-5, 0),
        "across-int32": (2**31 - 3, 2**31 + 3),
        "across-word": (2**32 - 3, 2**32 + 3),
        "past-safe": (2**53 - 1, 2**53 + 4),
        "largest": (2**63 - 1, 2**63),
        "top": (2**63 - 5, 2**63),
        "smallest": (-(2**63), 1 - 2**63),
        "bottom": (-(2**63), 5 - 2**63),
        "all-negative": (-(2**63), 0),
        "all-but-one": (1 - 2**63, 2**63),
    }
    for name, (low, high) in bounds.items():
        calls = (
            call("integers", low=low, high=high, endpoint=False, size=6),
            call("integers", low=low, high=high - 1, endpoint=True, size=6),
        )
        yield run(f"range-{name}", "numpy-10", "a sum that overflows, or a bound of 0 as absent", SEED, *calls, STATE)
    bad: dict[str, Fields] = {
        "lone-negative": {"low": -1},
        "lone-negative-closed": {"low": -1, "endpoint": True},
        "lone-above-int64": {"low": 2**63 + 1},
        "reversed": {"low": 5, "high": 0},
        "reversed-widely": {"low": 2**63 - 1, "high": -(2**63)},
        "reversed-widely-closed": {"low": 2**63 - 1, "high": -(2**63), "endpoint": True},
        "empty-at-bottom": {"low": -(2**63), "high": -(2**63)},
        "starts-above-int64": {"low": 2**63, "high": 2**63 + 1},
        "ends-above-int64": {"low": 2**63 - 5, "high": 2**63 + 1},
        "wraps-to-10": {"low": 0, "high": 2**64 + 10},
        "wraps-to-10-in-128-bits": {"low": 0, "high": 2**128 + 10},
        "empty-with-size": {"low": 3, "high": 3, "size": 1},
    }
    for name, arguments in bad.items():
        hunts = "a check after a subtraction or a cast that wraps"
        yield run(name, "numpy-17", hunts, SEED, refused("invalid-range", "integers", **arguments))


def files() -> Files:
    groups = (sequences, spawning, outputs, thresholds, ranges)
    return {"numpy/boundaries": [case for group in groups for case in group()]}
