"""The boundaries of the `manifest` profile."""

from collections.abc import Iterator

from boundaries import BLANKS, LOOK_ALIKES, ZERO_AS_NONE, ZERO_CONSTANT_PATH, ZERO_PATH
from cases import Case, Files
from stored_cases import Fields, case, root

from profiles.manifest_contexts import context, restoring, saving
from profiles.manifest_lines import START, built
from profiles.manifest_reading import respelled, written
from profiles.scoping import child, constant, derive, log, repetition, task

# Name: a text of the usual line, and what a lenient JSON reader would take in its place.
NOT_JSON = {
    "trailing-comma": ("}}", "},}"),
    "single-quotes": ('"t"', "'t'"),
    "bare-key": ('"task_id"', "task_id"),
    "comment": ('"t"', '"t"/**/'),
    "leading-zero": (":42", ":042"),
    "plus": (":42", ":+42"),
    "hex": (":42", ":0x2a"),
    "point-without-digits": (":42", ':42,"a":1.'),
    "capital-null": (":42", ":NULL"),
    "raw-tab": ('"t"', '"\t"'),
    "raw-nul": ('"t"', '"\0"'),
    "unknown-escape": ('"t"', '"\\x74"'),
    "short-escape": ('"t"', '"\\u074"'),
    "signed-escape": ('"t"', '"\\u+074"'),
    "form-feed-between": (":42", ":\f42"),
    "no-break-space-between": (":42", ":\xa042"),
}

# By key: values that a narrowing cast or a loose comparison makes valid.
NEARLY_VALID: dict[str, Fields] = {
    "format": {"negative": -1, "wraps-in-8-bits": 257, "wraps-in-64-bits": 2**64 + 1, "list": [1]},
    "scheme": {"padded": "wide ", "nul": "wide\0", "longer": "classic2"},
    "global_seed": {"minus": "-", "space-after": "42 ", "nul-after": "42\0", "full-width": "\uff142", "hex": "0x2a"},
    "rep_index": {"wraps-to-0": -(2**32), "past-int64": 2**63, "rounds-to-safe": 2**53 + 1, "true": True},
}


def building() -> Iterator[Case]:
    tasks = [*BLANKS.values(), *LOOK_ALIKES]
    calls = [task("root", text, f"g{at}") for at, text in enumerate(tasks)]
    calls += [constant(f"g{at}", text) for at, text in enumerate(tasks)]
    listed = [f"g{at}" for at in range(len(tasks))]
    yield built("blank-and-alike-tasks", 4, "tasks that are merged, or taken as none", calls, listed)
    calls = [*START, *(step("run", text) for step in (derive, constant) for text in tasks)]
    yield built("blank-and-alike-paths", 4, "paths that are merged, or left out", calls, ["run"])
    places = [("a", 10), ("a1", 0), ("a:1", 0), ("a", 1), ("a/1", 0)]
    calls = [each for text, at in places for each in (task("root", text, "t"), repetition("t", at, f"{text} {at}"))]
    calls += [derive(f"{text} {at}", "0:b" if at else "b") for text, at in places]
    hunts = "records kept by their parts joined into one text"
    yield built("joined-keys", 4, hunts, calls, [f"{text} {at}" for text, at in places])
    calls = [*START, *(each for at in range(299, -1, -1) for each in (repetition("task", at, "r"), derive("r")))]
    yield built("many-repetitions", 6, "a repetition in one byte, or the order of a hash table", calls, ["task"])
    for seed in (2**31, -(2**31) - 1, 10**21):
        hunts = "a global seed in 32 bits, or with an exponent"
        yield built(f"global-seed-{seed}", 2, hunts, [*START, derive("run")], ["run"], [root(global_seed=seed)])
    roots = [root(), root("same"), root("other", 43)]
    calls = [task(name, "t", f"{name}-task") for name in ("root", "same", "other")] + [task("root", "u", "between")]
    listed = ["root-task", "same-task", "between", "other-task"]
    yield built("conflict-far-apart", 7, "comparing only neighbours in the list", calls, listed, roots)
    zeros = [derive("run", ZERO_PATH), constant("run", ZERO_CONSTANT_PATH)]
    yield built("seed-0", 4, ZERO_AS_NONE, [*START, *zeros], ["task"])


