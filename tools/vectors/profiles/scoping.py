"""The `scoping` profile: call sequences played on MASEval's generator, and the strict seed reader."""

from collections.abc import Iterator

import reference_schemes as reference
from cases import Case, Files, installed
from maseval.core.seeding import DefaultSeedGenerator, SeedingError

Call = dict[str, object]


class WideOnMaseval(DefaultSeedGenerator):  # type: ignore[misc]
    def _compute_seed(self, full_path: str, components: list[object]) -> int:
        repetition = int(str(components[2])) if len(components) == 4 else None
        return reference.seed("wide", int(str(components[0])), str(components[1]), repetition, full_path)


def task(on: str, task_id: str, new: str) -> Call:
    return {"on": on, "call": "for_task", "task": task_id, "as": new}


def repetition(on: str, index: int, new: str) -> Call:
    return {"on": on, "call": "for_repetition", "repetition": str(index), "as": new}


def child(on: str, name: str, new: str) -> Call:
    return {"on": on, "call": "child", "name": name, "as": new}


def derive(on: str, name: str = "agent", per_repetition: bool = True) -> Call:
    return {"on": on, "call": "derive_seed", "name": name, "per_repetition": per_repetition}


def constant(on: str, name: str = "agent") -> Call:
    return derive(on, name, per_repetition=False)


def log(on: str) -> Call:
    return {"on": on, "call": "seed_log"}


def play(generators: dict[object, DefaultSeedGenerator], call: Call) -> object:
    generator = generators[call["on"]]
    match call["call"]:
        case "for_task":
            generators[call["as"]] = generator.for_task(call["task"])
        case "for_repetition":
            generators[call["as"]] = generator.for_repetition(int(str(call["repetition"])))
        case "child":
            generators[call["as"]] = generator.child(call["name"])
        case "seed_log":
            return {path: str(seed) for path, seed in generator.seed_log.items()}
        case "derive_seed":
            try:
                seed = generator.derive_seed(call["name"], per_repetition=call["per_repetition"])
            except SeedingError as error:
                # MASEval has no codes, but its message names the call that is missing.
                return {"error": "missing-repetition" if "for_repetition" in str(error) else "missing-task"}
            return None if seed is None else str(seed)
    return None


START = [task("root", "t", "task"), repetition("task", 0, "run")]
SECOND = repetition("task", 1, "second")
TOOLS = child("run", "tools", "tools")

# Name: rule number, the mistake hunted, and the calls that follow START.
SEQUENCES: dict[str, tuple[int, str, list[Call]]] = {
    "both-kinds": (1, "ignoring per_repetition", [derive("run"), constant("run")]),
    "constant-everywhere": (1, "a repetition in a constant seed", [SECOND, *map(constant, ("task", "run", "second"))]),
    "child-equals-flat": (2, "hashing the prefix apart", [TOOLS, derive("tools", "a"), derive("run", "tools/a")]),
    "nested-children": (2, "keeping only the last prefix", [TOOLS, child("tools", "b", "b"), derive("b"), log("b")]),
    "empty-child": (2, "a slash after an empty prefix", [child("run", "", "c"), derive("c"), log("c")]),
    "empty-grandchild": (2, "skipping an empty name", [TOOLS, child("tools", "", "c"), derive("c"), log("c")]),
    "empty-name": (2, "trimming a trailing slash", [TOOLS, derive("tools", ""), derive("run", ""), log("run")]),
    "slashes-kept": (2, "joining as file paths", [child("run", "/a/", "c"), derive("c", "/b"), log("c")]),
    "task-clears-repetition": (3, "keeping the repetition", [task("run", "u", "u"), derive("u"), constant("u")]),
    "task-clears-prefix": (3, "keeping the prefix", [TOOLS, task("tools", "u", "u"), constant("u"), log("u")]),
    "fresh-log": (
        3,
        "one log for all",
        [derive("run"), task("run", "u", "u"), constant("u", "b"), log("u"), log("run")],
    ),
    "same-task-again": (3, "caching logs by task", [derive("run"), task("root", "t", "t"), log("t"), log("root")]),
    "repetition-keeps-prefix": (4, "clearing the prefix", [TOOLS, repetition("tools", 1, "r"), derive("r"), log("r")]),
    "repetition-replaced": (4, "adding up repetitions", [SECOND, repetition("second", 2, "r"), derive("r")]),
    "shared-log": (5, "copying the log", [TOOLS, derive("tools"), derive("run"), log("task"), log("tools")]),
    "latest-wins": (5, "keeping the first seed", [SECOND, derive("run"), derive("second"), log("run")]),
    "latest-wins-again": (5, "skipping a repeat", [SECOND, *map(derive, ("run", "second", "run")), log("run")]),
    "constant-overwrites": (5, "logging the kinds apart", [derive("run"), constant("run"), log("run")]),
    "proto-in-log": (5, "a plain object as log", [derive("run", "__proto__"), derive("run", "toString"), log("run")]),
    "forms-in-log": (5, "normalising keys", [derive("run", "\u00e9"), derive("run", "e\u0301"), log("run")]),
    "parent-unchanged": (6, "scoping in place", [TOOLS, SECOND, task("run", "u", "u"), derive("run"), derive("task")]),
    "order-is-free": (6, "a counter", [derive("run", name) for name in ("a", "b", "a", "c", "b")]),
    "no-task": (7, "a default task", [derive("root"), constant("root"), log("root")]),
    "repetition-without-task": (7, "a default task", [repetition("root", 0, "r"), derive("r"), log("r")]),
    "no-repetition": (7, "0 as default repetition", [derive("task"), log("task"), constant("task")]),
    "empty-task": (7, "taking the empty task as none", [task("root", "", "e"), constant("e")]),
}

