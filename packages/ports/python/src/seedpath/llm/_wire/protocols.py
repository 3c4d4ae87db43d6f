"""The records of spec/protocols.json, whose members the rules of `recordings` and `calls` explain."""

import json
from collections.abc import Iterable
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
def _credentials_by_member() -> dict[str, set[str]]:
    by_member: dict[str, set[str]] = {}
    for protocol in protocols_by_id().values():
        for field in protocol["credentials"]:
            by_member.setdefault(field.partition(".")[0], set()).add(field)
    return by_member


def credential_fields(members: Iterable[str]) -> list[str]:
    """The credential fields under these members of a body.

    Those of all protocols are included, because gateways pass on other vendors' fields.
    """
    by_member = _credentials_by_member()
    return sorted(field for member in members for field in by_member.get(member, ()))
