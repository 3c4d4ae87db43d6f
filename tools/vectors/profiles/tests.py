"""The `tests` profile: names from pathlib and a small reference, seeds from MASEval, streams from NumPy."""

import hashlib
from collections.abc import Iterator
from pathlib import PurePosixPath, PureWindowsPath

import numpy
from cases import Case, Files, float_bits, installed
from maseval.core.seeding import DefaultSeedGenerator
from reference_schemes import SOURCE

PEERS = f"{installed('maseval')} and {installed('numpy')}, with tasks from the {SOURCE}"
MALFORMED: dict[str, object] = {"error": "invalid-text"}

Layouts = dict[str, tuple[str, str, list[str]]]
"""Name: the mistake hunted, the test file, and the folders that hold a manifest."""

POSIX: Layouts = {
    "plain": ("an absolute path", "/home/a/app/test/x.test.js", ["/home/a/app"]),
    "other-checkout": ("keeping the root's name", "/ci/build-7/test/x.test.js", ["/ci/build-7"]),
    "nearest": ("the outermost manifest", "/r/packages/p/test/x.test.js", ["/r", "/r/packages/p"]),
    "beside-manifest": ("starting the search one folder up", "/r/p/x.test.js", ["/r/p", "/r"]),
    "similar-sibling": ("comparing paths as text", "/r/app2/x.test.js", ["/r/app", "/r"]),
    "top-folder": ("never looking in /", "/test/x.test.js", ["/"]),
    "no-manifest": ("the working folder as root", "/tmp/scratch/x.test.js", []),
    "backslash": ("replacing backslashes everywhere", "/r/a\\b.test.js", ["/r"]),
    "unicode": ("normalising or URL-encoding", "/r/Cafe\u0301 100%/x.test.js", ["/r"]),
}
WINDOWS: Layouts = {
    "plain": ("keeping backslashes", r"C:\app\test\unit\x.test.js", [r"C:\app"]),
    "forward-slashes": ("splitting at backslashes only", "C:/app/test/x.test.js", [r"C:\app"]),
    "mixed-slashes": ("replacing one separator only", r"C:\app/test\a/b\x.test.js", [r"C:\app"]),
    "case-kept": ("folding case", r"C:\App\Test\X.test.js", [r"C:\App"]),
    "drive-root": ("cutting one character too many", r"D:\test\x.test.js", ["D:\\"]),
    "network-share": ("losing the share", r"\\host\share\app\test\x.test.js", [r"\\host\share\app"]),
    "no-manifest": ("searching past the drive", r"C:\scratch\x.test.js", []),
}
POSIX_CASE: dict[str, tuple[str, str, list[str]]] = {
    "root-in-other-case": ("comparing without case everywhere", "/r/App/test/x.test.js", ["/r/app", "/r"]),
}
WINDOWS_CASE: dict[str, tuple[str, str, list[str]]] = {
    "root-in-other-case": ("comparing roots with case", r"C:\r\App\Test\X.test.js", [r"C:\R\aPP", r"C:\r"]),
    "drive-in-other-case": ("comparing drive letters with case", r"c:\app\test\x.test.js", [r"C:\app"]),
    "other-drive": ("leaving out the drive", r"D:\app\test\x.test.js", [r"C:\app"]),
}


def project_files(posix: Layouts, windows: Layouts) -> Iterator[Case]:
    for platform, flavour, table in (("posix", PurePosixPath, posix), ("windows", PureWindowsPath, windows)):
        for name, (hunts, text, roots) in table.items():
            path = flavour(text)
            root = next((folder for folder in path.parents if folder in map(flavour, roots)), path.parent)
            given: dict[str, object] = {"platform": platform, "path": text, "roots": roots}
            expected: dict[str, object] = {"value": path.relative_to(root).as_posix()}
            yield Case(f"{platform}-{name}", "tests-1", hunts, "Python's pathlib", "project_file", given, expected)


