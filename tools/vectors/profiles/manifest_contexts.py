"""The `manifest` profile: saving a generator's context, and restoring it."""

import json
from collections.abc import Iterator

from cases import Case, Files
from stored_cases import GLOBAL_SEEDS, REPETITIONS, SAFE, TEXTS, Fields, case, root

from profiles.scoping import child, constant, derive, log, repetition, task

SCOPED = [task("root", "t", "task"), repetition("task", 3, "run"), child("run", "tools", "last")]
CONTEXT: Fields = {
    "format": 1,
    "scheme": "classic",
    "global_seed": 42,
    "task_id": "t",
    "rep_index": 3,
    "path_prefix": "tools",
    "record": True,
}
USE = [log("root"), derive("root"), constant("root", "world"), log("root")]

# By key: values that are refused.
WRONG_VALUES: dict[str, Fields] = {
    "format": {"newer": 2, "zero": 0, "text": "1", "true": True, "null": None, "fraction": 1.5, "wraps": 2**32 + 1},
    "scheme": {"unknown": "narrow", "capital": "Classic", "empty": "", "null": None, "number": 0},
    "global_seed": {
        "fraction": 42.5,
        "true": True,
        "false": False,
        "list": [42],
        "empty": "",
        "leading-zero": "042",
        "plus": "+42",
        "minus-zero": "-0",
        "space": " 42",
        "exponent": "1e3",
        "null-as-text": "null",
        "too-long": "1" + "0" * 4300,
    },
    "task_id": {"true": True, "fraction": 1.5, "list": ["t"], "object": {}},
    "rep_index": {"negative": -1, "too-large": SAFE + 1, "wraps": 2**64, "fraction": 0.5, "text": "3", "false": False},
    "path_prefix": {"null": None, "number": 7, "list": ["tools"]},
    "record": {"null": None, "one": 1, "zero": 0, "text": "true"},
}
LONE_SURROGATES = {"high": "a\ud800", "low": "\udfffa", "reversed": "\ude00\ud83d", "high-then-other": "\ud83d\u00e9"}


def saving(name: str, rule: int, hunts: str, calls: list[Fields], start: Fields | None = None) -> Case:
    made = [call["as"] for call in calls if "as" in call]
    given: Fields = {"roots": [start or root()], "calls": calls, "generator": made[-1] if made else "root"}
    return case(name, rule, hunts, "save_context", given)


def restoring(name: str, rule: int, hunts: str, text: str, calls: list[Fields] = USE) -> Case:
    return case(name, rule, hunts, "restore_context", {"text": text, "calls": calls})


def context(**changes: object) -> str:
    """Python's default spelling, with spaces and ASCII escapes, which is not the one that a port writes."""
    return json.dumps(CONTEXT | changes)


def saved() -> Iterator[Case]:
    yield saving("scoped", 8, "keys in another order, or a slash after the prefix", SCOPED)
    yield saving("wide", 8, "the default scheme", SCOPED, root(scheme="wide"))
    yield saving("root", 8, "leaving out what is absent", [])
    yield saving("task", 8, "repetition 0 for none", SCOPED[:1])
    yield saving("repetition-0", 8, "null for repetition 0", [SCOPED[0], repetition("task", 0, "run")])
    yield saving("no-task", 8, "needing a task", [repetition("root", 1, "run"), child("run", "a", "last")])
    yield saving("prefix-ends-in-slash", 8, "trimming slashes", [*SCOPED, child("last", "", "deep")])
    yield saving("prefix-is-a-slash", 8, "trimming slashes", [child("root", "/", "last")])
    yield saving("next-task", 8, "a prefix or repetition that outlives its task", [*SCOPED, task("last", "7", "next")])
    yield saving("after-deriving", 8, "saving the log", [*SCOPED, derive("last")])
    yield saving("no-log", 9, "losing the option in scoping", SCOPED, root(record=False))
    for name, (hunts, text) in TEXTS.items():
        yield saving(name, 1, hunts, [task("root", text, "task"), child("task", text, "last")])
    for index in REPETITIONS:
        hunts = "a repetition that is cut, quoted or has an exponent"
        yield saving(f"repetition-{index}", 1, hunts, [repetition("root", index, "run")])
    for name, seed in GLOBAL_SEEDS.items():
        hunts = "a global seed of the wrong JSON type, or rounded"
        yield saving(f"global-seed-{name}", 2, hunts, SCOPED, root(global_seed=seed))


