"""A request as the client gave it, in a form that does not depend on the HTTP library."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qs

from ..._json_text import JsonObject, parse_json
from .._calls.request_digest import Address

# These choose the model, or the API's version or form. Any other may be a credential, and is never looked at.
_QUERY_NAMES = ("alt", "api-version", "beta")
_HEADER_NAMES = (
    "anthropic-beta",
    "openai-beta",
    "ai-language-model-id",
    "ai-language-model-streaming",
    "ai-model-id",
    "azureml-model-deployment",
)
# Most of these words match only at the end of a name, so that `api_key` is a credential while `keyword`, `author` and
# `pageToken` are not.
_SECRET_NAME = re.compile(
    "(key|token|secret|sig|signature|auth|authorization|pass|password|credentials?)$|^code$|^x-amz-", re.IGNORECASE
)
_PAGE_TOKEN = re.compile("(?!x-amz-).*(page|next|continuation)[-_]?token", re.IGNORECASE)
_SIGNS_OURS = re.compile(r"AWS4-.*SignedHeaders=[^,]*\bseedpath-")
_TEXT_TYPE = re.compile(r"[/+]json\s*(;|$)|^text/plain", re.IGNORECASE)


class Outgoing(NamedTuple):
    method: str
    server: str
    # The path and the query are percent-encoded, as they are sent.
    path: str
    query: str
    # The headers, with their names in lower case.
    headers: Mapping[str, str]


def _counted_query(query: str, is_known: bool) -> dict[str, str]:
    given = parse_qs(query, keep_blank_values=True)
    if is_known:
        return {name: given[name][0] for name in _QUERY_NAMES if name in given and given[name][0]}
    # For an unknown path we cannot know which parameters matter, so all count except those named like a credential.
    names = [name for name in given if not _SECRET_NAME.search(name) or _PAGE_TOKEN.fullmatch(name)]
    return {name: value for name in names if (value := "&".join(given[name]))}


def address_of(outgoing: Outgoing, *, is_known: bool) -> Address:
    """The host is left out, so that a recording outlives a server's address."""
    headers = {name: outgoing.headers[name] for name in _HEADER_NAMES if outgoing.headers.get(name)}
    return Address(outgoing.path, _counted_query(outgoing.query, is_known) if outgoing.query else {}, headers)


def is_signed(outgoing: Outgoing) -> bool:
    """Whether AWS's signature covers the body."""
    has_header = outgoing.headers.get("authorization", "").startswith("AWS4-")
    has_signature = has_header or "&x-amz-signature=" in f"&{outgoing.query.lower()}"
    return has_signature and outgoing.headers.get("x-amz-content-sha256") != "UNSIGNED-PAYLOAD"


def signs_our_headers(outgoing: Outgoing) -> bool:
    return bool(_SIGNS_OURS.match(outgoing.headers.get("authorization", "")))


def is_declared_as_text(outgoing: Outgoing) -> bool:
    return bool(_TEXT_TYPE.search(outgoing.headers.get("content-type", "")))


def read_body(content: bytes) -> tuple[str, JsonObject] | None:
    """The text and what it holds, or None unless that is a JSON object in UTF-8."""
    try:
        text = content.decode().removeprefix("\ufeff")
        body = parse_json(text)
    except ValueError:
        return None
    return (text, body) if isinstance(body, dict) else None
