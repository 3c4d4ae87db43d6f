"""Reads the lines of a call log, by spec/rules/calls.md."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, NoReturn

from .._checks import MAX_SAFE_INTEGER
from .._errors import SeedingError
from ..llm._providers import Provider, fit_seed
from .limits import MAX_CALLS, bad_input, check_length, check_name
from .lines import SPACE, Line
from .rows import RecordedSeed, Row
from .values import (
    FLAG,
    INDEX,
    INTEGER,
    NULL,
    OBJECT,
    SCHEME,
    TEXT,
    Kind,
    NotJson,
    Record,
    at_line,
    check_format,
    check_members,
    index_or_none,
    is_integer,
    is_record,
    is_safe_integer,
    matching,
    one_of,
    parse,
    text_or_none,
    wrong_kind,
)
from .wording import Place, quoted

_CUT_OFF_MARK = "[cut off]"
_LINE_START = '{"format":1,"kind":"call"'
_IS_OF_KIND_CALL = re.compile(f'[{SPACE}]*{{[^{{]*"kind"[{SPACE}]*:[{SPACE}]*"call"')

_DIGITS = matching("-?(0|[1-9][0-9]*)", "a string of its digits")
_LONG_INTEGER = INTEGER.otherwise(_DIGITS).otherwise(NULL)
_DIGEST = matching("[0-9a-f]{32}", "32 hex digits")
_CALL = {
    "scheme": SCHEME,
    "global_seed": Kind(is_safe_integer, "an integer within 2^53 - 1").otherwise(_DIGITS).otherwise(NULL),
    "task_id": TEXT.otherwise(NULL),
    "by_content": FLAG,
    "rep_index": INDEX.otherwise(NULL),
    "constant": FLAG,
    "path": TEXT,
    "turn": INDEX,
    "sample": INDEX,
    "seed": INDEX.otherwise(NULL),
    "sent_seed": _LONG_INTEGER,
    "status": one_of("sent", "kept", "unseeded", "omitted", "unsent"),
    "provider": TEXT,
    "model": TEXT.otherwise(NULL),
    "fingerprint": TEXT.otherwise(NULL),
    "ok": FLAG,
    "replayed": FLAG,
    "recording": _DIGEST.otherwise(NULL),
    "request_digest": _DIGEST,
    "reply_digest": _DIGEST.otherwise(NULL),
}
_RANGE = {
    "min": _LONG_INTEGER,
    "max": _LONG_INTEGER,
    "reserved": Kind(lambda value: isinstance(value, list) and all(map(is_integer, value)), "a list of integers"),
}


class Call(NamedTuple):
    line: int
    scheme: str
    global_seed: str | None
    task_id: str | None
    rep_index: int | None
    constant: bool
    path: str
    seed: int | None
    # The seed in the endpoint's range, which is what should have been sent.
    fitted: int | None
    # The seed that was sent, as text. `sent_seed` is the same as a number, if it is small enough to be a derived seed.
    sent_text: str | None
    sent_seed: int | None
    status: str
    provider: str
    ok: bool
    replayed: bool
    recording: str | None
    request_digest: str
    reply_digest: str | None

    def place(self) -> Place:
        return Place(self.task_id or "", None if self.constant else self.rep_index, self.path)

    def row(self) -> Row:
        seeds = [] if self.seed is None else [RecordedSeed(self.path, self.seed, self.constant)]
        return Row(self.line, self.scheme, self.global_seed, self.task_id or "", self.rep_index, seeds)


def starts_like_call(text: str) -> bool:
    """Whether a file's first line is a call, or what a writer left of one."""
    return bool(_IS_OF_KIND_CALL.match(text)) or _is_marked(text) or _LINE_START.startswith(text)


def _is_marked(text: str) -> bool:
    return text.rstrip(SPACE).endswith(_CUT_OFF_MARK)


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"JSON has no {name}")


_VALUES = json.JSONDecoder(parse_int=float, parse_constant=_refuse_constant)


