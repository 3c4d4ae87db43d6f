"""What makes two requests the same recording, by the rules of spec/rules/recordings.md."""

from collections.abc import Iterator
from typing import NamedTuple

from ..._errors import describe
from ..._json_text import JsonObject, canonical, digest_of_text, stringify
from .._calls.ignored import Ignored, stripped
from .._calls.request_digest import Address, hash_request, with_ids_numbered
from .._wire.fields import values_at
from .._wire.protocols import Protocol, credential_fields
from .changes import excerpt

_PLAIN_HEADERS = ("anthropic-beta", "openai-beta")


class SentRequest(NamedTuple):
    """A request as it goes to the server."""

    provider: str
    seed: int | None
    status: str
    protocol: Protocol
    address: Address
    body: JsonObject
    numbers_ids: bool


class Identity(NamedTuple):
    request: SentRequest
    key: str
    # The body as it is stored.
    body: JsonObject


def identify(request: SentRequest, ignored: Ignored) -> Identity:
    body = stripped(request.body, ignored)
    if request.numbers_ids:
        body = with_ids_numbered(body, request.protocol)
    head = {"provider": request.provider, "seed": request.seed, **request.address.to_json()}
    return Identity(request, hash_request(head, body), body)


def plain_key_of(request: SentRequest) -> str:
    """The key without the order of properties and with nothing ignored, which is what release 0.1 stored under."""
    headers = {name: value for name, value in request.address.headers.items() if name in _PLAIN_HEADERS}
    head = {"provider": request.provider, "seed": request.seed, **request.address.to_json(), "headers": headers}
    return digest_of_text(canonical([head, request.body]))


def _texts_in(key: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict | list):
        for inner_key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts_in(str(inner_key), inner)


def credentials_in(body: JsonObject) -> Iterator[tuple[str, str]]:
    """Each text in a field for credentials, with the name of its member."""
    for field in credential_fields(body):
        for value in values_at(body, field):
            yield from _texts_in(field.rpartition(".")[2], value)


def name_request(identity: Identity, *, with_prompt: bool = True) -> str:
    """Describes a request well enough for its author to recognise it."""
    request, body = identity.request, identity.body
    details = [f"model {describe(body['model'])}"] if "model" in body else []
    details.append(f"seed {'none' if request.seed is None else request.seed}")
    members = [body[member] for member in request.protocol["conversation"] if body.get(member) is not None]
    items = [item for member in members for item in (member if isinstance(member, list) else [member])]
    if with_prompt and items:
        details.append(f"ending in {excerpt(stringify(items[-1]), 0)}")
    return f"the {request.provider} request to {request.address.path} ({', '.join(details)})"
