"""Manifests and saved contexts, written from spec/rules/manifest.md. No JSON library writes any of the bytes."""

import json
import re
from dataclasses import dataclass, field, replace
from typing import Any

import reference_schemes

SOURCE = reference_schemes.SOURCE
SAFE = 2**53 - 1
SHORT_ESCAPES = {'"': '\\"', "\\": "\\\\", "\b": "\\b", "\t": "\\t", "\n": "\\n", "\f": "\\f", "\r": "\\r"}

Json = Any
Record = tuple[str, int | None, int]


class RefusalError(Exception):
    """Its argument is the error code."""


@dataclass(frozen=True)
class Generator:
    scheme: str
    global_seed: int | None
    record: bool
    task: str | None = None
    repetition: int | None = None
    prefix: str = ""
    log: list[Record] = field(default_factory=list)

    def full_path(self, name: str) -> str:
        return f"{self.prefix}/{name}" if self.prefix else name


def derive(generator: Generator, name: str, per_repetition: bool) -> object:
    if generator.global_seed is None:
        return None
    if generator.task is None:
        return {"error": "missing-task"}
    if per_repetition and generator.repetition is None:
        return {"error": "missing-repetition"}
    path, repetition = generator.full_path(name), generator.repetition if per_repetition else None
    seed = reference_schemes.seed(generator.scheme, generator.global_seed, generator.task, repetition, path)
    if generator.record:
        generator.log.append((path, repetition, seed))
    return str(seed)


def play(generators: dict[str, Generator], call: Json) -> object:
    on = generators[call["on"]]
    match call["call"]:
        case "for_task":
            generators[call["as"]] = replace(on, task=call["task"], repetition=None, prefix="", log=[])
        case "for_repetition":
            generators[call["as"]] = replace(on, repetition=int(call["repetition"]))
        case "child":
            generators[call["as"]] = replace(on, prefix=on.full_path(call["name"]))
        case "seed_log":
            return {path: str(seed) for path, _, seed in on.log}
        case "derive_seed":
            return derive(on, call["name"], call["per_repetition"])
    return None


def generators_of(given: Json) -> dict[str, Generator]:
    generators = {
        root["as"]: Generator(root["scheme"], root["global_seed"] and int(root["global_seed"]), root["record"])
        for root in given["roots"]
    }
    for call in given["calls"]:
        assert not isinstance(play(generators, call), dict), "These operations promise that no call is refused."
    return generators


def spell(value: object) -> str:
    """Rule manifest-1."""
    match value:
        case None:
            return "null"
        case bool():
            return "true" if value else "false"
        case int():
            return str(value)
        case str():
            return '"' + "".join(SHORT_ESCAPES.get(c, f"\\u{ord(c):04x}" if c < " " else c) for c in value) + '"'
        case dict():
            return "{" + ",".join(f"{spell(key)}:{spell(item)}" for key, item in value.items()) + "}"
    raise TypeError(value)


def head(generator: Generator) -> dict[str, object]:
    """The keys with which a line and a saved context both start."""
    seed = generator.global_seed
    stored = seed if seed is None or abs(seed) <= SAFE else str(seed)
    return {"format": 1, "scheme": generator.scheme, "global_seed": stored, "task_id": generator.task}


def lines_of_task(generators: list[Generator]) -> str:
    if len({(generator.scheme, generator.global_seed) for generator in generators}) > 1:
        raise RefusalError("invalid-manifest")
    records = sorted({record for each in generators for record in each.log}, key=lambda record: record[0].encode())

    def line(index: int | None) -> str:
        seeds = {path: seed for path, repetition, seed in records if repetition == index and index is not None}
        constants = {path: seed for path, repetition, seed in records if repetition is None}
        return spell({**head(generators[0]), "rep_index": index, "seeds": seeds, "constant_seeds": constants}) + "\n"

    met = {generator.repetition for generator in generators} | {repetition for _, repetition, _ in records}
    return "".join(map(line, sorted(index for index in met if index is not None))) or line(None)


