"""The `manifest` profile: escapes of surrogates, nested members, byte-order marks and unusual spellings."""

import json
import re
from collections.abc import Iterator

from cases import Case, Files
from stored_cases import Fields, case

from profiles.manifest_contexts import context, restoring
from profiles.manifest_reading import written
from profiles.scoping import derive

HIGH, LOW, MARK = r"\ud83d", r"\ude00", "\ufeff"
PARTS = {"high": HIGH, "low": LOW, "letter": "a", "escape": r"\u0061", "astral": "\U0001f600", "backslash": r"\\"}

ORDERS = [
    *(f"{first}-{second}" for first in ("high", "low") for second in PARTS),
    *(f"{first}-low" for first in ("escape", "astral", "backslash")),
    "backslash-high",
    "high-low-high",
    "high-low-low",
    "high-high-low",
    "low-high-low",
    "high-letter-low",
    "high-low-high-low",
]

# Name: the inside of a JSON string. The reference decides which of them are text.
ESCAPES = {
    **{order: "".join(PARTS[part] for part in order.split("-")) for order in ORDERS},
    "first-high": r"\uD800",
    "last-high": r"\uDBFF",
    "first-low": r"\uDC00",
    "last-low": r"\uDFFF",
    "high-capital-first": r"\uDbff",
    "high-capital-second": r"\udBff",
    "low-capital-first": r"\uDc00",
    "low-capital-second": r"\udC00",
    "pairs-in-every-case": r"\uD800\uDC00\uDBFF\udfff\udbff\uDFFF\udBfF\uDcAb",
    "beside-the-surrogates": r"\ud7ff\uD7FF\ue000\uE000",
    "high-then-past-the-lows": HIGH + r"\ue000",
    "before-the-highs-then-low": r"\ud7ff" + LOW,
    "only-looks-escaped": r"\\ud800\u005cudc00\\\\uD800",
    "low-only-looks-escaped": HIGH + "\\" + LOW,
    "after-a-quote": r"\"" + HIGH,
}

DEEPEST = 100
"""Rule manifest-10. The stored object itself is the first level."""

