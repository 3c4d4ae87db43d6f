"""The boundaries of the `scoping` profile. A generator may check and keep its inputs apart from the derivation."""

from collections.abc import Iterator

from boundaries import GLOBAL_SEEDS, INDICES, LOOK_ALIKES, UNTIDY, ZERO_AS_NONE, ZERO_CONSTANT_PATH, ZERO_PATH
from cases import Case, Files

from profiles.scoping import SECOND, TOOLS, Call, child, constant, derive, log, repetition, sequence, task

DEEP = [child("run", "a", "1"), *(child(str(depth), "a", str(depth + 1)) for depth in range(1, 40))]
SIBLINGS = [
    call
    for depth in "1234567"
    for call in (child(depth, "left", "left"), child(depth, "right", "right"), derive("left"), derive("right"))
]

# Name: rule number, the mistake hunted, and the calls that follow the usual start.
SEQUENCES: dict[str, tuple[int, str, list[Call]]] = {
    "name-repeats-prefix": (2, "a name taken as already full", [TOOLS, derive("tools", "tools/a"), log("run")]),
    "empty-children": (
        2,
        "a prefix kept as a list of parts",
        [child("run", "", "a"), child("a", "", "b"), child("b", "c", "c"), derive("b"), derive("c"), log("run")],
    ),
    "deep": (2, "a limit on depth", [*DEEP, derive("40"), log("run")]),
    "siblings": (6, "children that append to one buffer", [*DEEP[:7], *SIBLINGS]),
    "task-after-use": (
        3,
        "a hashed head that outlives its task",
        [derive("run"), constant("run"), task("run", "u", "u"), repetition("u", 0, "r"), derive("r"), constant("r")],
    ),
    "same-task-clears": (
        3,
        "giving the generator itself for its own task",
        [TOOLS, derive("tools"), task("tools", "t", "t"), log("t"), derive("t"), constant("t"), log("run")],
    ),
    "scoped-before-task": (
        3,
        "keeping what was set before the first task",
        [repetition("root", 1, "r"), child("r", "a", "c"), task("c", "t", "t"), derive("t"), constant("t"), log("c")],
    ),
    "repetition-after-use": (
        4,
        "a hashed head that outlives its repetition",
        [derive("run"), repetition("run", 1, "r"), derive("r"), derive("run")],
    ),
    "back-to-repetition-0": (4, "0 taken as no change", [SECOND, repetition("second", 0, "r"), derive("r")]),
    "log-is-a-copy": (5, "giving the live log", [log("run"), derive("run"), log("run"), constant("run"), log("run")]),
    "log-of-look-alikes": (5, "loose keys", [*(derive("run", name) for name in LOOK_ALIKES), log("run")]),
    "log-of-numerals": (5, "keys read as numbers", [*(derive("run", name) for name in ("0", "00", "1")), log("run")]),
    "one-path-two-ways": (
        5,
        "a log kept by prefix and name",
        [TOOLS, derive("tools", "a"), constant("run", "tools/a"), log("run"), derive("tools", "a"), log("run")],
    ),
    "repetition-replaces-constant": (5, "a constant seed that stays", [constant("run"), derive("run"), log("run")]),
    "log-made-late": (
        5,
        "a log that is made at the first derivation, and so not shared",
        [child("task", "a", "a"), child("task", "b", "b"), constant("a"), constant("b"), log("a"), log("task")],
    ),
    "refusal-keeps-entry": (7, "a refused call that touches the log", [derive("run"), derive("task"), log("run")]),
    "child-without-context": (
        7,
        "a child that gets a default task or repetition",
        [child("root", "a", "a"), constant("a"), child("task", "b", "b"), derive("b"), log("b")],
    ),
    "seed-0": (5, ZERO_AS_NONE, [derive("run", ZERO_PATH), constant("run", ZERO_CONSTANT_PATH), log("run")]),
    "seed-0-replaces-and-is-replaced": (
        5,
        ZERO_AS_NONE,
        [SECOND, *(each for on in ("second", "run", "second") for each in (derive(on, ZERO_PATH), log("run")))],
    ),
}

