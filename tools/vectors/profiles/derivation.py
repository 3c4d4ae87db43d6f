"""The `classic` and `wide` profiles. Both get the same inputs; `classic` values are MASEval's."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import reference_schemes as reference
from cases import Case, Files, float_bits, installed
from maseval.core.seeding import DefaultSeedGenerator


@dataclass(frozen=True)
class Inputs:
    global_seed: int = 42
    task: str = "t"
    repetition: int | None = 0
    path: str = "agent"

    def encoded(self) -> dict[str, object]:
        repetition = None if self.repetition is None else str(self.repetition)
        return {"global_seed": str(self.global_seed), "task": self.task, "repetition": repetition, "path": self.path}

    def message(self, scheme: str) -> bytes:
        return reference.message(scheme, self.global_seed, self.task, self.repetition, self.path)

    def reference_seed(self, scheme: str) -> int:
        return reference.seed(scheme, self.global_seed, self.task, self.repetition, self.path)


def maseval_seed(inputs: Inputs, task: object) -> object:
    generator = DefaultSeedGenerator(inputs.global_seed).for_task(task)
    if inputs.repetition is None:
        return generator.derive_seed(inputs.path, per_repetition=False)
    return generator.for_repetition(inputs.repetition).derive_seed(inputs.path)


def derived(scheme: str, name: str, rule: str, hunts: str, inputs: Inputs, integer_task: bool = False) -> Case:
    seed = inputs.reference_seed(scheme)
    source = reference.SOURCE
    if scheme == "classic":
        # MASEval hides its message, so the one shown must be proven to give MASEval's seed.
        recorded = maseval_seed(inputs, int(inputs.task) if integer_task else inputs.task)
        if recorded != seed:
            raise AssertionError(f"{name}: MASEval gives {recorded}, but the message shown gives {seed}")
        source = installed("maseval")
    message = inputs.message(scheme)
    encoded = inputs.encoded() | ({"task": {"integer": inputs.task}} if integer_task else {})
    explain = {"message": message.decode(), "message_hex": message.hex()}
    needs = "wrong-type" if integer_task else None
    return Case(name, rule, hunts, source, "derive", encoded, {"value": str(seed)}, needs, explain)


TEXTS = {
    "empty": ("", "dropping an empty field, or taking it as absent"),
    "space": (" ", "trimming"),
    "padded": (" agent ", "trimming"),
    "upper-case": ("Agent", "folding case"),
    "line-feed": ("agent\n", "stripping a line end"),
    "crlf": ("a\r\nb", "converting line ends"),
    "tab": ("a\tb", "splitting on white space"),
    "nul": ("a\0b", "ending the text at U+0000, or modified UTF-8"),
    "delete": ("a\x7f", "counting U+007F as two bytes"),
    "colon": ("a:b", "escaping the separator"),
    "only-colons": (":::", "dropping empty fields"),
    "netstring": ("1:a,", "escaping the separators"),
    "nested": ("environment/tools/weather", "hashing segment by segment"),
    "leading-slash": ("/agent", "trimming slashes"),
    "trailing-slash": ("agent/", "trimming slashes"),
    "double-slash": ("a//b", "collapsing slashes"),
    "dot-segments": ("a/./b/../c", "cleaning the name as a file path"),
    "backslash": ("a\\b", "converting Windows separators"),
    "quotes": ("\"a\" 'b'", "hashing a quoted or JSON form"),
    "percent": ("100%s %41", "using the text as a format string, or URL-decoding it"),
    "dollar": ("$& ${a} {0}", "using the text as a template"),
    "leading-zeros": ("007", "reading digits as a number"),
    "float-like": ("1.0", "reading digits as a number"),
    "twenty-digits": ("12345678901234567890", "reading digits as a float"),
    "proto": ("__proto__", "using the name as a key of a plain object"),
    "constructor": ("constructor", "using the name as a key of a plain object"),
    "null-word": ("null", "taking the word as absent"),
    "none-word": ("None", "taking the word as absent"),
    "nfc": ("caf\u00e9", "Latin-1, NFD, or counting characters for bytes"),
    "nfd": ("cafe\u0301", "normalising to NFC"),
    "ligature": ("\ufb01x", "normalising to NFKC"),
    "dotted-i": ("\u0130\u0131", "folding case by locale"),
    "two-byte-edges": ("\u0080\u07ff", "a wrong boundary in a UTF-8 encoder"),
    "three-byte-edges": ("\u0800\ud7ff\ue000\uffff", "a wrong boundary in a UTF-8 encoder"),
    "four-byte-edges": ("\U00010000\U0010ffff", "CESU-8"),
    "chinese": ("\u4efb\u52a1", "UTF-16, or the platform's default encoding"),
    "arabic": ("\u0645\u0647\u0645\u0629", "the platform's default encoding"),
    "emoji": ("\U0001f600", "encoding each surrogate on its own, or counting UTF-16 units"),
    "emoji-sequence": ("\U0001f469\u200d\U0001f52c", "counting graphemes"),
    "byte-order-mark": ("\ufeffagent", "stripping a byte-order mark"),
    "replacement-character": ("\ufffd", "refusing a real U+FFFD as a decoding error"),
    "line-separator": ("a\u2028b", "splitting lines at U+2028"),
}

GLOBAL_SEEDS = {
    "zero": (0, "taking 0 as unseeded"),
    "one": (1, "writing the integer as bytes"),
    "minus-one": (-1, "an unsigned type"),
    "minus-42": (-42, "dropping the sign"),
    "thousands": (1_234_567, "digit separators or an exponent"),
    "ten-to-21": (10**21, "an exponent"),
    "two-to-53-plus-1": (2**53 + 1, "passing the seed through a double"),
    "minus-two-to-53-minus-1": (-(2**53) - 1, "passing the seed through a double"),
    "minus-two-to-63": (-(2**63), "negating the smallest int64"),
    "hundred-digits": (10**99 + 7, "a fixed-width integer"),
    "longest": (10**4300 - 1, "a lower limit on digits"),
    "longest-negative": (1 - 10**4300, "counting the sign as a digit"),
    **{f"two-to-{bits}-minus-1": (2**bits - 1, f"a type narrower than {bits} bits") for bits in (31, 32, 53, 64)},
    **{f"two-to-{bits}": (2**bits, f"a type of {bits} bits") for bits in (31, 32, 63, 64, 128)},
}


def both_kinds(scheme: str, name: str, rule: str, hunts: str, inputs: Inputs) -> Iterator[Case]:
    yield derived(scheme, name, rule, hunts, inputs)
    yield derived(scheme, f"{name}-constant", rule, hunts, replace(inputs, repetition=None))


def basics(scheme: str) -> Iterator[Case]:
    yield derived(scheme, "first", f"{scheme}-1", "a wrong order or separator of fields", Inputs())
    hunts = "writing the absent repetition as the other scheme does, or as 0"
    yield derived(scheme, "constant", f"{scheme}-2", hunts, Inputs(repetition=None))
    yield from both_kinds(scheme, "all-empty", f"{scheme}-1", "dropping empty fields", Inputs(0, "", 0, ""))
    for index in range(32):
        hunts = "little-endian order, a missing mask or shift, or a signed read"
        yield derived(scheme, f"digest-{index}", f"{scheme}-3", hunts, Inputs(task=f"task_{index:03}"))
    rule, hunts = ("classic-4", "escaping colons") if scheme == "classic" else ("wide-1", "an ambiguous message")
    yield derived(scheme, "task-a-repetition-0", rule, hunts, Inputs(task="a"))
    yield derived(scheme, "task-a-colon-0-constant", rule, hunts, Inputs(task="a:0", repetition=None))
    yield derived(scheme, "task-a-path-0-colon-constant", rule, hunts, Inputs(42, "a", None, "0:agent"))
    for task in ("task_5584", "task_24175"):
        yield derived(scheme, f"collision-{task}", f"{scheme}-3", "steering around collisions", Inputs(task=task))


def integers(scheme: str) -> Iterator[Case]:
    for name, (global_seed, hunts) in GLOBAL_SEEDS.items():
        yield from both_kinds(scheme, f"global-{name}", "input-1", hunts, Inputs(global_seed=global_seed))
    for repetition in (1, 2, 9, 10, 255, 256, 1000, 2**31, 2**32, 2**53 - 1):
        hunts = "a repetition that is padded, in another base or cut to 32 bits"
        yield derived(scheme, f"repetition-{repetition}", "input-1", hunts, Inputs(repetition=repetition))
    for task in ("0", "7", "-7", "12345678901234567890"):
        hunts = "hashing an integer task otherwise than its text"
        yield derived(scheme, f"integer-task-{task}", "input-4", hunts, Inputs(task=task), integer_task=True)
    yield derived(scheme, "text-task-7", "input-4", "quoting a text task", Inputs(task="7"))


def text(scheme: str) -> Iterator[Case]:
    for name, (value, hunts) in TEXTS.items():
        yield from both_kinds(scheme, f"path-{name}", "input-2", hunts, Inputs(path=value))
        yield from both_kinds(scheme, f"task-{name}", "input-2", hunts, Inputs(task=value))


def lengths(scheme: str) -> Iterator[Case]:
    """SHA-256 needs one more block from 56 bytes past a multiple of 64, and starts a new one at the multiple."""
    wanted = {block + offset for block in (0, 64, 128, 192) for offset in (54, 55, 56, 57, 63, 64, 65)} | {1024, 5000}
    for ending, label in (("", "ascii"), ("\U0001f600", "emoji")):
        for size in range(5000):
            inputs = Inputs(path="x" * size + ending)
            if (length := len(inputs.message(scheme))) in wanted:
                hunts = "wrong SHA-256 padding, or a fixed buffer"
                yield derived(scheme, f"{length}-bytes-{label}", f"{scheme}-3", hunts, inputs)


def refusals() -> Iterator[Case]:
    def refused(name: str, field: str, value: object, code: str, needs: str | None) -> Case:
        malformed = code == "invalid-text"
        rule, hunts = ("input-3", "replacing or passing on bad text") if malformed else ("input-5", "a silent cast")
        encoded = Inputs().encoded() | {field: value}
        label = f"{field.replace('_', '-')}-{name}"
        return Case(label, rule, hunts, "the spec", "derive", encoded, {"error": code}, needs)

    surrogates = {"high": "\ud800", "low": "a\udc00b", "reversed": "\ude00\ud83d", "cut": "a\ud83d"}
    not_utf8 = {"latin-1": "636166e9", "overlong": "c0af", "surrogate": "eda080", "cut": "f09f98"}
    for field in ("task", "path"):
        for name, lone in surrogates.items():
            yield refused(f"surrogate-{name}", field, lone, "invalid-text", "lone-surrogate")
        for name, hexadecimal in not_utf8.items():
            yield refused(f"bytes-{name}", field, {"bytes": hexadecimal}, "invalid-text", "invalid-utf8")
    codes = {"global_seed": "invalid-global-seed", "task": "invalid-task-id", "repetition": "invalid-repetition"}
    floats = {"fraction": 1.5, "nan": float("nan"), "infinity": float("inf"), "unsafe": 2.0**53}
    for field, code in codes.items():
        for name, number in floats.items():
            yield refused(name, field, {"float": float_bits(number)}, code, "wrong-type")
        yield refused("whole-float", field, {"float": float_bits(42.0)}, code, "whole-float")
        yield refused("true", field, True, code, "wrong-type")
        yield refused("false", field, False, code, "wrong-type")
    yield refused("integer", "path", {"integer": "7"}, "invalid-path", "wrong-type")
    yield refused("negative", "repetition", "-1", "invalid-repetition", "negative-index")
    yield refused("two-to-53", "repetition", str(2**53), "invalid-repetition", None)
    yield refused("4301-digits", "global_seed", "1" + "0" * 4300, "invalid-global-seed", None)


def files() -> Files:
    result: Files = {}
    for scheme in ("classic", "wide"):
        result |= {f"{scheme}/{group.__name__}": list(group(scheme)) for group in (basics, integers, text, lengths)}
        result[f"{scheme}/refusals"] = list(refusals())
    return result