def paths() -> Iterator[Case]:
    yield from project_files(POSIX, WINDOWS)
    yield from project_files(POSIX_CASE, WINDOWS_CASE)


def netstrings(*parts: str) -> str:
    return "".join(f"{len(part.encode())}:{part}," for part in parts)


def task_id(file: str, suites: list[str], title: str) -> str:
    return netstrings(file, *filter(None, suites), title)


FILE = "x.test.js"
NAMES: dict[str, tuple[str, str, list[str], str]] = {
    "no-suite": ("a field for the missing suite", FILE, [], "refunds"),
    "other-file": ("leaving out the file", "test/y.test.js", [], "refunds"),
    "space-in-title": ("joining with spaces", FILE, ["a"], "b c"),
    "space-in-suite": ("joining with spaces", FILE, ["a b"], "c"),
    "nested": ("listing the innermost suite first", FILE, ["a", "b"], "c"),
    "arrow-in-suite": ("splitting the runner's full name", FILE, ["a > b"], "c"),
    "netstring-in-title": ("escaping", FILE, [], "1:a,3:b c,"),
    "empty-suite": ("keeping an empty suite", FILE, ["", "a", ""], "b"),
    "empty-title": ("dropping an empty title", FILE, ["a"], ""),
    "white-space": ("trimming", FILE, [" "], " a\n"),
    "unicode": ("counting characters, or normalising", "\u00e9.test.js", ["e\u0301"], "\U0001f331"),
    "pytest": ("splitting the node id at ::", "tests/test_a.py", ["TestRefund"], "test_x[a::b-1]"),
}


def names() -> Iterator[Case]:
    for name, (hunts, file, suites, title) in NAMES.items():
        given: dict[str, object] = {"file": file, "suites": suites, "title": title}
        yield Case(name, "tests-2", hunts, SOURCE, "task_id", given, {"value": task_id(file, suites, title)})
    given = {"file": FILE, "suites": [], "title": "cut \ud83c"}
    yield Case("lone-surrogate", "tests-2", "U+FFFD", "the spec", "task_id", given, MALFORMED, "lone-surrogate")


def recorded(env: dict[str, str], task: str, repetition: int) -> dict[str, object]:
    seeds = DefaultSeedGenerator(int(env.get("SEEDPATH_SEED") or 0)).for_task(task).for_repetition(repetition)
    values = {
        "seed": str(seeds.derive_seed("seed")),
        "named": str(seeds.derive_seed("agent")),
        "constant": str(seeds.derive_seed("agent", per_repetition=False)),
        "rng": float_bits(numpy.random.default_rng(seeds.derive_seed("rng")).random()),
    }
    return {"value": values}


TEST: dict[str, object] = {"file": FILE, "suites": ["a"], "title": "b c"}
TASK = task_id(FILE, ["a"], "b c")
SEEDED = {"SEEDPATH_SEED": "42"}
REPLAY = SEEDED | {"SEEDPATH_REPETITION": "2"}

# Name: rule number, the mistake hunted, the environment, and the runner's repeat.
RUNS: dict[str, tuple[int, str, dict[str, str], int]] = {
    "plain": (3, "seeding rng with seed", SEEDED, 0),
    "second-repeat": (4, "one seed for all repeats", SEEDED, 1),
    "tenth-repeat": (4, "counting from 1", SEEDED, 9),
    "seed-unset": (7, "no seed, or a random one", {}, 0),
    "seed-empty": (7, "refusing an empty variable", {"SEEDPATH_SEED": ""}, 0),
    "seed-zero": (7, "taking 0 as unseeded", {"SEEDPATH_SEED": "0"}, 0),
    "seed-negative": (7, "an unsigned reader", {"SEEDPATH_SEED": "-7"}, 0),
    "seed-unsafe": (7, "reading through a float", {"SEEDPATH_SEED": "9007199254740993"}, 0),
    "replay": (8, "ignoring the variable", REPLAY, 0),
    "replay-in-repeat": (8, "adding the runner's count", REPLAY, 1),
    "replay-zero": (8, "taking 0 as unset", {"SEEDPATH_REPETITION": "0"}, 3),
    "replay-empty": (8, "taking the empty text as 0", {"SEEDPATH_REPETITION": ""}, 3),
    "replay-largest": (8, "a 32-bit repetition", {"SEEDPATH_REPETITION": str(2**53 - 1)}, 0),
}
CASE_IDS: dict[str, tuple[str, dict[str, str], int, str]] = {
    "plain": ("mixing the test's name into the task", SEEDED, 0, "t"),
    "repeat": ("one seed for all repeats", SEEDED, 3, "t"),
    "replay": ("replaying only the title's seeds", REPLAY, 0, "t"),
    "empty": ("taking the empty id as none", SEEDED, 0, ""),
}