DISABLING: dict[str, tuple[int | None, str, list[Call]]] = {
    "disabled": (None, "a default seed", [TOOLS, derive("run"), constant("tools"), log("run")]),
    "disabled-before-checks": (None, "checking the context first", [derive("root"), derive("task"), log("root")]),
    "zero-is-enabled": (0, "taking 0 as unseeded", [TOOLS, derive("tools"), derive("root"), log("run")]),
}


def sequence(scheme: str, name: str, rule: int, hunts: str, global_seed: int | None, calls: list[Call]) -> Case:
    wide = scheme == "wide"
    generators = {"root": (WideOnMaseval if wide else DefaultSeedGenerator)(global_seed)}
    results = [play(generators, call) for call in START + calls]  # type: ignore[arg-type]
    source = installed("maseval") + (f", hashing with the {reference.SOURCE}" if wide else "")
    encoded: dict[str, object] = {
        "scheme": scheme,
        "global_seed": None if global_seed is None else str(global_seed),
        "calls": START + calls,
    }
    return Case(name, f"scoping-{rule}", hunts, source, "run", encoded, {"value": results})


def sequences(scheme: str) -> Iterator[Case]:
    for name, (rule, hunts, calls) in SEQUENCES.items():
        yield sequence(scheme, name, rule, hunts, 42, calls)
    for name, (global_seed, hunts, calls) in DISABLING.items():
        yield sequence(scheme, name, 8, hunts, global_seed, calls)


SEEDS = {"zero": "0", "plain": "42", "negative": "-7", "unsafe": "9007199254740993", "longest": "-" + "9" * 4300}
NOT_SEEDS = {
    "empty": "",
    "word": "abc",
    "minus": "-",
    "plus": "+1",
    "minus-zero": "-0",
    "leading-zero": "007",
    "exponent": "1e3",
    "point": "42.0",
    "hex": "0x10",
    "underscore": "1_000",
    "suffix": "42n",
    "space-before": " 42",
    "line-end": "42\n",
    "arabic-digits": "4\u0662",
    "too-long": "1" * 4301,
}


def parsing() -> Iterator[Case]:
    for name, text in (SEEDS | NOT_SEEDS).items():
        expected: dict[str, object] = {"value": text} if name in SEEDS else {"error": "invalid-global-seed"}
        hunts = "the language's own lenient or fixed-width number parser"
        yield Case(name, "scoping-9", hunts, "the spec", "parse_seed", {"text": text}, expected)


def files() -> Files:
    by_scheme = {f"scoping/{scheme}": list(sequences(scheme)) for scheme in ("classic", "wide")}
    return by_scheme | {"scoping/parse-seed": list(parsing())}