def contexts() -> Iterator[Case]:
    hunts = "a blank task or prefix taken as none"
    for name, text in BLANKS.items():
        yield saving(f"save-{name}", 8, hunts, [task("root", text, "task"), child("task", text, "last")])
        yield restoring(f"restore-{name}", 10, hunts, context(task_id=text, path_prefix=text))
    repeats = {
        "null-last": ', "rep_index": null, "global_seed": null}',
        "false-last": ', "record": false}',
        "escaped": ', "task_\\u0069d": "u"}',
    }
    for name, ending in repeats.items():
        yield restoring(f"repeated-key-{name}", 10, "an earlier value that stays", context()[:-1] + ending)
    yield restoring("repeated-key-bad-first", 10, "checking both", '{"format": 2, "rep_index": "x", ' + context()[1:])
    calls = [derive("root", ZERO_PATH), log("root")]
    yield restoring("restore-seed-0", 10, ZERO_AS_NONE, context(rep_index=0, path_prefix=""), calls)
    yield restoring("long-unknown-number", 10, "reading every number into 64 bits", context(note=10**30))
    for key, values in NEARLY_VALID.items():
        for name, value in values.items():
            yield restoring(f"restore-{key}-{name}", 11, "a loose check", context(**{key: value}), [])


def reading() -> Iterator[Case]:
    def reads(name: str, hunts: str, text: str, accepted: bool) -> Case:
        made = case(name, 13 if accepted else 14, hunts, "read_manifest", {"text": text})
        if ("value" in made.expected) != accepted:
            raise AssertionError(f"The reference disagrees about {name}")
        return made

    good = written()
    for name in ("space", "tab", "carriage-return", "nul", "unit-separator", "next-line", "zero-width-space"):
        text = BLANKS[name]
        is_blank = not text.strip(" \t\r")
        yield reads(f"line-of-{name}", "the language's own test for a blank line", f"{good}{text}\n{good}", is_blank)
    for name, end in {"next-line": "\x85", "line-separator": "\u2028"}.items():
        yield reads(f"rows-parted-by-{name}", "the language's own line ends", good.rstrip() + end + good, False)
    yield reads("mark-on-second-line", "skipping a byte-order mark on every line", f"{good}\ufeff{good}", False)
    yield reads("two-marks", "skipping every leading byte-order mark", f"\ufeff\ufeff{good}", False)
    for name, (usual, lenient) in NOT_JSON.items():
        yield reads(f"not-json-{name}", "a lenient JSON reader", good.replace(usual, lenient), False)
    blanks = dict.fromkeys([*BLANKS.values(), *LOOK_ALIKES], 1)
    yield reads("blank-and-alike-paths-read", "paths that are merged", written(task_id=" ", seeds=blanks), True)
    longest = "\u4e2d" * 4096
    yield reads("longest-task", "a limit counted in bytes", written(task_id=longest), True)
    yield reads("repeated-path-escaped", "comparing spellings", good.replace("1353160734", '1,"\\u0061gent":2'), True)
    yield reads("repeated-key-of-a-row", "an earlier value that stays", good[:-2] + ',"rep_index":null}', True)
    wrong_seeds: dict[str, Fields] = {"seeds": {"wraps-to-0": {"a": -(2**32)}, "past-int64": {"a": 2**63}}}
    for key, values in (NEARLY_VALID | wrong_seeds).items():
        for name, value in values.items():
            yield reads(f"read-{key}-{name}", "a loose check", respelled(**{key: value}), False)


def files() -> Files:
    return {"manifest/boundaries": [*building(), *contexts(), *reading()]}
