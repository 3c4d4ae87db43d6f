"""Rule calls-12: a digest of a reply's content, which ids, timestamps and the splitting of a stream do not affect."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from ..._json_text import as_binary64, canonical, digest_of_text, number_text
from .fields import values_at
from .protocols import Protocol, ReplyRules, protocol_table

_Channels = defaultdict[str, list[str]]


def answers_of(event: object, rules: ReplyRules) -> list[object]:
    if rules["parts"] is None:
        return [event]
    parts = event.get(rules["parts"]) if isinstance(event, dict) else None
    return parts if isinstance(parts, list) else []


@cache
def _special_members() -> tuple[frozenset[str], frozenset[str]]:
    members = protocol_table()["reply_members"]
    return frozenset(members["skipped"]), frozenset(members["verbatim"])


def _number(value: object) -> str | None:
    return number_text(as_binary64(value)) if isinstance(value, int | float) and not isinstance(value, bool) else None


def _visit(value: object, name: str, channels: _Channels) -> None:
    if isinstance(value, str):
        channels[name].append(value)
    elif isinstance(value, list):
        for item in value:
            _visit(item, name, channels)
    elif isinstance(value, dict):
        skipped, verbatim = _special_members()
        if "index" in value and (index := _number(value["index"])):
            name = f"{name}[{index}]"
        for key, member in value.items():
            if key in skipped or member is None:
                continue
            if key in verbatim and isinstance(member, dict | list):
                channels[f"{name}.{key}"].append(canonical(member, rounds=True))
            else:
                _visit(member, f"{name}.{key}", channels)
    elif number := _number(value):
        channels[name].append(f"{number},")


def _joined(pieces: list[str]) -> str:
    """A server may cut a stream inside a surrogate pair, whose halves Python would keep apart."""
    text = "".join(pieces)
    return text if text.isascii() else text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def reply_digest(protocol: Protocol, events: Iterable[object]) -> str:
    """A reply that is one document is one event."""
    rules = protocol["reply"]
    channels: _Channels = defaultdict(list)
    for event in events:
        for answer in answers_of(event, rules):
            index = answer.get(rules["index"]) if rules["index"] and isinstance(answer, dict) else None
            number = "0" if index is None or (type(index) is int and not index) else canonical(index, rounds=True)
            for field in rules["said"]:
                if field == "*":
                    _visit(answer, f"{number}:", channels)
                else:
                    for value in values_at(answer, field):
                        _visit(value, f"{number}:{field}", channels)
    return digest_of_text(canonical({name: text for name, pieces in channels.items() if (text := _joined(pieces))}))