def _bound(value: object) -> int | None:
    """Clamps a bound to just outside 0 to 2^53 - 1. Fitting uses only that range, so the result does not change."""
    return int(min(max(float(value), -1), MAX_SAFE_INTEGER + 1)) if isinstance(value, float | str) else None


def _fit(seed: int | None, limits: object) -> int | None:
    if not is_record(limits):
        raise wrong_kind("the call's range", limits, OBJECT)
    check_members(limits, _RANGE, "range")
    if unknown := limits.keys() - _RANGE.keys():
        raise bad_input(f"the range has the unknown member {quoted(min(unknown))}.")
    listed = limits["reserved"]
    reserved = [int(value) for value in listed if is_safe_integer(value)] if isinstance(listed, list) else []
    low, high = _bound(limits["min"]), _bound(limits["max"])
    try:
        endpoint = Provider(id="logged", wire_field=None, min=low, max=high, reserved=reserved)
    except SeedingError:
        # A range without a usable value cannot have changed the seed.
        return seed
    return None if seed is None else fit_seed(seed, endpoint)


def _check_agrees_with_itself(call: Record) -> None:
    steps = "".join(f"/{step}/{index_or_none(call[step])}" for step in ("turn", "sample") if call[step])
    if not str(call["path"]).endswith(steps):
        raise bad_input("the call's path does not end in its turn and its sample.")
    if call["seed"] is not None and call["scheme"] != "custom" and not call["constant"] and call["rep_index"] is None:
        raise bad_input("the call's seed is not constant, but it has no repetition.")


def _from_record(number: int, call: Record) -> Call:
    check_format(call, "call log")
    check_members(call, _CALL, "call")
    _check_agrees_with_itself(call)
    global_seed, task_id = text_or_none(call["global_seed"]), text_or_none(call["task_id"])
    seed, sent = index_or_none(call["seed"]), call["sent_seed"]
    return Call(
        line=number,
        scheme=str(call["scheme"]),
        global_seed=global_seed and check_length(global_seed, "global seed"),
        task_id=task_id and check_name(task_id),
        rep_index=index_or_none(call["rep_index"]),
        constant=bool(call["constant"]),
        path=check_name(str(call["path"])),
        seed=seed,
        fitted=_fit(seed, call["range"]) if "range" in call else seed,
        sent_text=text_or_none(sent),
        sent_seed=int(sent) if is_safe_integer(sent) else None,
        status=str(call["status"]),
        provider=str(call["provider"]),
        ok=bool(call["ok"]),
        replayed=bool(call["replayed"]),
        recording=text_or_none(call["recording"]),
        request_digest=str(call["request_digest"]),
        reply_digest=text_or_none(call["reply_digest"]),
    )


def _read_call(line: Line) -> Call | None:
    """Gives None for a line that its writer did not finish."""
    if _is_marked(line.text):
        return None
    try:
        value = parse(line.text, _VALUES)
        if not is_record(value) or value.get("kind") != "call":
            raise bad_input("this is not a line of a call log.")
        return _from_record(line.number, value)
    except SeedingError as error:
        if isinstance(error, NotJson) and not line.is_finished:
            return None
        raise at_line(line.number, error) from None


def read_calls(lines: Iterable[Line], warn: Callable[[str], None]) -> Iterator[Call]:
    """Reads the calls. After the whole file has been read, `warn` is called if any lines were cut off."""
    cut_off = []
    for count, line in enumerate(lines, 1):
        if count > MAX_CALLS:
            raise bad_input(f"it has more calls than the limit of {MAX_CALLS}.")
        call = _read_call(line)
        if call:
            yield call
        elif line.text.strip(SPACE) != _CUT_OFF_MARK:
            cut_off.append(line.number)
    if cut_off:
        which = (
            f"line {cut_off[0]} was" if len(cut_off) == 1 else f"{len(cut_off)} lines, first line {cut_off[0]}, were"
        )
        warn(f"{which} cut off while being written, and so skipped. Was the run killed?")