# Name: the value of an unknown key.
NESTED = {
    "lists": "[" * (DEEPEST - 1) + "]" * (DEEPEST - 1),
    "objects": '{"format":' * (DEEPEST - 1) + "2" + "}" * (DEEPEST - 1),
    "both": '[{"a":' * (DEEPEST // 2 - 1) + "[]" + "},0]" * (DEEPEST // 2 - 1),
    "siblings": "[" + "[],{}," * 130 + "0]",
    "brackets-in-text": '["' + "[{" * 130 + r'\"","}]\\"]',
}

# Name: members whose value a reader must tell from its neighbours. The reference decides which are refused.
SPECIAL_ANYWHERE: dict[str, Fields] = {
    "wide": {"scheme": "wide"},
    "custom": {"scheme": "custom"},
    "nulls": {"global_seed": None, "rep_index": None},
    **{f"seed-{text}": {"global_seed": text} for text in ("0", "-0", "042", "-42", "9007199254740993")},
}
SPECIAL_IN_CONTEXTS: dict[str, Fields] = SPECIAL_ANYWHERE | {
    "no-own-options": {"own_options": []},
    "own-options": {"own_options": ["salt"]},
    "restorable": {"restorable": True},
    "not-restorable": {"restorable": False},
    "no-log": {"record": False},
}
SPECIAL_IN_LINES: dict[str, Fields] = SPECIAL_ANYWHERE | {"no-seeds": {"seeds": {}, "constant_seeds": {}}}


def restored(name: str, rule: int, hunts: str, text: str) -> Case:
    return restoring(f"restore-{name}", rule, hunts, text, [derive("root")])


def read(name: str, hunts: str, text: str) -> Case:
    accepted = case(name, 13, hunts, "read_manifest", {"text": text}).expected.keys() == {"value"}
    return case(f"read-{name}", 13 if accepted else 14, hunts, "read_manifest", {"text": text})


def surrogates() -> Iterator[Case]:
    hunts = "a scan for lone surrogates that knows one spelling, or pairs the wrong ones"
    for name, escapes in ESCAPES.items():
        yield restored(f"task-{name}", 11, hunts, context(task_id="@").replace("@", escapes))
        yield read(f"path-{name}", hunts, written(seeds={"@": 1}).replace("@", escapes))
    for name in ("first-high", "last-low", "low-low", "pairs-in-every-case", "only-looks-escaped"):
        escapes = ESCAPES[name]
        yield restored(f"prefix-{name}", 11, hunts, context(path_prefix="@").replace("@", escapes))
        yield read(f"later-task-{name}", hunts, written() + written(task_id="@").replace("@", escapes))
        yield read(f"constant-{name}", hunts, written(constant_seeds={"@": 1}).replace("@", escapes))
    hunts = "checking the texts after they are joined"
    yield restored("pair-across-task-and-prefix", 11, hunts, context(task_id="\ud83d", path_prefix="\ude00"))
    yield read("pair-across-paths", hunts, written(seeds={"@": 1, "#": 2}).replace("@", HIGH).replace("#", LOW))


def nesting() -> Iterator[Case]:
    hunts = "a JSON reader's default limit on depth, or a wrong count of brackets"
    for name, value in NESTED.items():
        start = f'{{"note":{value},'
        yield restored(f"nested-{name}", 10, hunts, start + context()[1:])
        yield read(f"nested-{name}", hunts, start + written()[1:])


def marks() -> Iterator[Case]:
    row = written()
    places = {
        "alone": MARK,
        "before-a-blank-line": f"{MARK}\r\n{row}",
        "before-a-space": f"{MARK} {row}",
        "after-a-space": f" {MARK}{row}",
        "after-an-empty-line": f"\n{MARK}{row}",
        "after-a-blank-line": f" \t\r\n{MARK}{row}",
        "on-both-first-lines": f"{MARK}\n{MARK}{row}",
        "of-each-joined-file": f"{MARK}{row}{MARK}{row}",
        "after-the-brace": row.replace("{", "{" + MARK, 1),
        "before-a-value": row.replace(":42", f":{MARK}42"),
        "at-the-end-of-a-line": f"{row.rstrip()}{MARK}\n",
        "at-the-end-of-the-text": row.rstrip() + MARK,
        "in-the-scheme": written(scheme=f"{MARK}classic"),
        "in-a-key": written(**{f"{MARK}task_id": "u"}),
        "in-the-names": MARK + written(task_id=f"{MARK}t{MARK}", seeds={f"{MARK}a": 1, "a": 2}),
    }
    hunts = "a byte-order mark that is skipped anywhere but at the start of the text, or not there"
    for name, text in places.items():
        yield read(f"mark-{name}", hunts, text)
    yield restored("mark-in-a-key", 10, hunts, context()[:-1] + f', "{MARK}task_id": "u"}}')
    yield restored("mark-in-the-names", 10, hunts, context(task_id="@t", path_prefix="@a@").replace("@", MARK))


def respelled(text: str) -> str:
    """The same JSON with blanks around each token, and with every character of every string as an escape."""

    def token(match: re.Match[str]) -> str:
        if not match[0].startswith('"'):
            return f" {match[0]}\t"
        return '"' + "".join(f"\\u{ord(character):04x}" for character in json.loads(match[0])) + '"'

    return re.sub(r'"[^"]*"|[][{}:,]', token, text)


def spellings() -> Iterator[Case]:
    hunts = "a key or value that is recognised by its raw text"
    for name, changes in SPECIAL_IN_CONTEXTS.items():
        yield restored(f"respelled-{name}", 10, hunts, respelled(context(**changes)))
    for name, changes in SPECIAL_IN_LINES.items():
        yield read(f"respelled-{name}", hunts, respelled(written(**changes)))


def files() -> Files:
    return {"manifest/oddities": [*surrogates(), *nesting(), *marks(), *spellings()]}
