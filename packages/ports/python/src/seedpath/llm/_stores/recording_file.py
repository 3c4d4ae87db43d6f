"""The file of one recording. It has the same bytes as TypeScript's."""

import base64
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ..._errors import SeedingError, describe
from ..._json_text import JsonObject, parse_json, stringify
from .._calls.ignored import MASK
from .request_key import Identity, credentials_in

STORABLE_STATUSES = range(200, 204)
_BODY_FORMS = ("json", "lines", "base64")


class Reply(NamedTuple):
    status: int
    content_type: str | None
    body: bytes


class Recording(NamedTuple):
    file: Path
    reply: Reply
    has_digest: bool
    # The file's JSON, of which only the format, the key and the response have been checked.
    members: JsonObject

    @property
    def request(self) -> JsonObject:
        request = self.members.get("request")
        return request if isinstance(request, dict) else {}

    @property
    def request_body(self) -> JsonObject:
        body = self.request.get("body")
        return body if isinstance(body, dict) else {}


def _without_echoes(reply: str, request_body: JsonObject) -> str:
    """Some servers repeat a request's tools in their reply, credentials and all."""
    for key, secret in credentials_in(request_body):
        for start in (f"{stringify(key)}:", f"{stringify(key)}: "):
            reply = reply.replace(start + stringify(secret), start + stringify(MASK))
    return reply


def _text_form(text: str) -> JsonObject:
    """Stores the reply as JSON if printing that JSON gives the same bytes back, because a diff then shows it field by
    field. Otherwise it is stored as lines.
    """
    with suppress(ValueError):
        if isinstance(document := parse_json(text), dict) and stringify(document) == text:
            return {"json": document}
    return {"lines": re.findall("[^\n]*\n|[^\n]+", text)}


def format_recording(identity: Identity, reply: Reply, model: str | None, fingerprint: str | None) -> bytes:
    """Raises `UnicodeDecodeError` for a reply that should be text and is not UTF-8."""
    request, is_binary = identity.request, reply.body.startswith(b"\0")
    text = base64.b64encode(reply.body).decode() if is_binary else _without_echoes(reply.body.decode(), request.body)
    form: JsonObject = {"base64": text} if is_binary else _text_form(text)
    recording = {
        "format": 1,
        "key": identity.key,
        "provider": request.provider,
        "seed": request.seed,
        "status": request.status,
        "model": model,
        "fingerprint": fingerprint,
        "reply_sha256": sha256(text.encode()).hexdigest(),
        "request": {**request.address.to_json(), "body": identity.body},
        "response": {"status": reply.status, "content_type": reply.content_type, **form},
    }
    return f"{stringify(recording, indent=2)}\n".encode()


def damaged(file: Path, cause: str) -> SeedingError:
    fix = "Restore it, or delete it to record it again."
    return SeedingError("damaged-recording", f"The recording {file} is damaged: {cause}. {fix}")


def _read_response(response: object) -> tuple[Reply, bytes]:
    """The reply, and the stored text that its digest is of. Raises `ValueError` where it cannot be replayed."""
    if not isinstance(response, dict) or sum(form in response for form in _BODY_FORMS) != 1:
        raise ValueError
    status, content_type = response.get("status"), response.get("content_type", False)
    is_header = isinstance(content_type, str) and content_type.isascii() and content_type.isprintable()
    if not isinstance(status, int) or status not in STORABLE_STATUSES or not (content_type is None or is_header):
        raise ValueError
    match response:
        case {"json": dict(document)}:
            body = text = stringify(document).encode()
        case {"lines": list(lines)} if all(isinstance(line, str) for line in lines):
            body = text = "".join(lines).encode()
        case {"base64": str(encoded)}:
            body, text = base64.b64decode(encoded, validate=True), encoded.encode()
        case _:
            raise ValueError
    return Reply(status, content_type, body), text


def _check_format(found: object, file: Path) -> None:
    if type(found) is not int or found != 1:
        fix = " Upgrade seedpath to open it." if isinstance(found, int) and found > 1 else ""
        message = f"The recording {file} has format {describe(found)}; this release reads format 1.{fix}"
        raise SeedingError("unsupported-format", message)


def read_recording(file: Path) -> Recording | None:
    """None only when there is no such file."""
    try:
        members = parse_json(file.read_bytes().decode("utf-8-sig"))
    except FileNotFoundError:
        if file.is_symlink():
            raise damaged(file, "it is a link to a file that does not exist") from None
        return None
    except UnicodeDecodeError:
        raise damaged(file, "it is not UTF-8") from None
    except ValueError:
        members = None
    if not isinstance(members, dict) or "format" not in members:
        raise damaged(file, "it is not a JSON object with a format")
    _check_format(members["format"], file)
    if members.get("key") != file.stem:
        raise damaged(file, "its key does not match its file name, so it belongs to another request")
    try:
        reply, text = _read_response(members.get("response"))
    except ValueError:
        raise damaged(file, "its response lacks a status, a content type or a body") from None
    has_digest = "reply_sha256" in members
    if has_digest and members["reply_sha256"] != sha256(text).hexdigest():
        raise damaged(file, "its reply has changed since it was recorded (to keep an edit, remove reply_sha256)")
    return Recording(file, reply, has_digest, members)