SEEDS = [1, -1, 10, 2**31, -(2**31) - 1, 2**32, 2**53, -(2**53) - 1, 2**63, -(2**63), 2**64, 2**128, 10**21]
NOT_SEEDS = {
    "two-zeros": "00",
    "negative-leading-zero": "-07",
    "negative-zeros": "-00",
    "plus-zero": "+0",
    "two-signs": "--1",
    "both-signs": "-+1",
    "sign-last": "1-",
    "sign-inside": "1-2",
    "unicode-minus": "\u22121",
    "blank": " ",
    "space-after": "42 ",
    "space-after-sign": "- 1",
    "line-end-before": "\n42",
    "line-end-inside": "4\n2",
    "line-end-after-zero": "0\n",
    "carriage-return": "42\r",
    "nul-after": "42\0",
    "byte-order-mark": "\ufeff42",
    "no-break-space": "42\xa0",
    "before-0-in-ascii": "4/",
    "after-9-in-ascii": "4:",
    "before-0-first": "/4",
    "after-9-first": ":4",
    "arabic-first": "\u06642",
    "full-width": "4\uff12",
    "superscript": "4\xb2",
    "astral-digit": "4\U0001d7d0",
    "digit-in-low-byte": "4\u0132",
    "comma": "1,000",
    "point-last": "42.",
    "letter-after-many-digits": "1" * 40 + "x",
    "too-long-negative": "-" + "1" * 4301,
}


def sequences() -> Iterator[Case]:
    for name, (rule, hunts, calls) in SEQUENCES.items():
        yield sequence("classic", name, rule, hunts, 42, calls)
    calls = [task("run", "u", "u"), child("u", "a", "c"), derive("c"), constant("c"), log("c")]
    yield sequence("wide", "disabled-in-another-task", 8, "a global seed of 0 after scoping", None, calls)


def text() -> Iterator[Case]:
    for name, value in UNTIDY.items():
        calls = [task("root", value, "t"), constant("t"), repetition("t", 0, "r"), derive("r")]
        yield sequence("classic", f"task-{name}", 3, "a task that is tidied, or taken as none", 42, calls)
        calls = [child("run", value, "c"), derive("c"), child("c", value, "d"), constant("d", value), log("run")]
        yield sequence("wide", f"prefix-{name}", 2, "a prefix or name that is tidied, or taken as empty", 42, calls)


def integers() -> Iterator[Case]:
    for scheme in ("classic", "wide"):
        for index in INDICES:
            calls = [repetition("task", index, "r"), derive("r"), child("r", "a", "c"), derive("c")]
            yield sequence(scheme, f"{scheme}-repetition-{index}", 4, "a repetition in a narrow type", 42, calls)
        for name, seed in (GLOBAL_SEEDS | {"longest": 1 - 10**4300}).items():
            hunts = "a global seed in a narrow type, or a negative one taken as none"
            yield sequence(scheme, f"{scheme}-global-{name}", 1, hunts, seed, [TOOLS, derive("tools"), constant("run")])


def parsing() -> Iterator[Case]:
    accepted = {str(seed): str(seed) for seed in SEEDS} | {"every-digit": "9876543210", "longest": "1" * 4300}
    for name, given in (accepted | NOT_SEEDS).items():
        expected: dict[str, object] = {"value": given} if name in accepted else {"error": "invalid-global-seed"}
        hunts = "a fixed width, or a pattern or a test for digits that lets more through"
        yield Case(f"parse-{name}", "scoping-9", hunts, "the spec", "parse_seed", {"text": given}, expected)


def files() -> Files:
    return {"scoping/boundaries": [*sequences(), *text(), *integers(), *parsing()]}
