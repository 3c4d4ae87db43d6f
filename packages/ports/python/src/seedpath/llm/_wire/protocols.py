"""The records of spec/protocols.json, whose members the rules of `recordings` and `calls` explain."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import TypedDict


class Dialogue(TypedDict):
    instructions: list[str]
    model_labels: list[str]
    tool_labels: list[str]
    reply_spans_items: bool
    ids: list[str]


class LastEvent(TypedDict):
    field: str
    values: list[str]


class ReplyRules(TypedDict):
    parts: str | None
    index: str | None
    count: list[str]
    content: list[str]
    said: list[str]
    finish: list[str]
    pending: list[str | bool]
    finished: list[str | bool] | None
    blocked: list[str]
    last_event: LastEvent | str | None
    errors: list[str]
    model: list[str]


class Protocol(TypedDict):
    id: str
    paths: list[str]
    conversation: list[str]
    dialogue: Dialogue
    credentials: list[str]
    framings: list[str]
    reply: ReplyRules


class GenerationSigns(TypedDict):
    fields: list[str]
    beside_model: list[str]
    other_jobs: list[str]


class ReplyMembers(TypedDict):
    skipped: list[str]
    verbatim: list[str]


class ProtocolTable(TypedDict):
    generation_signs: GenerationSigns
    reply_members: ReplyMembers
    protocols: list[Protocol]


@cache
def protocol_table() -> ProtocolTable:
    table: ProtocolTable = json.loads(files("seedpath.llm").joinpath("protocols.json").read_bytes())
    return table


@cache
def protocols_by_id() -> dict[str, Protocol]:
    return {protocol["id"]: protocol for protocol in protocol_table()["protocols"]}


@cache
def credential_fields() -> Sequence[str]:
    """Those of every protocol, since gateways pass on one vendor's fields in another's protocol."""
    return tuple(dict.fromkeys(field for protocol in protocols_by_id().values() for field in protocol["credentials"]))
