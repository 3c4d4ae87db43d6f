"""Reads a line of a manifest or of a MASEval results file, by spec/rules/manifest.md."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from .._checks import parse_seed
from .._errors import SeedingError
from .limits import bad_input, check_length, check_name
from .lines import Line
from .values import (
    INDEX,
    INTEGER,
    NULL,
    OBJECT,
    SCHEME,
    TEXT,
    Kind,
    Record,
    at_line,
    check_format,
    check_members,
    index_or_none,
    is_index,
    is_record,
    is_safe_integer,
    matching,
    parse,
    wrong_kind,
)
from .wording import quoted


@dataclass(slots=True)
class RecordedSeed:
    path: str
    seed: int
    # MASEval's results do not say whether a seed is constant.
    constant: bool | None


@dataclass(slots=True)
class Row:
    line: int
    scheme: str
    # The global seed exactly as it is written, because that text is what was hashed (MASEval also accepts `42.0`).
    global_seed: str | None
    task_id: str
    rep_index: int | None
    seeds: list[RecordedSeed]
    # This is False for a task whose set-up failed, because its row does not even say whether seeding was disabled.
    states_global_seed: bool = True
    # The name of the generator's class, which only results have.
    generator: str = "DefaultSeedGenerator"


_REPETITION = INDEX.otherwise(NULL)
_TASK_ID = TEXT.otherwise(INTEGER).otherwise(NULL)
_MANIFEST_ROW = {
    "scheme": SCHEME,
    "global_seed": INTEGER.otherwise(matching("-?[1-9][0-9]*", "a string of its digits")).otherwise(NULL),
    "task_id": TEXT,
    "rep_index": _REPETITION,
    "seeds": OBJECT,
    "constant_seeds": OBJECT,
}
# A custom generator may record no more than its seeds.
_GENERATOR_RECORD = {
    "type": TEXT,
    "scheme": SCHEME,
    "global_seed": Kind(lambda value: isinstance(value, float), "a number").otherwise(TEXT).otherwise(NULL),
    "task_id": _TASK_ID,
    "rep_index": _REPETITION,
}
_RESULT = {"task_id": _TASK_ID, "repeat_idx": _REPETITION}
_RECORD_IN_RESULT = ("config", "seeding", "seed_generator")
_HAS_FLOAT = re.compile(r'"(?:global_seed|task_id)"\s*:\s*-?[0-9]+[.eE]')
_ABSENT = object()

# Python's json module writes NaN and Infinity, which turn up in scores. They count as null.
_VALUES = json.JSONDecoder(parse_int=float, parse_constant=lambda name: None)
_SPELLINGS = json.JSONDecoder(parse_int=str, parse_float=str)


def _find(value: object, location: Sequence[str]) -> object:
    return reduce(lambda parent, key: parent.get(key, _ABSENT) if is_record(parent) else _ABSENT, location, value)


def _spelling(text: str, location: Sequence[str], value: object) -> str:
    """Parsing rounds large integers and forgets a `.0`, so those are looked up again in the text."""
    if isinstance(value, str):
        return value
    if is_safe_integer(value) and not _HAS_FLOAT.search(text):
        return str(int(value))
    return str(_find(parse(text, _SPELLINGS), location))


def _global_seed(text: str, location: Sequence[str], value: object) -> str | None:
    if value is None:
        return None
    if isinstance(value, str):
        return str(parse_seed(value))
    return check_length(_spelling(text, (*location, "global_seed"), value), "global seed")


def _seeds(record: Record, key: str, constant: bool | None) -> list[RecordedSeed]:
    by_path, seeds = record.get(key), []
    if not is_record(by_path):
        raise wrong_kind(key, by_path, OBJECT) if key in record else bad_input(f"the seed_generator has no {key}.")
    for path, seed in by_path.items():
        if not is_index(seed):
            raise wrong_kind(f"the seed of {quoted(path)}", seed, INDEX)
        seeds.append(RecordedSeed(check_name(path), int(seed), constant))
    return seeds


def _from_manifest(line: Line, row: Record) -> Row:
    check_format(row, "manifest")
    check_members(row, _MANIFEST_ROW, "row")
    return Row(
        line.number,
        str(row["scheme"]),
        _global_seed(line.text, (), row["global_seed"]),
        check_name(str(row["task_id"])),
        index_or_none(row["rep_index"]),
        _seeds(row, "seeds", False) + _seeds(row, "constant_seeds", True),
    )


def _from_result(line: Line, result: Record) -> Row:
    """Uses the result's own task and repetition, not its generator's, so that seeds copied from another row fail."""
    location = () if "seeds" in result else _RECORD_IN_RESULT
    found = _find(result, location)
    if found is _ABSENT and not result.keys() >= _RESULT.keys():
        raise bad_input("this is neither a manifest row nor a MASEval result: it has no seeds or repeat_idx.")
    record: object = {"seeds": {}} if found is _ABSENT or found is None else found
    if not is_record(record):
        raise wrong_kind("the seed_generator", record, OBJECT)
    check_members(record, _GENERATOR_RECORD, "seed_generator", required=False)
    check_members(result, _RESULT, "row", required=False)
    owner, owner_location = (record, location) if result.get("task_id") is None else (result, ())
    task_id, repetition = owner.get("task_id"), result.get("repeat_idx")
    return Row(
        line.number,
        str(record.get("scheme", "classic" if "global_seed" in record else "custom")),
        _global_seed(line.text, location, record.get("global_seed")),
        "" if task_id is None else check_name(_spelling(line.text, (*owner_location, "task_id"), task_id)),
        index_or_none(record.get("rep_index") if repetition is None else repetition),
        _seeds(record, "seeds", None),
        states_global_seed="global_seed" in record,
        generator=str(record.get("type", "DefaultSeedGenerator")),
    )


def read_row(line: Line) -> Row:
    try:
        value = parse(line.text, _VALUES)
        if not is_record(value):
            raise bad_input("this is not a JSON object. The file must be JSON Lines.")
        if value.get("kind") == "call":
            raise bad_input("this is a line of a call log, in a file of another kind.")
        is_manifest = "format" in value or "constant_seeds" in value
        return _from_manifest(line, value) if is_manifest else _from_result(line, value)
    except SeedingError as error:
        raise at_line(line.number, error) from None
