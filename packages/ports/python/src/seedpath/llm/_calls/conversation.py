"""Rules calls-4 and calls-5: the turn of a request, and the id of its content."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..._content_id import content_id
from ..._json_text import JsonObject, canonical
from .._wire.protocols import Dialogue, Protocol
from .ignored import Ignored, masked

_TEXT_MEMBERS = ("text", "content", "parts", "message", "images")
_SURROGATE = re.compile("[\ud800-\udfff]")


def _holds_number(items: list[object]) -> bool:
    return any(issubclass(kind, (int, float)) and kind is not bool for kind in set(map(type, items)))


def _items(body: JsonObject, protocol: Protocol) -> list[object]:
    items: list[object] = []
    for member in protocol["conversation"]:
        value = body.get(member)
        if isinstance(value, list) and not _holds_number(value):
            items += value
        elif value is not None:
            items.append(value)
    return items


@lru_cache(maxsize=1024)
def _is_listed(label: str, listed: Sequence[str]) -> bool:
    # This lowers the case of ASCII letters only, which `bytes.lower` does and `str.lower` does not.
    label = label.encode("utf-8", "replace").lower().decode()
    return any(label.endswith(each[1:]) if each.startswith("*") else label == each for each in listed)


def _has_label(value: object, listed: list[str]) -> bool:
    if not isinstance(value, dict):
        return False
    if isinstance(label := value.get("role"), str) or isinstance(label := value.get("type"), str):
        return _is_listed(label, tuple(listed))
    return any(member is not None and _is_listed(key, tuple(listed)) for key, member in value.items())


def _is_the_models(item: object, dialogue: Dialogue) -> bool:
    return _has_label(item, dialogue["model_labels"]) and not _has_label(item, dialogue["tool_labels"])


def turn_of(body: JsonObject, protocol: Protocol) -> int:
    dialogue = protocol["dialogue"]
    turn, follows_the_model = 0, False
    by_role: dict[str, bool] = {}
    for item in _items(body, protocol):
        # If an item has a role, that alone says whether it is the model's. A conversation has few roles, so the answer
        # is cached.
        role = item.get("role") if isinstance(item, dict) else None
        if not isinstance(role, str):
            is_the_models = _is_the_models(item, dialogue)
        elif role in by_role:
            is_the_models = by_role[role]
        else:
            is_the_models = by_role[role] = _is_the_models(item, dialogue)
        if is_the_models and not (follows_the_model and dialogue["reply_spans_items"]):
            turn += 1
        follows_the_model = is_the_models
    return turn


def _texts(value: object, dialogue: Dialogue, ignored: Ignored) -> Iterator[str]:
    if value is None or _has_label(value, dialogue["tool_labels"]):
        return
    if isinstance(value, str):
        text = str(masked(value, ignored))
        yield text if text.isascii() else _SURROGATE.sub("\ufffd", text)
    elif isinstance(value, list) and not _holds_number(value):
        for item in value:
            yield from _texts(item, dialogue, ignored)
    elif isinstance(value, dict) and any(value.get(member) is not None for member in _TEXT_MEMBERS):
        for member in _TEXT_MEMBERS:
            yield from _texts(value.get(member), dialogue, ignored)
    else:
        yield canonical(masked(value, ignored))


def id_of_content(body: JsonObject, protocol: Protocol, ignored: Ignored) -> str:
    """The body has lost its ignored fields already. Patterns are replaced here, since they must not change labels."""
    dialogue = protocol["dialogue"]
    values = [body.get(member) for member in dialogue["instructions"]]
    values += [item for item in _items(body, protocol) if not _is_the_models(item, dialogue)]
    return content_id(*[text for value in values for text in _texts(value, dialogue, ignored)] or [""])
