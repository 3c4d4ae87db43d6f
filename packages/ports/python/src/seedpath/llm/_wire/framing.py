"""Rule recordings-6: cuts a framed body into the texts of its events."""

import base64
import re
import struct
import zlib
from collections.abc import Callable, Iterator

from ..._json_text import parse_json

BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_PADDING = re.compile(rb"(?:[ \t\r\n]|\xef\xbb\xbf)*")
# The first alternative keeps one CRLF from counting as two line ends.
_BLANK_LINE = re.compile(rb"(?:\r\n|\n|\r(?!\n))(?:\r\n|\n|\r)")
# The size of the value of each type of Amazon's headers. The types 6 and 7 state their own.
_AWS_VALUE_SIZES = {0: 0, 1: 0, 2: 1, 3: 2, 4: 4, 5: 8, 8: 8, 9: 16}


class FailedReply(Exception):
    """The reply is not a finished, successful one. The message says why, to follow "because"."""


class ReportedError(FailedReply):
    """The reply itself reports that it failed, so the client knows of the failure."""


class CutOff(FailedReply):
    """The reply cannot be read to its end, as opposed to one that reports a failure."""


def framing_of(body: bytes) -> str | None:
    """None while there is only padding. A body that may be `json-lines` may also be one document."""
    padding = _PADDING.match(body)
    start = padding.end() if padding else 0
    first = body[start : start + 1]
    if not first or BYTE_ORDER_MARK.startswith(body):
        return None
    return "json-lines" if first in b"{[" else "aws-events" if first == b"\0" else "sse"


def decoded(body: bytes) -> str:
    return body.decode("utf-8", "replace").removeprefix("\ufeff")


def _json_lines(body: bytes) -> Iterator[str]:
    return (line for line in decoded(body).split("\n") if line.strip())


def _server_sent_events(body: bytes) -> Iterator[str]:
    name, data = "", list[str]()
    for line in [*decoded(body).replace("\r\n", "\n").replace("\r", "\n").split("\n"), ""]:
        field, _, value = line.partition(":")
        if field == "data":
            data.append(value.removeprefix(" "))
        elif field == "event":
            name = value.removeprefix(" ")
        elif not line:
            if name == "error":
                raise ReportedError("it has an event named error")
            if name != "ping" and (text := "\n".join(data)).strip():
                yield text
            name, data = "", []


def _aws_headers(block: bytes) -> dict[bytes, bytes]:
    headers, at = {}, 0
    while at < len(block):
        name = block[at + 1 : at + 1 + block[at]]
        kind, at = block[at + 1 + block[at]], at + 2 + block[at]
        if kind in (6, 7):
            size, at = int.from_bytes(block[at : at + 2], "big"), at + 2
        else:
            size = _AWS_VALUE_SIZES[kind]
        headers[name], at = block[at : at + size], at + size
    return headers


def _aws_payload(message: bytes) -> str:
    """https://smithy.io/2.0/aws/amazon-eventstream.html gives the layout."""
    size, headers_size, prelude_checksum = struct.unpack_from(">III", message)
    checksums = zlib.crc32(message[:8]), zlib.crc32(message[:-4]).to_bytes(4, "big")
    if size != len(message) or headers_size > size - 16 or checksums != (prelude_checksum, message[-4:]):
        raise ValueError
    headers, payload = _aws_headers(message[12 : 12 + headers_size]), decoded(message[12 + headers_size : -4])
    if headers.get(b":message-type") != b"event":
        raise ReportedError("one of its messages reports an exception")
    if headers.get(b":event-type") != b"chunk":
        return payload
    chunk = parse_json(payload)
    if not isinstance(chunk, dict) or not isinstance(chunk.get("bytes"), str):
        raise ValueError
    return decoded(base64.b64decode(chunk["bytes"]))


def _aws_events(body: bytes) -> Iterator[str]:
    at = 0
    while at < len(body):
        size = int.from_bytes(body[at : at + 4], "big")
        try:
            yield _aws_payload(body[at : at + size])
        except (ValueError, LookupError, struct.error):
            raise CutOff("one of its messages is damaged or cut off") from None
        at += size


EVENT_TEXTS: dict[str, Callable[[bytes], Iterator[str]]] = {
    "json-lines": _json_lines,
    "sse": _server_sent_events,
    "aws-events": _aws_events,
}


def size_of_whole_events(body: bytes, framing: str) -> int:
    """How much of a body that is still arriving can be read already."""
    if framing == "json-lines":
        return body.rfind(b"\n") + 1
    if framing == "sse":
        return max((blank.end() for blank in _BLANK_LINE.finditer(body)), default=0)
    at = 0
    while at + 4 <= len(body) and 0 < (size := int.from_bytes(body[at : at + 4], "big")) <= len(body) - at:
        at += size
    return at