def build_manifest(given: Json) -> str:
    made = generators_of(given)
    tasks: dict[bytes, list[Generator]] = {}
    for generator in (made[name] for name in given["generators"]):
        if generator.task is None or not generator.record:
            raise RefusalError("invalid-manifest")
        tasks.setdefault(generator.task.encode(), []).append(generator)
    return "".join(lines_of_task(tasks[task]) for task in sorted(tasks))


def saved(generator: Generator) -> str:
    rest = {"rep_index": generator.repetition, "path_prefix": generator.prefix, "record": generator.record}
    return spell({**head(generator), **rest})


def save_context(given: Json) -> str:
    return saved(generators_of(given)[given["generator"]])


def require(condition: object, code: str) -> None:
    if not condition:
        raise RefusalError(code)


def restored(text: str) -> Generator:
    """Rules manifest-10 to manifest-12."""
    found = json.loads(text)
    require(isinstance(found, dict), "invalid-context")
    require(type(found.get("format")) is int and found["format"] == 1, "unsupported-format")
    keys = ("scheme", "global_seed", "record", "task_id", "rep_index", "path_prefix")
    require(all(key in found for key in keys), "invalid-context")
    scheme, seed, record, task, repetition, prefix = (found[key] for key in keys)
    require(scheme != "custom" and not found.get("own_options"), "invalid-context")
    require(found.get("restorable") is not False, "invalid-context")
    require(scheme in ("classic", "wide"), "invalid-scheme")
    if isinstance(seed, str) and re.fullmatch("0|-?[1-9][0-9]{0,4299}", seed):
        seed = int(seed)
    require(seed is None or type(seed) is int, "invalid-global-seed")
    require(task is None or isinstance(task, str), "invalid-task-id")
    require(repetition is None or (type(repetition) is int and 0 <= repetition <= SAFE), "invalid-repetition")
    require(isinstance(prefix, str), "invalid-path")
    require(isinstance(record, bool), "invalid-options")
    require(not re.search("[\ud800-\udfff]", (task or "") + prefix), "invalid-text")
    return Generator(scheme, seed, record, task, repetition, prefix)


def restore_context(given: Json) -> object:
    generators = {"root": restored(given["text"])}
    return {"saved": saved(generators["root"]), "results": [play(generators, call) for call in given["calls"]]}


def is_index(value: object) -> bool:
    return type(value) is int and 0 <= value <= SAFE


def row_of(line: str) -> object:
    """Rule manifest-14."""
    try:
        found = json.loads(line)
    except ValueError:
        found = None
    require(isinstance(found, dict), "invalid-input")
    require(type(found.get("format")) is int and found["format"] == 1, "unsupported-format")
    keys = ("scheme", "global_seed", "task_id", "rep_index", "seeds", "constant_seeds")
    require(all(key in found for key in keys), "invalid-input")
    scheme, seed, task, repetition, seeds, constants = (found[key] for key in keys)
    is_seed_text = isinstance(seed, str) and re.fullmatch("-?[1-9][0-9]*", seed)
    require(scheme in ("classic", "wide", "custom"), "invalid-input")
    require(seed is None or type(seed) is int or is_seed_text, "invalid-input")
    require(isinstance(task, str) and (repetition is None or is_index(repetition)), "invalid-input")
    for by_path in (seeds, constants):
        require(isinstance(by_path, dict) and all(map(is_index, by_path.values())), "invalid-input")
    require(not re.search("[\ud800-\udfff]", "".join([task, *seeds, *constants])), "invalid-text")
    return {
        "scheme": scheme,
        "global_seed": None if seed is None else str(seed),
        "task": task,
        "repetition": None if repetition is None else str(repetition),
        "seeds": {path: str(value) for path, value in seeds.items()},
        "constant_seeds": {path: str(value) for path, value in constants.items()},
    }


def read_manifest(given: Json) -> object:
    """Rule manifest-13."""
    lines = re.split("\r?\n", given["text"].removeprefix("\ufeff"))
    return [row_of(line) for line in lines if line.strip(" \t")]


def answer(op: str, given: Json) -> dict[str, object]:
    operations = {each.__name__: each for each in (build_manifest, read_manifest, save_context, restore_context)}
    try:
        return {"value": operations[op](given)}
    except RefusalError as refusal:
        return {"error": refusal.args[0]}
