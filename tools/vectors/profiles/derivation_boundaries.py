"""The boundaries of the `classic` and `wide` profiles."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count

from boundaries import BAD_INDICES, BLANKS, CUT_CHARACTERS, UNTIDY, ZERO_AS_NONE, ZERO_CONSTANT_PATH, ZERO_PATH, first
from cases import Case, Files

from profiles.derivation import Inputs, derived

NUMERALS = {"minus-zero": "-0", "plus": "+7", "exponent": "1e3", "hex": "0x10", "arabic": "\u0667", "padded": " 7"}

DIGESTS: dict[str, Callable[[bytes], bool]] = {
    "starts-with-zero": lambda digest: digest[0] == 0 and 0x20 <= digest[1] < 0x80,
    "starts-with-ones": lambda digest: digest[0] == 0xFF and digest[1] >= 0x80,
    "starts-with-top-bit": lambda digest: digest[0] == 0x80,
    "holds-zero": lambda digest: digest[1] == 0,
    "second-word-starts-with-zero": lambda digest: digest[4] == 0,
}

NOT_UTF8 = {
    "modified-nul": "c080",
    "overlong-two": "c1bf",
    "overlong-three": "e09fbf",
    "overlong-four": "f08fbfbf",
    "last-surrogate": "edbfbf",
    "encoded-pair": "eda0bdedb880",
    "past-last-character": "f4908080",
    "lead-f5": "f5808080",
    "five-bytes": "f888808080",
    "ff": "ff",
    "lone-continuation": "6180",
    "ascii-as-continuation": "e28261",
    "lead-as-continuation": "c3c3",
    "after-nul": "6100ff",
}

LONE_SURROGATES = {
    "last-high": "\udbff",
    "first-low": "\udc00",
    "last-low": "\udfff",
    "high-before-letter": "\ud83da",
    "two-high": "\ud83d\ud83d",
    "two-low": "\ude00\ude00",
    "after-pair": "\U0001f600\ude00",
    "after-nul": "\0\ud800",
}


def text(scheme: str) -> Iterator[Case]:
    for name in (*BLANKS, "inner-spaces", "special-case", "noncharacters", "escaped-in-json"):
        inputs = Inputs(task=UNTIDY[name], path=UNTIDY[name])
        yield derived(scheme, name, "input-2", "text that is taken as empty, tidied or refused", inputs)
    for name, numeral in NUMERALS.items():
        yield derived(scheme, f"task-{name}", "input-4", "a task that is read as an integer", Inputs(task=numeral))
    for length in (9, 10, 99, 100, 127, 128, 255, 256, 1000):
        inputs = Inputs(task="t" * length, path="\xe9" * (length // 2) + "p" * (length % 2))
        yield derived(scheme, f"fields-of-{length}-bytes", f"{scheme}-1", "a length in one digit or one byte", inputs)


def integers(scheme: str) -> Iterator[Case]:
    global_seeds = {
        "largest-int64": 2**63 - 1,
        "below-int32": -(2**31) - 1,
        "below-int64": -(2**63) - 1,
        "two-to-127": 2**127,
        "below-int128": -(2**127) - 1,
        "past-binary64": 10**309,
    }
    for name, seed in global_seeds.items():
        yield derived(scheme, f"global-{name}", "input-1", "a fixed-width integer", Inputs(global_seed=seed))
    for index in (2**7, 2**16, 2**24 + 1, 2**31 - 1, 2**32 - 1, 10**15):
        hunts = "a repetition in a narrow type, with an exponent, or taken as a mark of absence"
        yield derived(scheme, f"repetition-{index}", "input-1", hunts, Inputs(repetition=index))


def digests(scheme: str) -> Iterator[Case]:
    for name, fits in DIGESTS.items():
        candidates = (Inputs(task=f"task_{number}") for number in count())
        inputs = next(each for each in candidates if fits(hashlib.sha256(each.message(scheme)).digest()))
        hunts = "a digest held as a big integer or a C string, which loses its zeros or its sign bytes"
        yield derived(scheme, f"digest-{name}", f"{scheme}-3", hunts, inputs)


def refusals() -> Iterator[Case]:
    def refused(name: str, code: str, needs: str | None, **changes: object) -> Case:
        malformed = code == "invalid-text"
        rule, hunts = ("input-3", "a check with a gap") if malformed else ("input-5", "a check after a narrowing cast")
        return Case(name, rule, hunts, "the spec", "derive", Inputs().encoded() | changes, {"error": code}, needs)

    for name, hexadecimal in NOT_UTF8.items():
        yield refused(f"bytes-{name}", "invalid-text", "invalid-utf8", path={"bytes": hexadecimal})
    for name, lone in LONE_SURROGATES.items():
        yield refused(f"surrogate-{name}", "invalid-text", "lone-surrogate", path=lone)
    for field in ("task", "path"):
        lone_text, bad_bytes = {field: "\ud800"}, {field: {"bytes": "ff"}}
        yield refused(f"constant-{field}-surrogate", "invalid-text", "lone-surrogate", repetition=None, **lone_text)
        yield refused(f"constant-{field}-bytes", "invalid-text", "invalid-utf8", repetition=None, **bad_bytes)
    for name, (index, needs) in BAD_INDICES.items():
        yield refused(f"repetition-{name}", "invalid-repetition", needs, repetition=str(index))
    yield refused("global-4301-digits-negative", "invalid-global-seed", None, global_seed="-1" + "0" * 4300)
    for name, (start, end, kind) in CUT_CHARACTERS.items():
        yield refused(f"cut-{name}", "invalid-text", kind, task=start, path=end)


def zeros() -> Iterator[Case]:
    for name, inputs in {
        "0": Inputs(path=ZERO_PATH),
        "0-constant": Inputs(repetition=None, path=ZERO_CONSTANT_PATH),
    }.items():
        first([inputs], lambda each: each.reference_seed("classic") == 0)
        yield derived("classic", f"seed-{name}", "classic-3", ZERO_AS_NONE, inputs)


def files() -> Files:
    result: Files = {}
    for scheme in ("classic", "wide"):
        result[f"{scheme}/boundaries"] = [*text(scheme), *integers(scheme), *digests(scheme), *refusals()]
        longest = derived(scheme, "path", "input-2", "a length in 16 bits", Inputs(path="x" * (2**16 + 1)))
        result[f"{scheme}/very-large"] = [replace(longest, explain=None)]
    result["classic/boundaries"] += zeros()
    return result
