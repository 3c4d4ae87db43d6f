"""The `manifest` profile: from generators to the bytes of a manifest."""

from collections.abc import Iterator, Sequence

from cases import Case, Files
from stored_cases import GLOBAL_SEEDS, REPETITIONS, TEXTS, Fields, case, root

from profiles.scoping import child, constant, derive, repetition, task

START = [task("root", "t", "task"), repetition("task", 0, "run")]
BOTH = [*START, derive("run"), constant("run")]
SECOND = repetition("task", 1, "second")

# Name: the mistake hunted, and texts in an order that is neither right nor its reverse.
ORDERS = {
    "utf-16": ("sorting by UTF-16 unit", ["\U00010000", "\uffff", "\ud7ff", "\U0001f600", "\ue000", "a\U00010000"]),
    "late-utf-16": ("sorting by UTF-16 unit", ["a\U0001f601", "a\uff5e", "a\U0001f600b", "a\U0001f600a"]),
    "digits": ("sorting digits as numbers", ["2", "10", "a10", "-1", "a2", "1", "02"]),
    "case": ("the order of a locale, or ignoring case", ["a", "Z", "B", "_", "\u00e4", "b", "A", "z"]),
    "signed-bytes": ("comparing bytes with their sign", ["\x80", "\x7f", "\u0800", "a", "\u07ff"]),
    "prefixes": ("sorting the quoted text, or by length", ["a!", "a", "b", "a ", "", "a\x00", "aa", "a\x00b"]),
    "slashes": ("sorting by the parts of a path", ["a/b", "a-b", "a0", "a.b", "a/", "a"]),
    "escapes": ("sorting after escaping", ["A", "\n", '"', "\x1f", "\\", "\t", "#", "]"]),
    "equivalents": ("merging texts that look the same", ["\u00e9", "e\u0301", "E\u0301", "e", "f"]),
    "object-keys": ("keys that an object treats specially", ["toString", "__proto__", "7", "constructor"]),
}


def built(
    name: str, rule: int, hunts: str, calls: list[Fields], listed: Sequence[str], roots: Sequence[Fields] = (root(),)
) -> Case:
    return case(name, rule, hunts, "build_manifest", {"roots": list(roots), "calls": calls, "generators": list(listed)})


def spellings() -> Iterator[Case]:
    for name, (hunts, text) in TEXTS.items():
        calls = [task("root", text, "task"), START[1], derive("run", text), constant("run", text)]
        yield built(name, 1, hunts, calls, ["run"])
    for index in REPETITIONS:
        calls = [START[0], repetition("task", index, "run"), derive("run")]
        yield built(f"repetition-{index}", 1, "a repetition that is cut, quoted or has an exponent", calls, ["run"])
    for name, seed in GLOBAL_SEEDS.items():
        hunts = "a global seed of the wrong JSON type, or rounded"
        yield built(f"global-seed-{name}", 2, hunts, BOTH, ["run"], [root(global_seed=seed)])
    wide = [root(scheme="wide")]
    yield built("wide-seeds", 2, "a seed of 53 bits that is quoted or has an exponent", BOTH, ["run"], wide)


def lines() -> Iterator[Case]:
    yield built("both-kinds", 3, "keys in another order, or one path kept once", BOTH, ["run"])
    yield built("no-constants", 3, "null or nothing for no constant seeds", [*START, derive("run")], ["run"])
    calls = [*START, SECOND, constant("run", "a"), constant("second", "b"), constant("task", "c"), derive("run")]
    yield built("constants-on-each-line", 3, "constants only where they were derived", calls, ["run", "second"])
    calls = [*START, child("run", "tools", "tools"), child("tools", "", "deep"), derive("tools"), constant("deep")]
    yield built("full-paths", 3, "names without their prefix", calls, ["tools"])

    calls = [*START, SECOND, derive("run"), derive("second"), constant("second")]
    yield built("every-repetition", 4, "building from seed_log", calls, ["run", "second"])
    yield built("through-the-task", 4, "needing each repetition in the list", calls, ["task"])
    yield built("through-one-repetition", 4, "only the records of the listed repetition", calls, ["second"])
    yield built("listed-twice", 4, "a line for each item of the list", calls, ["run", "second", "run", "task"])
    yield built("derived-twice", 4, "a repeated key", [*BOTH, derive("run"), constant("task")], ["run"])
    calls = [*START, child("run", "a", "a"), derive("a", "b"), derive("run", "a/b")]
    yield built("one-path-two-ways", 4, "a repeated key", calls, ["a", "run"])
    for name, on in (("one-root", "root"), ("two-roots", "twin")):
        calls = [*BOTH, derive("run", "first"), constant("run", "first"), task(on, "t", "again")]
        calls += [repetition("again", 0, "rerun"), derive("rerun"), derive("rerun", "b"), constant("rerun", "c")]
        roots = [root(), root("twin")]
        yield built(f"two-logs-of-{name}", 4, "one log replacing the other", calls, ["run", "rerun"], roots)
        yield built(f"unlisted-log-of-{name}", 4, "one log for a whole root or task", calls, ["rerun"], roots)
    calls = [*BOTH, task("run", "u", "other"), constant("other", "b")]
    yield built("two-tasks", 4, "constants that reach another task", calls, ["other", "run"])
    names = [f"component-{index:03}-{'x' * 20}" for index in range(700)]
    calls = [*START, SECOND, *(derive(on, name) for on in ("run", "second", "run") for name in names)]
    yield built("long-log", 4, "a log that forgets repetitions when it is compacted", calls, ["task"])

    yield built("empty-list", 5, "a line feed, or a refusal", BOTH, [])
    yield built("task-alone", 5, "no line for a task that derived nothing", START, ["task"])
    yield built("constants-alone", 5, "repetition 0 for none", [START[0], constant("task")], ["task"])
    yield built("idle-repetition", 5, "lines only from records", [*BOTH, SECOND], ["run", "second"])
    calls = [*START, constant("run")]
    yield built("listed-with-constants", 5, "a null line for a listed repetition", calls, ["run"])
    yield built("unlisted-with-constants", 5, "a constant record that keeps its repetition", calls, ["task"])
    yield built("no-null-line-beside-others", 5, "a line for the task itself", BOTH, ["task", "run"])
    calls = [START[0], repetition("task", 3, "run"), derive("run")]
    yield built("gaps", 5, "lines for the repetitions before", calls, ["run"])
    disabled = [root(global_seed=None)]
    yield built("disabled", 5, "no lines when disabled", [*BOTH, SECOND], ["second", "run"], disabled)


