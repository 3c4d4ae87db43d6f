"""The carrier of spec/rules/calls.md, written apart from the packages."""

import itertools
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

import reference_dialogue as dialogue
import reference_recordings as recordings
import reference_requests as requests
import reference_schemes
from reference_recordings import Json
from reference_requests import MAX_SAFE, Refusal

_TABLE = json.loads((Path(__file__).resolve().parents[2] / "spec" / "providers.json").read_text(encoding="utf-8"))
_ROWS = {row["id"]: row for row in _TABLE["providers"]}


@dataclass(frozen=True)
class Call:
    path: str
    headers: dict[str, str]
    body: str
    during: list["Call"]
    status: int | None
    reply: str


@dataclass(frozen=True)
class Settings:
    provider: str = "openai-chat"
    scheme: str = "classic"
    global_seed: str | None = "42"
    task: str | None = "t"
    repetition: str | None = "0"
    prefix: str | None = None
    name: str = "agent"
    constant: bool = False
    by_content: bool = False
    replace: bool = False
    ignore_fields: list[str] = field(default_factory=list)
    ignore_texts: list[str] = field(default_factory=list)


def _read_headers(headers: dict[str, str]) -> dict[str, str]:
    ours = {name.lower()[9:]: value for name, value in headers.items() if name.lower().startswith("seedpath-")}
    for name, value in ours.items():
        form = "0|[1-9][0-9]*" if name == "repetition" else "([ -$&-~]|%[0-9A-Fa-f]{2})+"
        if name not in ("task", "name", "repetition") or not re.fullmatch(form, value):
            raise Refusal("invalid-header")
        if name == "repetition" and int(value) > MAX_SAFE:
            raise Refusal("invalid-header")
    try:
        return {name: unquote(value, errors="strict") for name, value in ours.items()}
    except UnicodeDecodeError:
        raise Refusal("invalid-header") from None


def _as_json(number: int | None) -> int | str | None:
    return number if number is None or abs(number) <= MAX_SAFE else str(number)


def _first_text(events: list[object], fields: list[str]) -> object:
    values = [value for event in events for value in recordings.values_at(event, fields)]
    return next((value for value in values if isinstance(value, str) and value), None)


class Carrier:
    """Every call must be one of the row's own protocol."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.row = _ROWS[settings.provider]
        self.protocol: str = self.row["protocol"]
        self.global_seed = None if settings.global_seed is None else int(settings.global_seed)
        self.holders: list[tuple[object, int]] = []
        self.lines: list[Json] = []
        self.arrived: list[Json] = []

    def _hashed(self, start: Json, call: Call, body: Json) -> str:
        recordings.remove_fields(body, self.settings.ignore_fields)
        body = recordings.masked_body(body, self.settings.ignore_texts)
        if not start or start["seed"] is not None:
            dialogue.number_ids(self.protocol, body)
        return recordings.key_of(recordings.hashed_text(start, call.path, call.headers, body))

    def _place(self, call: Call) -> tuple[str | None, int | None, str, bool]:
        settings, given = self.settings, _read_headers(call.headers)
        task, repetition = given.get("task"), given.get("repetition", settings.repetition)
        by_content = task is None and settings.by_content
        if by_content:
            body = recordings.parse(call.body)
            recordings.remove_fields(body, settings.ignore_fields)
            task = dialogue.id_of_content(self.protocol, body, settings.ignore_texts)
        if task is None:
            task = settings.task
        elif repetition is None:
            repetition = "0"
        if self.global_seed is not None and task is None:
            raise Refusal("missing-task")
        if self.global_seed is not None and repetition is None and not settings.constant:
            raise Refusal("missing-repetition")
        name = "/".join(filter(None, [settings.prefix, given.get("name", settings.name)]))
        return task, None if repetition is None else int(repetition), name, by_content

    def begin(self, call: Call) -> tuple[Json, Json, tuple[object, int], int | None]:
        """The line so far, the seeded body, what the call holds, and its fitted seed."""
        settings, row, body = self.settings, self.row, json.loads(call.body)
        task, repetition, name, by_content = self._place(call)
        seed_field = requests.seed_field(row, body) if row["wire_field"] else ""
        if settings.replace and self.global_seed is not None:
            recordings.remove(body, seed_field)
        own = recordings.values_at(body, [seed_field])
        unseeded = recordings.parse(call.body)
        turn = dialogue.turn_of(self.protocol, unseeded)
        recordings.remove(unseeded, seed_field)
        digest = self._hashed({}, call, unseeded)
        identity = (task, repetition, name, digest, own)
        sample = next(index for index in itertools.count() if (identity, index) not in self.holders)
        path = requests.request_path(name, turn, sample)
        derived = fitted = None
        if self.global_seed is not None:
            used = None if settings.constant else repetition
            derived = reference_schemes.seed(settings.scheme, self.global_seed, str(task), used, path)
            fitted = requests.fit(derived, *requests.bounds(row), row["reserved"])
        applied = requests.apply_seed(row, body, fitted, "omit")
        carried = recordings.values_at(applied["body"], [seed_field])
        sent = _as_json(int(str(requests.by_value(carried[0])))) if applied["status"] in ("sent", "kept") else None
        line: Json = {
            "format": 1,
            "kind": "call",
            "scheme": settings.scheme,
            "global_seed": _as_json(self.global_seed),
            "task_id": task,
            "by_content": by_content,
            "rep_index": repetition,
            "constant": settings.constant,
            "path": path,
            "turn": turn,
            "sample": sample,
            "seed": derived,
            **({} if fitted == derived else {"range": {key: row[key] for key in ("min", "max", "reserved")}}),
            "sent_seed": sent,
            "status": applied["status"],
            "provider": settings.provider,
            "request_digest": digest,
        }
        passed = sorted(name.lower() for name in call.headers if not name.lower().startswith("seedpath-"))
        spelled = recordings.values_at(json.loads(call.body, parse_int=str, parse_float=str), [seed_field])
        seed_text = None if not carried else spelled[0] if applied["status"] == "kept" else json.dumps(carried[0])
        self.arrived.append({"seed": seed_text, "headers": passed})
        return line, applied["body"], (identity, sample), fitted

    def make(self, call: Call) -> None:
        line, body, held, _ = self.begin(call)
        self.holders.append(held)
        for inner in call.during:
            self.make(inner)
        record, path = recordings.PROTOCOLS[self.protocol], urlsplit(call.path).path
        streamed = body.get("stream") is True or "stream" in path.lower()
        digest: str | None = None
        events: list[object] = []
        if call.status is not None and 200 <= call.status <= 299:
            digest = dialogue.reply_digest(self.protocol, body, streamed, call.reply.encode())
            events = recordings.events_of(call.reply.encode(), record["framings"], streamed)[0]
        if digest is None:
            self.holders.remove(held)
        in_path = re.search(r"/models?/([^/]+)[:/][\w-]+$", path)
        model = _first_text(events, record["reply"]["model"]) or _first_text([body], ["model"])
        ending = {
            "model": model or (in_path and in_path[1]),
            "fingerprint": _first_text(events, [self.row["fingerprint_field"] or ""]),
            "ok": digest is not None,
            "replayed": False,
            "recording": None,
            "reply_digest": digest,
        }
        self.lines.append(line | ending)

    def recording_key(self, call: Call) -> str:
        _, body, _, fitted = self.begin(call)
        return self._hashed(
            {"provider": self.settings.provider, "seed": fitted}, call, recordings.parse(json.dumps(body))
        )
