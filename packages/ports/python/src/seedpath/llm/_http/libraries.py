"""httpx and httpx2 have one interface and refuse each other's objects, so each request says which of them to use.

Neither is imported here. The annotations name httpx2's classes for both.
"""

from __future__ import annotations

import re
import sys
from functools import cache
from typing import TYPE_CHECKING, cast

from ..._errors import SeedingError, describe
from ..._json_text import canonical
from .._stores.recording_file import Reply
from .headers import PREFIX
from .outgoing import Outgoing
from .streams import AsyncTappedStream, TappedStream
from .tap import Tap

if TYPE_CHECKING:
    import httpx2

_NAMES = ("httpx", "httpx2")
_STREAMED_TYPE = re.compile(r"event-?stream|ndjson|jsonl|stream\+json", re.IGNORECASE)
# A reply is passed on decoded, so these headers would be wrong.
_ABOUT_ENCODED_BODY = (b"content-encoding", b"content-length")


def _header(response: httpx2.Response, name: bytes) -> str | None:
    """This reads the raw headers, because the libraries' own look-up first tries to decode every header."""
    values = [value for key, value in response.headers.raw if key.lower() == name]
    return b", ".join(values).decode("latin-1") if values else None


def content_type_of(response: httpx2.Response) -> str | None:
    return _header(response, b"content-type")


def _is_plain(response: httpx2.Response) -> bool:
    """Whether the stream is still open and holds an uncompressed body. Reading it directly is faster than `read`."""
    return not response.is_closed and not _header(response, b"content-encoding")


class Library:
    """The classes of either httpx or httpx2, and the conversions between that library's objects and ours."""

    def __init__(self, name: str) -> None:
        self.name, module = name, sys.modules[name]
        self._request: type[httpx2.Request] = module.Request
        self._response: type[httpx2.Response] = module.Response
        self._byte_stream: type[httpx2.ByteStream] = module.ByteStream
        self._network_error: type[Exception] = module.TransportError
        self.transport: type[httpx2.HTTPTransport] = module.HTTPTransport
        self.async_transport: type[httpx2.AsyncHTTPTransport] = module.AsyncHTTPTransport
        # These are the limits of the openai and anthropic packages, whose own transport ours replaces.
        self.limits: httpx2.Limits = module.Limits(max_connections=1000, max_keepalive_connections=100)
        self._stream = type("TappedStream", (TappedStream, module.SyncByteStream), {})
        self._async_stream = type("AsyncTappedStream", (AsyncTappedStream, module.AsyncByteStream), {})

    def check_inner(self, inner: object) -> None:
        if (other := _library_name_of(inner)) not in (None, self.name):
            cause = f"The option transport belongs to {other}, and the client to {self.name}."
            raise SeedingError("invalid-options", f"{cause} Pass a transport of {self.name}.")

    def is_in_memory(self, request: httpx2.Request) -> bool:
        return isinstance(request.stream, self._byte_stream)

    def to_send(self, request: httpx2.Request, content: bytes | None, drops_our_headers: bool) -> httpx2.Request:
        """Returns a changed copy, because a client that retries or redirects sends its original request again."""
        dropped = (b"content-length", b"transfer-encoding") if content is not None else ()
        ours = PREFIX.encode() if drops_our_headers else ()
        headers = [
            pair
            for pair in request.headers.raw
            if (name := pair[0].lower()) not in dropped and not name.startswith(ours)
        ]
        if content is not None:
            headers.append((b"Content-Length", b"%d" % len(content)))
        stream = request.stream if content is None else self._byte_stream(content)
        copy = self._request(request.method, request.url, headers=headers, stream=stream, extensions=request.extensions)
        if isinstance(stream, self._byte_stream):
            copy.read()  # An inner transport may expect `content` to be there, as it was.
        return copy

    def replayed(self, reply: Reply) -> httpx2.Response:
        headers = {} if reply.content_type is None else {"content-type": reply.content_type}
        return self._response(reply.status, headers=headers, stream=self._byte_stream(reply.body))

    def read_whole(self, response: httpx2.Response) -> tuple[bytes, httpx2.Response]:
        """The decoded body, and a response from which the client can read it again."""
        if not _is_plain(response):
            return response.read(), self._with_body(response, self._byte_stream(response.content))
        source = cast("httpx2.SyncByteStream", response.stream)
        body = b"".join(source)
        source.close()
        response.stream = self._byte_stream(body)
        return body, response

    async def aread_whole(self, response: httpx2.Response) -> tuple[bytes, httpx2.Response]:
        if not _is_plain(response):
            return await response.aread(), self._with_body(response, self._byte_stream(response.content))
        source = cast("httpx2.AsyncByteStream", response.stream)
        body = b"".join([chunk async for chunk in source])
        await source.aclose()
        response.stream = self._byte_stream(body)
        return body, response

    def tapped(self, response: httpx2.Response, tap: Tap, *, is_async: bool) -> httpx2.Response:
        stream = (self._async_stream if is_async else self._stream)(response, tap, self._network_error)
        return self._with_body(response, stream)

    def _with_body(
        self, response: httpx2.Response, stream: httpx2.SyncByteStream | httpx2.AsyncByteStream
    ) -> httpx2.Response:
        headers = response.headers.raw
        if _header(response, b"content-encoding"):
            headers = [(name, value) for name, value in headers if name.lower() not in _ABOUT_ENCODED_BODY]
        return self._response(response.status_code, headers=headers, stream=stream, extensions=response.extensions)

    def refusal(self, outgoing: Outgoing, error: SeedingError) -> httpx2.Response:
        """Turns an error into a 400 response for SDKs that would hide it, and raises it for any other client.

        The SDKs that send this header retry whenever a transport raises, and then report only "Connection error". They
        do show the message of a 400 response that must not be retried.
        """
        if "x-stainless-retry-count" not in outgoing.headers:
            raise error
        body = {"type": "error", "error": {"type": "SeedingError", "code": error.code, "message": str(error)}}
        headers = {"content-type": "application/json", "x-should-retry": "false"}
        return self._response(400, headers=headers, stream=self._byte_stream(canonical(body).encode()))


@cache
def _library_named(name: str) -> Library:
    return Library(name)


def _library_name_of(value: object) -> str | None:
    for base in type(value).__mro__:
        if (name := base.__module__.partition(".")[0]) in _NAMES:
            return name
    return None


def library_of(request: object) -> Library:
    name = _library_name_of(request)
    if name is None:
        raise SeedingError("invalid-options", f"{describe(request)} is not a request of httpx or httpx2.")
    return _library_named(name)


def read_outgoing(request: httpx2.Request) -> Outgoing:
    headers: dict[str, str] = {}
    for raw_name, raw_value in request.headers.raw:
        name, value = raw_name.lower().decode("latin-1"), raw_value.strip(b" \t\r\n").decode("latin-1")
        headers[name] = f"{headers[name]}, {value}" if name in headers else value
    path, _, query = request.url.raw_path.decode("ascii").partition("?")
    return Outgoing(request.method, headers.get("host", ""), path, query, headers)


def is_streamed(content_type: str | None) -> bool:
    return bool(content_type and _STREAMED_TYPE.search(content_type))
