"""The rules of spec/rules/recordings.md, written apart from the packages, on whole texts and with no streaming."""

import base64
import hashlib
import json
import math
import re
import struct
import zlib
from decimal import Decimal
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

Json = dict[str, object]

TABLE = json.loads((Path(__file__).resolve().parents[2] / "spec" / "protocols.json").read_text(encoding="utf-8"))
PROTOCOLS = {record["id"]: record for record in TABLE["protocols"]}
_QUERY = ("alt", "api-version", "beta")
_HEADERS = (
    "anthropic-beta",
    "openai-beta",
    "ai-language-model-id",
    "ai-language-model-streaming",
    "ai-model-id",
    "azureml-model-deployment",
)


class Number:
    def __init__(self, spelling: str) -> None:
        self.spelling = spelling


def float_spelling(source: str) -> Number:
    """ECMAScript's Number::toString, which RFC 8785 adopts."""
    if math.isinf(float(source)):
        return Number("null")
    sign, digit_list, exponent = Decimal(repr(float(source))).normalize().as_tuple()
    digits = "".join(map(str, digit_list))
    point = len(digits) + int(exponent)
    if digits == "0":
        return Number("0")
    if 0 < point <= 21:
        text = digits.ljust(point, "0") if len(digits) <= point else f"{digits[:point]}.{digits[point:]}"
    elif -6 < point <= 0:
        text = f"0.{'0' * -point}{digits}"
    else:
        text = f"{digits[0]}{'.' if digits[1:] else ''}{digits[1:]}e{point - 1:+d}"
    return Number("-" * sign + text)


def _sorted_members(members: Json) -> list[tuple[str, object]]:
    return sorted(members.items(), key=lambda member: member[0].encode("utf-16-be"))


def canonical(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{canonical(key)}:{canonical(item)}" for key, item in _sorted_members(value)) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(canonical, value)) + "]"
    text = value.spelling if isinstance(value, Number) else json.dumps(value, ensure_ascii=False)
    return re.sub("[\ud800-\udfff]", lambda lone: f"\\u{ord(lone[0]):04x}", text)


def children_of(value: object) -> Json:
    if isinstance(value, list):
        return {str(index): item for index, item in enumerate(value)}
    return value if isinstance(value, dict) else {}


def remove(value: object, field: str) -> None:
    key, _, rest = field.partition(".")
    for name in [name for name in children_of(value) if key in ("*", name)]:
        if rest:
            remove(children_of(value)[name], rest)
        elif isinstance(value, list):
            value[int(name)] = None
        elif isinstance(value, dict):
            del value[name]


def _orders(value: object) -> list[list[str]]:
    found = []
    for key, child in _sorted_members(value) if isinstance(value, dict) else children_of(value).items():
        if key == "properties" and isinstance(child, dict) and len(child) > 1:
            found.append(list(child))
        found += _orders(child)
    return found


def masked(value: object, texts: list[str]) -> object:
    if isinstance(value, dict):
        return {key: masked(item, texts) for key, item in value.items()}
    if isinstance(value, list):
        return [masked(item, texts) for item in value]
    for text in texts if isinstance(value, str) else []:
        value = str(value).replace(text, "[ignored]")
    return value


def parse(text: str) -> Json:
    """Numbers keep what the canonical form needs of their spelling."""
    body: Json = json.loads(text, parse_int=Number, parse_float=float_spelling)
    return body


def remove_fields(body: Json, fields: list[str]) -> None:
    for field in [field for record in PROTOCOLS.values() for field in record["credentials"]] + fields:
        remove(body, field)


def masked_body(body: Json, texts: list[str]) -> Json:
    return {name: value if name == "model" else masked(value, texts) for name, value in body.items()}


def hashed_text(start: Json, url: str, headers: dict[str, str], body: Json) -> str:
    """`start` has the members of the head that do not come from the request."""
    address = urlsplit(url)
    head: Json = {
        **start,
        "path": address.path,
        "query": {name: value for name, value in parse_qsl(address.query) if name in _QUERY},
        "headers": {name.lower(): value for name, value in headers.items() if name.lower() in _HEADERS and value},
    }
    if orders := _orders(body):
        head["order"] = orders
    return f"[{canonical(head)},{canonical(body)}]"


def key_message(
    provider: str, seed: int | None, url: str, headers: dict[str, str], sent: str, fields: list[str], texts: list[str]
) -> str:
    """What is hashed. `sent` is the body as it goes on the wire."""
    body = parse(sent)
    remove_fields(body, fields)
    return hashed_text({"provider": provider, "seed": seed}, url, headers, masked_body(body, texts))


def key_of(message: str) -> str:
    return hashlib.sha256(message.encode()).hexdigest()[:32]