def restored() -> Iterator[Case]:
    yield restoring("as-written", 10, "losing part of the context", json.dumps(CONTEXT, separators=(",", ":")))
    yield restoring("wide", 10, "the default scheme", context(scheme="wide"))
    yield restoring("no-task", 10, "the empty task for none", context(task_id=None))
    yield restoring("no-repetition", 10, "repetition 0 for none", context(rep_index=None))
    for prefix, name in (("a/", "ends-in-slash"), ("/", "is-a-slash"), ("a//b", "has-two-slashes")):
        yield restoring(f"prefix-{name}", 10, "tidying the prefix", context(path_prefix=prefix))
    onward = [repetition("root", 4, "next"), child("next", "a", "a"), derive("a"), log("root")]
    onward += [task("a", "u", "other"), constant("other"), log("other")]
    yield restoring("scoped-again", 10, "a generator that cannot be scoped", context(), onward)
    yield restoring("no-log", 9, "logging all the same", context(record=False), [*USE, *onward])
    for name, (_, text) in TEXTS.items():
        yield restoring(name, 10, "misreading escapes", context(task_id=text, path_prefix=text))
    bare = json.dumps(CONTEXT | {"task_id": "\u00e9\u2028\ufffd\U0001f600"}, ensure_ascii=False)
    yield restoring("unescaped", 10, "reading ASCII only", bare)
    odd = context(path_prefix="a/b", task_id="\u00e9").replace("/", "\\/").replace("00e9", "00E9")
    yield restoring("other-escapes", 10, "matching the text of keys", odd.replace("record", "\\u0072ecord"))
    yield restoring("backslash-then-u", 10, "searching the text for surrogates", context(task_id="\\ud800"))
    for index in (0, *REPETITIONS):
        yield restoring(f"repetition-{index}", 10, "a repetition that is cut or lost", context(rep_index=index))
    for name, seed in GLOBAL_SEEDS.items():
        if seed is None or abs(seed) <= SAFE:
            yield restoring(f"global-seed-{name}", 10, "a number that is cut or lost", context(global_seed=seed))
        if seed is not None:
            hunts = "a string that is rounded, or saved again as it came"
            yield restoring(f"global-seed-{name}-as-string", 10, hunts, context(global_seed=str(seed)))
    yield restoring("white-space", 10, "matching the text", f" \t\r\n{json.dumps(CONTEXT, indent=2)}\r\n")
    yield restoring("keys-reversed", 10, "reading by position", json.dumps(dict(reversed(CONTEXT.items()))))
    yield restoring("unknown-keys", 10, "refusing or keeping them", context(note={"task_id": "u"}, more=[1.5, None]))
    odd_member = context(**{"note\ud800": "\udfff"})
    yield restoring("surrogate-in-unknown-member", 10, "checking members that are ignored", odd_member)
    yield restoring("keys-in-capitals", 10, "ignoring the case of keys", context(TASK_ID="u", Format=2))
    yield restoring("repeated-key", 10, "the first of a repeated key", context()[:-1] + ', "task_id": "u"}')
    yield restoring("no-own-options", 12, "refusing the key, whatever its value", context(own_options=[]))
    yield restoring("restorable", 12, "refusing the key, whatever its value", context(restorable=True))


def refused() -> Iterator[Case]:
    def refusing(name: str, rule: int, hunts: str, text: str) -> Case:
        made = restoring(name, rule, hunts, text, [])
        assert "error" in made.expected, name
        return made

    others: Fields = {"null": None, "list": [CONTEXT], "number": 1, "string": context()}
    for name, value in others.items():
        yield refusing(f"{name}-for-object", 11, "taking it for an empty object", json.dumps(value))
    yield refusing("empty-object", 11, "checking the keys before the format", "{}")
    yield refusing("newer-with-other-keys", 11, "checking the keys before the format", '{"format":2,"scheme":[]}')
    for key in CONTEXT:
        rest = {other: value for other, value in CONTEXT.items() if other != key}
        yield refusing(f"no-{key}", 11, "a default for a missing key", json.dumps(rest))
    yield refusing("key-in-capitals", 11, "ignoring the case of keys", context().replace("task_id", "Task_ID"))
    for key, values in WRONG_VALUES.items():
        for name, value in values.items():
            yield refusing(f"{key}-{name}", 11, "converting the value, or a default", context(**{key: value}))
    for key in ("task_id", "path_prefix"):
        for name, text in LONE_SURROGATES.items():
            yield refusing(f"{key}-surrogate-{name}", 11, "U+FFFD in its place", context(**{key: text}))
    yield refusing("disabled-and-damaged", 11, "no checks when disabled", context(global_seed=None, rep_index=-1))
    custom = context(scheme="custom", type="Salted", base_scheme="classic")
    yield refusing("custom", 12, "the seeds of the base scheme", custom)
    yield refusing("custom-without-type", 12, "an unknown scheme", context(scheme="custom"))
    yield refusing("own-options", 12, "ignoring the key", context(own_options=["salt"]))
    yield refusing("not-restorable", 12, "ignoring the key", context(restorable=False))


def files() -> Files:
    return {f"manifest/{make.__name__}-contexts": list(make()) for make in (saved, restored, refused)}
