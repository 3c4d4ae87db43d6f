"""How spec/rules/calls.md reads a conversation and a reply, written apart from the packages."""

import itertools
import json
import re
from collections.abc import Iterator

from reference_recordings import (
    PROTOCOLS,
    TABLE,
    Json,
    Number,
    canonical,
    events_of,
    float_spelling,
    is_successful,
    key_of,
    masked,
    values_at,
)
from reference_select import content_id


def _is_labelled(value: object, listed: list[str]) -> bool:
    if not isinstance(value, dict):
        return False
    own = [label for label in (value.get("role"), value.get("type")) if isinstance(label, str)][:1]
    labels = own or [name for name, member in value.items() if member is not None]
    patterns = [re.escape(entry).replace(r"\*", ".*") for entry in listed]
    return any(re.fullmatch(pattern, label, re.A | re.I | re.S) for pattern in patterns for label in labels)


def _spread(value: object) -> list[object] | None:
    """The items of a list, unless it is a prompt of tokens."""
    return value if isinstance(value, list) and not any(isinstance(item, Number) for item in value) else None


def _items(protocol: str, body: Json) -> list[tuple[object, bool]]:
    """Each item of the conversation, and whether it is the model's."""
    rules = PROTOCOLS[protocol]["dialogue"]
    items: list[object] = []
    for value in values_at(body, PROTOCOLS[protocol]["conversation"]):
        spread = _spread(value)
        items += [value] if spread is None else spread
    return [(x, _is_labelled(x, rules["model_labels"]) and not _is_labelled(x, rules["tool_labels"])) for x in items]


def turn_of(protocol: str, body: Json) -> int:
    flags = [is_models for _, is_models in _items(protocol, body)]
    if PROTOCOLS[protocol]["dialogue"]["reply_spans_items"]:
        flags = [flag for flag, _ in itertools.groupby(flags)]
    return sum(flags)


def id_of_content(protocol: str, body: Json, ignored: list[str]) -> str:
    rules = PROTOCOLS[protocol]["dialogue"]

    def texts(value: object) -> Iterator[str]:
        if value is None or _is_labelled(value, rules["tool_labels"]):
            return
        members = values_at(value, ["text", "content", "parts", "message", "images"])
        inner = _spread(value) if isinstance(value, list) else members or None
        if isinstance(value, str):
            yield re.sub("[\ud800-\udfff]", "\ufffd", str(masked(value, ignored)))
        elif inner is None:
            yield canonical(masked(value, ignored))
        else:
            yield from itertools.chain.from_iterable(map(texts, inner))

    asked = values_at(body, rules["instructions"]) + [x for x, is_models in _items(protocol, body) if not is_models]
    return content_id([text for value in asked for text in texts(value)] or [""])


def number_ids(protocol: str, body: Json) -> None:
    seen: list[str] = []
    for field in PROTOCOLS[protocol]["dialogue"]["ids"]:
        holders, _, name = field.rpartition(".")
        for holder in values_at(body, [holders]):
            if isinstance(holder, dict) and isinstance(holder.get(name), str) and set(holder) - {name, "type"}:
                if holder[name] not in seen:
                    seen.append(holder[name])
                holder[name] = f"#{seen.index(holder[name])}"


def _as_binary64(value: object) -> str:
    return canonical(json.loads(json.dumps(value), parse_int=float_spelling, parse_float=float_spelling))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _pieces(name: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield name, value
    elif _is_number(value):
        yield name, f"{_as_binary64(value)},"
    elif isinstance(value, list):
        for item in value:
            yield from _pieces(name, item)
    elif isinstance(value, dict):
        name += f"[{_as_binary64(value['index'])}]" if _is_number(value.get("index")) else ""
        for key in value.keys() - TABLE["reply_members"]["skipped"]:
            is_whole = key in TABLE["reply_members"]["verbatim"] and isinstance(value[key], dict | list)
            yield from _pieces(f"{name}.{key}", _as_binary64(value[key]) if is_whole else value[key])


def reply_digest(protocol: str, request: object, wants_stream: bool, body: bytes) -> str | None:
    """A case with events after its end gives the stream up to that end here."""
    if not is_successful(protocol, request, wants_stream, body):
        return None
    rules = PROTOCOLS[protocol]["reply"]
    channels: dict[str, str] = {}
    for event in events_of(body, PROTOCOLS[protocol]["framings"], wants_stream)[0]:
        for answer in [event] if rules["parts"] is None else values_at(event, [f"{rules['parts']}.*"]):
            number = _as_binary64([*values_at(answer, [rules["index"] or ""]), 0][0])
            for field in rules["said"]:
                for name, text in _pieces(f"{number}:{field}", values_at(answer, [field])):
                    channels[name] = channels.get(name, "") + text
    joined = {
        name: text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        for name, text in channels.items()
        if text
    }
    return key_of(canonical(joined))