def aws_message(kind: str, name: str, payload: object) -> bytes:
    """One message of Amazon's event stream. `kind` is `event` or `exception`."""
    pairs = {":message-type": kind, f":{kind}-type": name, ":content-type": "application/json"}
    headers = b"".join(
        struct.pack(f">B{len(key)}sBH{len(text)}s", len(key), key.encode(), 7, len(text), text.encode())
        for key, text in pairs.items()
    )
    content = json.dumps(payload).encode()
    prelude = struct.pack(">II", 16 + len(headers) + len(content), len(headers))
    message = prelude + struct.pack(">I", zlib.crc32(prelude)) + headers + content
    return message + struct.pack(">I", zlib.crc32(message))


def _aws_events(body: bytes) -> list[object]:
    events: list[object] = []
    while body:
        size, header_size = struct.unpack(">II", body[:8].ljust(8, b"\0"))
        message, body = body[:size], body[size:]
        headers, content = message[12 : 12 + header_size], message[12 + header_size : -4]
        if (
            size < 16
            or struct.pack(">I", zlib.crc32(message[:-4])) != message[-4:]
            or b"type\7\0\5event" not in headers
        ):
            raise ValueError("a damaged message, or an exception")
        event = json.loads(content)
        events.append(json.loads(base64.b64decode(event["bytes"])) if b"\5chunk" in headers else event)
    return events


def _server_sent_events(text: str) -> list[object]:
    events: list[object] = []
    for block in re.sub(r"\r\n?", "\n", text).split("\n\n"):
        fields = [(name, value.removeprefix(" ")) for name, _, value in (x.partition(":") for x in block.split("\n"))]
        data = "\n".join(value for name, value in fields if name == "data").strip()
        if ("event", "error") in fields:
            raise ValueError("an error event")
        if data and ("event", "ping") not in fields:
            events.append(data if data == "[DONE]" else json.loads(data))
    return events


def events_of(body: bytes, framings: list[str], wants_stream: bool) -> tuple[list[object], bool]:
    """The events, and whether they are judged as a stream."""
    framing = "aws-events" if body[:1] == b"\0" else "sse"
    text = "" if framing == "aws-events" else body.decode("utf-8-sig").lstrip()
    if text[:1] in ("{", "["):
        framing = "json-lines"
        try:
            document = json.loads(text)
            return document if isinstance(document, list) else [document], wants_stream
        except ValueError:
            pass
    if framing not in framings:
        raise ValueError("another protocol's framing")
    if framing == "json-lines":
        return [json.loads(line) for line in text.split("\n") if line.strip()], True
    return _server_sent_events(text) if framing == "sse" else _aws_events(body), True


def values_at(root: object, fields: list[str]) -> list[object]:
    found = []
    for field in fields:
        values = [root]
        for key in field.split("."):
            values = [child for value in values for name, child in children_of(value).items() if key in ("*", name)]
        found += [value for value in values if value is not None]
    return found


def _is_among(value: object, choices: list[object]) -> bool:
    return any(type(value) is type(choice) and value == choice for choice in choices)


def is_successful(protocol: str, request: object, wants_stream: bool, body: bytes) -> bool:
    rules = PROTOCOLS[protocol]["reply"]
    try:
        events, streamed = events_of(body, PROTOCOLS[protocol]["framings"], wants_stream)
    except ValueError:
        return False
    objects = [event for event in events if event != "[DONE]"]
    is_finished: dict[object, bool] = {}
    for number, event in enumerate(objects):
        kinds = values_at(event, ["type", "event_type", "object"])
        named_error = any(re.search(r"(^error|response\.(error|failed))\Z", str(kind)) for kind in kinds)
        if not isinstance(event, dict) or named_error or any(values_at(event, ["error", *rules["errors"]])):
            return False
        answers = [event] if rules["parts"] is None else event.get(rules["parts"])
        for position, answer in enumerate(answers if isinstance(answers, list) else []):
            if not streamed and rules["content"] and not values_at(answer, rules["content"]):
                return False
            key = [*values_at(answer, [rules["index"] or ""]), position][0] if streamed else (number, position)
            reasons = [
                value for value in values_at(answer, rules["finish"])[:1] if not _is_among(value, rules["pending"])
            ]
            if reasons and rules["finished"] is not None and not _is_among(reasons[0], rules["finished"]):
                return False
            is_finished[key] = is_finished.get(key, False) or bool(reasons)
    if any(values_at(event, rules["blocked"]) for event in objects):
        return True
    all_finished, last = bool(is_finished) and all(is_finished.values()), rules["last_event"]
    if not streamed:
        return all_finished
    if isinstance(last, dict):
        return any(value in last["values"] for event in objects for value in values_at(event, [last["field"]]))
    expected = int(str([*values_at(request, rules["count"]), 1][0]))
    return all_finished and (last in events if last else len(is_finished) >= expected)