def orders() -> Iterator[Case]:
    for name, (hunts, texts) in ORDERS.items():
        calls = [*START, *(step("run", text) for step in (derive, constant) for text in texts)]
        yield built(f"paths-{name}", 6, hunts, calls, ["run"])
        calls = [task("root", text, f"g{at}") for at, text in enumerate(texts)]
        yield built(f"tasks-{name}", 6, hunts, calls, [f"g{at}" for at in range(len(texts))])
    indexes = (10, 2, 2**32 + 1, 0, 100, 2**31, 9, 2**53 - 1, 2**32, 1)
    calls = [START[0], *(repetition("task", index, f"r{index}") for index in indexes)]
    calls += [derive(f"r{index}") for index in indexes]
    yield built("repetitions", 6, "repetitions sorted as text, or in 32 bits", calls, [f"r{i}" for i in indexes])
    places = [("b", 0), ("a", 1), ("b", 1), ("a", 0), ("a1", 0)]
    calls = [task("root", name, name) for name in ("b", "a", "a1")]
    calls += [repetition(name, index, f"{name}-{index}") for name, index in places]
    yield built("task-first", 6, "sorting by repetition first", calls, [f"{name}-{index}" for name, index in places])
    calls = [task("b", "b", "second"), task("a", "a", "first")]
    roots = [root("a", 9, "wide"), root("b", 1)]
    yield built("whole-lines", 6, "sorting the finished lines", calls, ["second", "first"], roots)


def refusals() -> Iterator[Case]:
    yield built("root", 7, "a line for the empty task", BOTH, ["root"])
    yield built("root-among-others", 7, "skipping a generator without a task", BOTH, ["run", "root"])
    yield built("repetition-without-task", 7, "checking for a root only", [repetition("root", 0, "run")], ["run"])
    yield built("disabled-root", 7, "no checks when disabled", [], ["root"], [root(global_seed=None)])
    yield built("no-log", 7, "a manifest that lacks its seeds", BOTH, ["run"], [root(record=False)])
    silent = [root(global_seed=None, record=False)]
    yield built("no-log-and-disabled", 7, "no checks when disabled", BOTH, ["run"], silent)
    pairs = {
        "global-seeds": (root(), root("other", 43)),
        "signs": (root(), root("other", -42)),
        "global-seeds-of-one-float": (root(global_seed=2**53), root("other", 2**53 + 1)),
        "global-seeds-of-one-word": (root(), root("other", 2**64 + 42)),
        "zero-and-disabled": (root(global_seed=0), root("other", None)),
        "disabled-and-zero": (root(global_seed=None), root("other", 0)),
        "schemes": (root(), root("other", scheme="wide")),
        "equal-long-seeds": (root(global_seed=2**70), root("other", 2**70)),
    }
    for name, roots in pairs.items():
        for where, second, hunts in (
            ("one-task", "t", "comparing records only, or global seeds inexactly"),
            ("two-tasks", "u", "one scheme and global seed for the whole manifest"),
        ):
            calls = [*START, task("other", second, "again"), repetition("again", 1, "rerun"), derive("rerun")]
            yield built(f"{name}-in-{where}", 7, hunts, calls, ["run", "rerun"], roots)


def files() -> Files:
    return {f"manifest/{make.__name__}": list(make()) for make in (spellings, lines, orders, refusals)}
