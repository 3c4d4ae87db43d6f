"""The `numpy` profile's seed sequences and PCG64, recorded from NumPy."""

from collections.abc import Iterator
from typing import Literal

from cases import Case, Files
from streams.calls import Fields, call, encode
from streams.numpy_peer import NumpyPeer, seed_sequence, state_before

WordType = Literal["uint32", "uint64"]

run = NumpyPeer.case
SEED: Fields = {"seed": 42}
RAW, STATE = call("raw"), call("state")
HALF = call("integers", low=0, high=2**32)

SEEDS: dict[str, object] = {
    "zero": 0,
    "42": 42,
    "one-word-max": 2**32 - 1,
    "two-words": 2**32 + 42,
    "largest-safe": 2**53 - 1,
    "past-safe": 2**53 + 1,
    "three-words": 2**64,
    "full-pool": 2**128 - 1,
    "past-pool": 2**128,
    "thousand-bits": 3**631,
    "list": [1, 2, 3],
    "list-of-long-parts": [0, 2**40, 2**70, 0],
    "empty-list": [],
}


def generated(name: str, rule: str, hunts: str, start: Fields, count: int = 4, dtype: WordType = "uint32") -> Case:
    words = seed_sequence(start).generate_state(count, dtype).tolist()
    request = {key: encode(value) for key, value in {"spawn_key": [], **start, "count": count, "type": dtype}.items()}
    return Case(name, rule, hunts, NumpyPeer.source, "generate_state", request, {"value": encode(words)})


def sequences() -> Iterator[Case]:
    for name, seed in SEEDS.items():
        yield generated(name, "numpy-1", "a seed cut short, or its words in the wrong order", {"seed": seed})
    keys = {"zero": [0], "nested": [3, 0, 1], "two-words": [2**53 - 1], "three-words": [2**64, 1]}
    for name, key in keys.items():
        yield generated(f"key-{name}", "numpy-1", "no padding before the spawn key", {**SEED, "spawn_key": key})
    yield generated("key-long-seed", "numpy-1", "padding a long seed", {"seed": 2**130, "spawn_key": [7]})
    yield generated("six-words", "numpy-2", "words past the pool left out", {"seed": [1, 2, 3, 4, 5, 6]})
    yield generated("many-words", "numpy-3", "the hash restarted when the pool wraps", SEED, 11)
    yield generated("no-words", "numpy-3", "a count of 0 taken as absent", SEED, 0)
    yield generated("uint64", "numpy-3", "the high half first", {**SEED, "spawn_key": [5]}, 3, "uint64")
    negative: dict[str, Fields] = {"seed": {"seed": -1}, "part": {"seed": [1, -1]}, "key": {**SEED, "spawn_key": [-1]}}
    for name, start in negative.items():
        yield NumpyPeer.refused_start(f"negative-{name}", "numpy-1", "a wrapped sign", start, "invalid-stream-seed")


def spawning() -> Iterator[Case]:
    two, descend = call("spawn", count=2), call("spawn", count=3, follow=2)
    yield run("twice", "numpy-4", "a count of children that restarts", SEED, two, call("spawn", count=0), two)
    yield run("after-draws", "numpy-4", "children seeded from the parent's draws", SEED, RAW, two)
    yield run("nested", "numpy-4", "a child that forgets its parent's key", SEED, descend, descend, two)
    yield run("keyed", "numpy-4", "a given spawn key dropped", {**SEED, "spawn_key": [2]}, two)


def outputs() -> Iterator[Case]:
    for name, seed in SEEDS.items():
        yield run(f"seed-{name}", "numpy-5", "the seed's halves swapped, or a lost carry", {"seed": seed}, STATE, RAW)
    yield run("long", "numpy-5", "a rare carry or rotation", SEED, call("raw", times=5000, digest=True))
    edges = {"zeros": (0, 1), "ones": (2**128 - 1, 2**128 - 1), "low-ones": (2**64 - 1, 2**64 - 1), "top": (2**127, 1)}
    for name, (state, inc) in edges.items():
        start: Fields = {"state": {"state": state, "inc": inc, "has_uint32": 0, "uinteger": 0}}
        yield run(f"state-{name}", "numpy-5", "a carry through every word", start, call("raw", times=3), STATE)
    yield run("no-rotation", "numpy-5", "a shift by 64 when the rotation is 0", state_before(0x0123456789ABCDEF))
    yield run("halves", "numpy-6", "the high half lost, or used first", SEED, HALF, STATE, HALF, STATE, HALF)
    yield run("half-survives", "numpy-6", "a 64-bit draw that drops the half", SEED, HALF, call("random"), RAW, HALF)
    for name, steps in {"0": 0, "1": 1, "1000": 1000, "back": -3, "far": 2**100 + 7, "around": 2**128 + 2}.items():
        advance = call("advance", steps=steps)
        yield run(f"advance-{name}", "numpy-7", "a kept half, or steps cut short", SEED, HALF, advance, STATE, HALF)


def copies() -> Iterator[Case]:
    for way in ("clone", "restore"):
        copy, spawn = call(way), call("spawn", count=1)
        yield run(f"{way}-fresh", "numpy-8", "a state shared with the original", SEED, copy, RAW)
        yield run(f"{way}-mid-word", "numpy-8", "the waiting half lost", SEED, HALF, copy, STATE, HALF)
        keyed: Fields = {"seed": [2**70, 1], "spawn_key": [4]}
        yield run(f"{way}-spawns", "numpy-8", "the key or the count of children lost", keyed, spawn, copy, spawn)
    position: Fields = {"state": {"state": 3**80, "inc": 5**55, "has_uint32": 1, "uinteger": 2**32 - 2}}
    yield run("from-position", "numpy-8", "a state read through a float", position, STATE, HALF, HALF)


def files() -> Files:
    groups = {"seed-sequence": sequences, "spawn": spawning, "pcg64": outputs, "copies": copies}
    return {f"numpy/{name}": list(group()) for name, group in groups.items()}