def values() -> Iterator[Case]:
    for name, (rule, hunts, env, repeat) in RUNS.items():
        expected = recorded(env, TASK, int(env.get("SEEDPATH_REPETITION") or repeat))
        given: dict[str, object] = {"env": env, "repeat": str(repeat), **TEST}
        yield Case(name, f"tests-{rule}", hunts, PEERS, "test_values", given, expected, explain={"task": TASK})
    for name, (hunts, env, repeat, case_id) in CASE_IDS.items():
        expected = recorded(env, case_id, int(env.get("SEEDPATH_REPETITION") or repeat))
        given = {"env": env, "repeat": str(repeat), "id": case_id}
        yield Case(f"case-{name}", "tests-5", hunts, PEERS, "case_values", given, expected)
    for name, hunts, env in (("plain", "the bare file as task", SEEDED), ("replay", "following the replay", REPLAY)):
        expected = recorded(env, netstrings(FILE), 0)
        yield Case(f"file-{name}", "tests-6", hunts, PEERS, "file_values", {"env": env, "file": FILE}, expected)


NOT_INTEGERS = {"word": "abc", "exponent": "1e3", "point": "42.0", "space": " 1", "leading-zero": "01"}


def refusals() -> Iterator[Case]:
    variables = (
        ("seed", 7, "invalid-global-seed", {"upper-case": "RANDOM"}),
        ("repetition", 8, "invalid-repetition", {"negative": "-1", "unsafe": str(2**53), "random": "random"}),
    )
    for variable, rule, code, more in variables:
        for name, text in (NOT_INTEGERS | more).items():
            given: dict[str, object] = {"env": {f"SEEDPATH_{variable.upper()}": text}, "repeat": "0", **TEST}
            hunts = "a lenient reader, or falling back to 0"
            yield Case(f"{variable}-{name}", f"tests-{rule}", hunts, "the spec", "test_values", given, {"error": code})


NODE_IDS = {
    "plain": ("little-endian bytes", "tests/test_a.py::test_x"),
    "top-bit": ("masking, or a signed result", "abc"),
    "empty": ("refusing the empty id", ""),
    "unicode": ("another encoding", "tests/test_\u00e9.py::test_x[\U0001f331]"),
}


def node_ids() -> Iterator[Case]:
    for name, (hunts, node_id) in NODE_IDS.items():
        seed = int(hashlib.sha256(node_id.encode()).hexdigest()[:8], 16)
        yield Case(name, "tests-9", hunts, "Python's hashlib", "node_id_seed", {"id": node_id}, {"value": str(seed)})
    given: dict[str, object] = {"id": "\ud800"}
    yield Case("lone-surrogate", "tests-9", "U+FFFD", "the spec", "node_id_seed", given, MALFORMED, "lone-surrogate")
    given, hunts = {"id": True}, "hashing the value's text, or another code"
    refusal: dict[str, object] = {"error": "invalid-task-id"}
    yield Case("not-text", "tests-9", hunts, "the spec", "node_id_seed", given, refusal, "wrong-type")


def files() -> Files:
    groups = {"paths": paths, "names": names, "values": values, "refusals": refusals, "node-ids": node_ids}
    return {f"tests/{name}": list(cases()) for name, cases in groups.items()}
