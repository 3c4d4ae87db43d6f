"""The integers that a stream keeps, at each width: those that it saves, and the picks that a sample remembers."""

from collections.abc import Iterator

from cases import Case, Files
from streams.calls import Call, Fields, call
from streams.chosen_draws import pcg64_before
from streams.cpython_peer import CPythonPeer, state_before
from streams.numpy_peer import NumpyPeer

from profiles.numpy_boundaries import position
from profiles.numpy_seeding import HALF, SEED, STATE

SPAWN = call("spawn", count=1)

# Name: the bits of a count of items, and two of its positions that a set with narrow keys takes for one.
ALIKE_PICKS = {
    "low-8-bits": (20, 5, 2**8 + 5),
    "low-16-bits": (20, 5, 2**16 + 5),
    "binary32": (31, 2**30, 2**30 + 1),
    "low-31-bits": (40, 5, 2**31 + 5),
    "low-32-bits": (40, 5, 2**32 + 5),
    "low-48-bits": (52, 5, 2**48 + 5),
    "high-32-bits": (52, 2**51, 2**51 + 1),
    "xor-of-halves": (40, 2**32 + 2, 2**33 + 1),
    "equal": (40, 2**39 + 5, 2**39 + 5),
    "equal-to-0": (40, 0, 0),
}


def through_copies(*calls: Call) -> list[Call]:
    return [call("restore"), *calls, call("clone"), *calls]


def saved_integers() -> Iterator[Case]:
    hunts = "an integer that is saved or copied in a narrow type, with a sign, or as a float"

    def kept(name: str, start: Fields, *calls: Call) -> Case:
        return NumpyPeer.case(name, "numpy-8", hunts, start, *calls)

    # Only a child shows what became of the sequence, since the position was computed before the stream was saved.
    for bits in (8, 16, 31, 32, 53, 63, 64, 127, 128, 256, 1024):
        part = 2**bits + 1
        starts: dict[str, Fields] = {
            "seed": {"seed": part},
            "parts": {"seed": [part, 0, part - 2]},
            "key": {**SEED, "spawn_key": [part, 0, part - 2]},
        }
        for name, start in starts.items():
            yield kept(f"{name}-past-{bits}-bits", start, *through_copies(SPAWN))
    shapes: dict[str, Fields] = {
        "seed-0": {"seed": 0},
        "no-parts": {"seed": []},
        "zeros-past-pool": {"seed": [1, 2, 3, 4, 0, 0], "spawn_key": [0, 0]},
        "many-parts": {"seed": list(range(40)), "spawn_key": list(range(40))},
    }
    for name, start in shapes.items():
        yield kept(name, start, *through_copies(SPAWN))
    for count in (128, 256):
        many = call("spawn", count=count + 1, follow=count, digest=True)
        yield kept(f"children-{count}", SEED, call("spawn", count=count, digest=True), *through_copies(SPAWN))
        yield kept(f"child-{count}", SEED, many, *through_copies(SPAWN))
    for bits in (0, 31, 32, 53, 63, 64, 127):
        start = position(state=2**bits + 1 if bits else 0, inc=2**bits | 1)
        yield kept(f"position-past-{bits}-bits", start, *through_copies(STATE))
    for half in (2**16, 2**24 + 1, 2**31, 2**32 - 1):
        start = position(2**128 - 1, 2**128 - 1, has_uint32=1, uinteger=half)
        yield kept(f"half-{half}", start, *through_copies(STATE), HALF)


def long_seeds() -> Iterator[Case]:
    hunts = "a stream's seed that is held to the 4300 digits of a global seed"
    part = 10**4300 + 1
    starts: dict[str, Fields] = {"seed": {"seed": part}, "key": {**SEED, "spawn_key": [part]}}
    for name, start in starts.items():
        yield NumpyPeer.case(f"{name}-of-4301-digits", "numpy-1", hunts, start, *through_copies(SPAWN))


def numpy_picks(bits: int, first: int, second: int, hunts: str, name: str) -> Case:
    items, width = 2**bits, 32 if bits <= 32 else 64
    # Each draw lies in the middle of those that give its pick, where none is rejected.
    draws = [((2 * pick + 1) << width) // (2 * count) for pick, count in ((first, items - 1), (second, items))]
    start = pcg64_before(*draws) if width == 64 else pcg64_before(draws[1] << 32 | draws[0])
    choice = call("choice", population=items, size=2, replace=False, shuffle=False)
    if NumpyPeer(start).play(choice) != [str(first), str(items - 1 if first == second else second)]:
        raise AssertionError(f"The draws of {name} give other picks")
    return NumpyPeer.case(name, "numpy-15", hunts, start, choice)


def cpython_picks(bits: int, first: int, second: int, hunts: str, name: str) -> Case:
    def outputs(pick: int) -> list[int]:
        return [pick << 32 - bits] if bits <= 32 else [pick % 2**32, pick >> 32 << 64 - bits]

    start = state_before(*outputs(first), *outputs(second), *outputs(7))
    sample = call("sample", population=2**bits - 1, k=2)
    if CPythonPeer(start).play(sample) != [str(first), str(7 if first == second else second)]:
        raise AssertionError(f"The draws of {name} give other picks")
    return CPythonPeer.case(name, "cpython-8", hunts, start, sample)


def files() -> Files:
    hunts = "a set of picks whose keys are narrow, or only their hashes"
    # A position of MT19937 is long, so CPython gets the likeliest mistakes only.
    likeliest = ("low-32-bits", "binary32", "equal")
    return {
        "numpy/widths": [
            *saved_integers(),
            *(numpy_picks(*picks, hunts, f"picks-{name}") for name, picks in ALIKE_PICKS.items()),
            *long_seeds(),
        ],
        "cpython/widths": [cpython_picks(*ALIKE_PICKS[name], hunts, f"picks-{name}") for name in likeliest],
    }
