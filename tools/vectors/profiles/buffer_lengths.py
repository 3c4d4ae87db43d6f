"""Texts whose lengths lie around the sizes of usual buffers, in each profile that builds or reads one."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import reference_schemes as reference
from cases import Case, Files
from stored_cases import case

from profiles.derivation import Inputs, derived
from profiles.manifest_contexts import saving
from profiles.manifest_reading import written
from profiles.request_seeds import requested
from profiles.scoping import Call, child, derive, log, sequence, task
from profiles.selection import content_id, unit

SMALL_BUFFERS = (32, 64, 128, 192, 256, 512, 1024)
BUFFERS = (*SMALL_BUFFERS, 100, 1000, 2048, 4096)
HUNTS = "a buffer that is one byte short, or a wrong change from the stack to the heap"


def filler(length: int) -> str:
    """Its period is odd, so a block that is hashed twice or in another's place changes the digest."""
    return ("abcdefg" * (length // 7 + 1))[:length]


def fillers(sizes: tuple[int, ...], length_with: Callable[[str], int]) -> Iterator[tuple[int, str]]:
    """Each length within one byte of a size, and the text that gives it. A netstring skips some lengths."""
    for size in sizes:
        for text in map(filler, range(max(size - length_with("") - 5, 0), size)):
            if abs(length_with(text) - size) <= 1:
                yield length_with(text), text


def derivations(scheme: str) -> Iterator[Case]:
    for length, path in fillers(BUFFERS, lambda text: len(Inputs(path=text).message(scheme))):
        yield replace(derived(scheme, f"{length}-bytes", f"{scheme}-3", HUNTS, Inputs(path=path)), explain=None)


def sweep(scheme: str) -> Case:
    """Both the path and the message take every length of two SHA-256 blocks, and every length around a buffer's size.

    Each child extends the prefix of the one before, so the case holds the long text only once.
    """
    longest = 8192
    head = len(Inputs(path=filler(longest)).message(scheme)) - longest
    sizes = (*BUFFERS, longest)
    lengths = {*range(2, 130), *(length for size in sizes for length in range(size - head - 1, size + 2))}
    calls: list[Call] = [child("run", "p", "c")]
    prefix = 1
    for length in sorted(lengths):
        name = filler(length - prefix - 1)
        if len(name) > 32:
            calls.append(child("c", name[:-1], "c"))
            prefix, name = length - 1, ""
        calls.append(derive("c", name))
    return sequence(scheme, f"{scheme}-sweep", 2, HUNTS, 42, calls)


def long_log() -> Case:
    """A log that is kept in blocks, or compacted when it is full, must lose no entry at the seams."""
    calls = [derive("run", f"{number:x}") for number in range(2**12 + 2)]
    return sequence("classic", "long-log", 5, "a log that loses an entry when it grows", 42, [*calls, log("run")])


def selections() -> Iterator[Case]:
    for length, key in fillers(SMALL_BUFFERS, lambda text: len(reference.message("wide", 42, text, None, "subset"))):
        yield unit(f"unit-{length}-bytes", HUNTS, key)
    for length, text in fillers(SMALL_BUFFERS, lambda text: len(f"{len(text)}:{text},")):
        yield content_id(f"id-{length}-bytes", HUNTS, text)


def requests() -> Iterator[Case]:
    for length, name in fillers((64, 128, 256, 512), lambda text: len(f"{text}/turn/1")):
        yield requested(f"path-{length}-bytes", 1, HUNTS, name=name, turn="1")


def stored() -> Iterator[Case]:
    def saved(name: str, text: str) -> Case:
        return saving(name, 8, HUNTS, [task("root", text, "task")])

    for length, text in fillers((128, 256, 512, 1024), lambda text: len(str(saved("", text).expected["value"]))):
        yield saved(f"save-{length}-bytes", text)

    def reading(name: str, hunts: str, text: str) -> Case:
        return case(name, 13, hunts, "read_manifest", {"text": text})

    row = written(seeds={}, constant_seeds={}).rstrip()
    lines = [row.rjust(size + step) + "\n" for size in (256, 1024, 4096) for step in (-1, 0, 1)]
    yield reading("lines-that-fill-a-buffer", HUNTS, "".join(lines))
    astral = written(task_id="\U0001f600")
    for name, line, cut in [("character", astral, astral.index("\U0001f600") + 2), ("line-end", row + "\r\n", -1)]:
        text = ""
        for size in (1024, 4096, 8192):
            text += " " * (size - len(text.encode()) - len(line.encode()[:cut])) + line
        yield reading(f"{name}-across-reads", "decoding or splitting each block of a file by itself", text)


def files() -> Files:
    schemes = ("classic", "wide")
    return {
        **{f"{scheme}/buffers": list(derivations(scheme)) for scheme in schemes},
        "scoping/buffers": [*(sweep(scheme) for scheme in schemes), long_log()],
        "select/buffers": list(selections()),
        "requests/buffers": list(requests()),
        "manifest/buffers": list(stored()),
    }
