"""The boundaries of the `tests` profile."""

import hashlib
from collections.abc import Iterator
from itertools import count

from boundaries import GLOBAL_SEEDS, INDICES, UNTIDY, first
from cases import Case, Files
from reference_schemes import SOURCE

from profiles.tests import (
    FILE,
    MALFORMED,
    PEERS,
    SEEDED,
    TASK,
    TEST,
    Layouts,
    netstrings,
    project_files,
    recorded,
    task_id,
)

Json = dict[str, object]

POSIX: Layouts = {
    "nearest-in-the-middle": ("the first or the last root", "/a/b/c/d/x.js", ["/a", "/a/b/c", "/a/b"]),
    "root-elsewhere": ("the longest root, wherever it is", "/a/b/x.js", ["/a", "/a/b/deeper", "/b"]),
    "root-starts-the-name": ("comparing paths as text", "/a/b/x.js", ["/a", "/a/b/x"]),
    "root-repeats": ("removing the root wherever it occurs", "/a/t/a/x.js", ["/a"]),
    "other-case": ("roots compared without case", "/a/B/c/x.js", ["/a", "/a/b"]),
    "other-form": ("roots compared after normalising", "/a/\xe9/c/x.js", ["/a", "/a/e\u0301"]),
    "astral-root": ("cutting by another unit than was counted", "/\U0001f600\xe9/t/x.js", ["/\U0001f600\xe9"]),
    "pattern-in-root": ("a root used as a pattern", "/a+[b]/t/x.js", ["/a+[b]"]),
    "spaces": ("trimming, or dropping a blank part", "/a / /x.js ", ["/a "]),
    "dots": ("a name with dots taken as a step up", "/a/..b/.c/x.js", ["/a"]),
    "in-the-top-folder": ("an empty folder's name", "/x.js", []),
}
WINDOWS: Layouts = {
    "other-drive": ("ignoring the drive", r"C:\a\b\c\x.js", [r"D:\a\b", r"C:\a"]),
    "similar-sibling": ("comparing paths as text", r"C:\a\b2\x.js", [r"C:\a\b", r"C:\a"]),
    "in-the-drive-root": ("an empty folder's name", r"C:\x.js", []),
    "share-as-root": ("never looking in the share itself", r"\\host\share\t\x.js", ["\\\\host\\share\\"]),
}

NOT_INTEGERS = {
    "blank": " ",
    "space-after": "1 ",
    "line-end": "1\n",
    "carriage-return": "1\r",
    "plus": "+1",
    "minus-zero": "-0",
    "two-zeros": "00",
    "underscore": "1_0",
    "hex": "0x1",
    "arabic-digit": "1\u0662",
}


def names() -> Iterator[Case]:
    for name, text in UNTIDY.items():
        given: Json = {"file": f"{text}.js", "suites": [text, text], "title": text}
        value: Json = {"value": task_id(f"{text}.js", [text, text], text)}
        yield Case(f"name-{name}", "tests-2", "text that is tidied, or taken as empty", SOURCE, "task_id", given, value)
        hunts = "an id that is tidied, or taken as none"
        given = {"env": SEEDED, "repeat": "0", "id": text}
        yield Case(f"case-{name}", "tests-5", hunts, PEERS, "case_values", given, recorded(SEEDED, text, 0))
    given, expected = {"env": SEEDED, "file": "\xe9/ A.js"}, recorded(SEEDED, netstrings("\xe9/ A.js"), 0)
    yield Case("file-untidy", "tests-6", "counting characters, or tidying", PEERS, "file_values", given, expected)
    malformed: dict[str, tuple[int, str, Json]] = {
        "file": (2, "task_id", {**TEST, "file": "\udc00.js"}),
        "suite": (2, "task_id", {**TEST, "suites": ["a", "\ud800"]}),
        "case": (5, "case_values", {"env": {}, "repeat": "0", "id": "\ud800"}),
    }
    for name, (rule, op, given) in malformed.items():
        hunts = "checking only the title"
        yield Case(f"{name}-surrogate", f"tests-{rule}", hunts, "the spec", op, given, MALFORMED, "lone-surrogate")


def node_ids() -> Iterator[Case]:
    def seed_of(text: str) -> int:
        return int(hashlib.sha256(text.encode()).hexdigest()[:8], 16)

    ids = {name: UNTIDY[name] for name in ("padded", "mixed-case", "decomposed", "nul-inside", "backslash", "slashes")}
    ids["digest-starts-with-zero"] = first(map(str, count()), lambda text: seed_of(text) < 2**23)
    for name, text in ids.items():
        hunts, value = "an id that is tidied, or a digest that loses its zeros", str(seed_of(text))
        yield Case(f"node-{name}", "tests-9", hunts, "Python's hashlib", "node_id_seed", {"id": text}, {"value": value})


def integers() -> Iterator[Case]:
    def values(name: str, rule: int, env: dict[str, str], repeat: int) -> Case:
        expected = recorded(env, TASK, int(env.get("SEEDPATH_REPETITION", repeat)))
        given: Json = {"env": env, "repeat": str(repeat), **TEST}
        return Case(name, f"tests-{rule}", "a number in a narrow type", PEERS, "test_values", given, expected)

    for name, seed in GLOBAL_SEEDS.items():
        yield values(f"seed-{name}", 7, {"SEEDPATH_SEED": str(seed)}, 0)
    for index in INDICES:
        yield values(f"replay-{index}", 8, {"SEEDPATH_REPETITION": str(index)}, 0)
    for index in (2**8, 2**16, 2**31 - 1):
        yield values(f"repeat-{index}", 4, SEEDED, index)


def refusals() -> Iterator[Case]:
    variables = (
        ("seed", 7, "invalid-global-seed", {"capital": "Random", "padded": "random ", "too-long": "1" * 4301}),
        ("repetition", 8, "invalid-repetition", {"past-int64": str(2**63), "wraps-to-1": str(2**64 + 1)}),
    )
    for variable, rule, code, more in variables:
        inputs: dict[str, tuple[str, str, Json]] = {
            **{name: (text, "test_values", {"repeat": "0", **TEST}) for name, text in (NOT_INTEGERS | more).items()},
            "for-a-case": ("x", "case_values", {"repeat": "0", "id": "t"}),
            "for-a-file": ("x", "file_values", {"file": FILE}),
        }
        for name, (text, op, rest) in inputs.items():
            given: Json = {"env": {f"SEEDPATH_{variable.upper()}": text}, **rest}
            hunts = "a lenient reader, or a variable that is read only when it is used"
            yield Case(f"{variable}-{name}", f"tests-{rule}", hunts, "the spec", op, given, {"error": code})


def files() -> Files:
    return {"tests/boundaries": [*project_files(POSIX, WINDOWS), *names(), *node_ids(), *integers(), *refusals()]}
