"""Transports for httpx2 and httpx that give every generation call a seed of its own, and record and log it.

transport = SeededTransport("openai-chat", seeds=run, name="agent", log=CallLog("calls.jsonl"))
client = OpenAI(http_client=httpx2.Client(transport=transport))
"""

from __future__ import annotations

import time
from collections.abc import Callable
from threading import Lock
from typing import TYPE_CHECKING, Generic, TypeVar, cast, overload

from .._errors import SeedingError, describe
from ._http.exchange import Exchange
from ._http.libraries import Library, content_type_of, is_streamed, library_of, read_outgoing
from ._http.observe import SeededCall
from ._http.outgoing import Outgoing
from ._http.plan import plan_for
from ._http.setup import Options, check_setup
from ._http.tap import Tap
from ._providers import Provider
from ._stores.recording_file import Reply
from ._wire.replies import judge_reply

if TYPE_CHECKING:
    import httpx
    import httpx2
    from typing_extensions import Self, Unpack

    # A client needs only the methods, but a type checker wants each library's base class.
    class _Transport(httpx.BaseTransport, httpx2.BaseTransport): ...  # type: ignore[misc]

    class _AsyncTransport(httpx.AsyncBaseTransport, httpx2.AsyncBaseTransport): ...  # type: ignore[misc]
else:

    class _Transport: ...

    class _AsyncTransport: ...


__all__ = ["AsyncSeededTransport", "SeededCall", "SeededTransport"]

_POLL_SECONDS = 0.02
_Inner = TypeVar("_Inner")


class _Inners(Generic[_Inner]):
    """Holds the transport that really sends: the one that was given, or else a new one for each HTTP library in use."""

    def __init__(self, given: _Inner | None, method: str, make: Callable[[Library], _Inner]) -> None:
        if given is not None and (isinstance(given, type) or not hasattr(given, method)):
            raise SeedingError(
                "invalid-options",
                f"The option transport is {describe(given)}, which is not an object with the method {method}.",
            )
        self.given, self._make = given, make
        self._made: dict[str, _Inner] = {}
        self._lock = Lock()

    def of(self, library: Library) -> _Inner:
        if self.given is not None:
            return self.given
        with self._lock:
            if library.name not in self._made:
                self._made[library.name] = self._make(library)
            return self._made[library.name]

    def all(self) -> list[_Inner]:
        return list(self._made.values()) if self.given is None else [self.given]


def _is_whole(exchange: Exchange, response: httpx2.Response, content_type: str | None) -> bool:
    """Such a reply is read before the client gets it, so that a failure to record it can still be a final 400."""
    return 200 <= response.status_code < 300 and not exchange.expected.is_stream and not is_streamed(content_type)


def _finish_whole(library: Library, exchange: Exchange, response: httpx2.Response, reply: Reply) -> httpx2.Response:
    final = exchange.finish(reply, judge_reply(exchange.expected, reply.body), is_streamed=False)
    return response if final is reply else library.replayed(final)


def _pass_on(library: Library, exchange: Exchange, response: httpx2.Response, *, is_async: bool) -> httpx2.Response:
    if not 200 <= response.status_code < 300:
        exchange.fail()
        return response
    return library.tapped(response, Tap(exchange, response.status_code, content_type_of(response)), is_async=is_async)


class SeededTransport(_Transport):
    """Seeds each generation call to one endpoint, for a `Client` of httpx2 or httpx. It is safe across threads.

    With `seeds` and `name`, a call gets `request_seed(seeds, name, turn=..., sample=..., provider=provider)`. With
    `seed` in their place, every call carries that one. The other options are:

    - `task_from="content"` takes a call's task from its system and user content, and not from the generator.
    - `per_repetition=False` gives a call the same seed in every repetition.
    - `on_own_seed="replace"` overwrites a seed that is already in a request. By default that is kept, with a warning.
    - `on_unsupported` is `"error"`, `"warn"` or `"omit"`, for an endpoint without seeds. Recordings make it `"omit"`.
    - `recordings` stores and replays the replies, and `log` gets a line for each call.
    - `on_call` is given a `SeededCall` when a reply ends.
    - `transport` sends the requests. The default is the `HTTPTransport` of the client's library.

    A refusal is a `SeedingError`. The openai and anthropic packages get it as a final 400 with the same message.
    """

    def __init__(
        self,
        provider: str | Provider,
        *,
        transport: httpx.BaseTransport | httpx2.BaseTransport | None = None,
        **options: Unpack[Options],
    ) -> None:
        self._setup = check_setup(provider, options)
        given = cast("httpx2.BaseTransport | None", transport)
        self._inners = _Inners(given, "handle_request", lambda library: library.transport(limits=library.limits))

    @overload
    def handle_request(self, request: httpx2.Request) -> httpx2.Response: ...
    @overload
    def handle_request(self, request: httpx.Request) -> httpx.Response: ...
    def handle_request(self, request: httpx.Request | httpx2.Request) -> httpx.Response | httpx2.Response:
        request = cast("httpx2.Request", request)
        library, outgoing = library_of(request), read_outgoing(request)
        try:
            library.check_inner(self._inners.given)
            return self._handle(library, request, outgoing)
        except SeedingError as error:
            return library.refusal(outgoing, error)

    def _handle(self, library: Library, request: httpx2.Request, outgoing: Outgoing) -> httpx2.Response:
        plan, is_per_call = (
            plan_for(self._setup, outgoing, library.is_in_memory(request)),
            self._setup.seeder.is_per_call,
        )
        exchange = plan(request.read()) if plan else None
        if exchange is None:
            return self._inners.of(library).handle_request(library.to_send(request, None, is_per_call))
        response = None
        try:
            while (found := exchange.look_up()) == "wait":
                time.sleep(_POLL_SECONDS)
            if isinstance(found, Reply):
                return library.replayed(found)
            if found == "missing":
                raise exchange.explain_miss()
            response = self._inners.of(library).handle_request(library.to_send(request, exchange.content, is_per_call))
            if not _is_whole(exchange, response, content_type := content_type_of(response)):
                return _pass_on(library, exchange, response, is_async=False)
            body, again = library.read_whole(response)
            return _finish_whole(library, exchange, again, Reply(response.status_code, content_type, body))
        except BaseException:
            try:
                exchange.fail()
            finally:
                if response:
                    response.close()
            raise

    def close(self) -> None:
        """Closes the inner transport, as closing the client does."""
        for inner in self._inners.all():
            inner.close()

    def __enter__(self) -> Self:
        if self._inners.given is not None and hasattr(self._inners.given, "__enter__"):
            self._inners.given.__enter__()
        return self

    def __exit__(self, exc_type: object = None, exc_value: object = None, traceback: object = None) -> None:
        self.close()


class AsyncSeededTransport(_AsyncTransport):
    """`SeededTransport` for an `AsyncClient`. If a call is cancelled, its retry gets the same seed."""

    def __init__(
        self,
        provider: str | Provider,
        *,
        transport: httpx.AsyncBaseTransport | httpx2.AsyncBaseTransport | None = None,
        **options: Unpack[Options],
    ) -> None:
        self._setup = check_setup(provider, options)
        given = cast("httpx2.AsyncBaseTransport | None", transport)
        self._inners = _Inners(
            given, "handle_async_request", lambda library: library.async_transport(limits=library.limits)
        )

    @overload
    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response: ...
    @overload
    async def handle_async_request(self, request: httpx.Request) -> httpx.Response: ...
    async def handle_async_request(self, request: httpx.Request | httpx2.Request) -> httpx.Response | httpx2.Response:
        request = cast("httpx2.Request", request)
        library, outgoing = library_of(request), read_outgoing(request)
        try:
            library.check_inner(self._inners.given)
            return await self._handle(library, request, outgoing)
        except SeedingError as error:
            return library.refusal(outgoing, error)

    async def _handle(self, library: Library, request: httpx2.Request, outgoing: Outgoing) -> httpx2.Response:
        # Both libraries depend on anyio, which serves asyncio and Trio alike.
        import anyio.to_thread

        plan, is_per_call = (
            plan_for(self._setup, outgoing, library.is_in_memory(request)),
            self._setup.seeder.is_per_call,
        )
        exchange = plan(await request.aread()) if plan else None
        if exchange is None:
            return await self._inners.of(library).handle_async_request(library.to_send(request, None, is_per_call))
        response = None
        try:
            while (found := exchange.look_up()) == "wait":
                await anyio.sleep(_POLL_SECONDS)
            if isinstance(found, Reply):
                return library.replayed(found)
            if found == "missing":
                # The explanation reads the whole folder.
                raise await anyio.to_thread.run_sync(exchange.explain_miss)
            seeded = library.to_send(request, exchange.content, is_per_call)
            response = await self._inners.of(library).handle_async_request(seeded)
            if not _is_whole(exchange, response, content_type := content_type_of(response)):
                return _pass_on(library, exchange, response, is_async=True)
            body, again = await library.aread_whole(response)
            return _finish_whole(library, exchange, again, Reply(response.status_code, content_type, body))
        except BaseException:
            try:
                exchange.fail()
            finally:
                if response:
                    await response.aclose()
            raise

    async def aclose(self) -> None:
        """Closes the inner transport, as closing the client does."""
        for inner in self._inners.all():
            await inner.aclose()

    async def __aenter__(self) -> Self:
        if self._inners.given is not None and hasattr(self._inners.given, "__aenter__"):
            await self._inners.given.__aenter__()
        return self

    async def __aexit__(self, exc_type: object = None, exc_value: object = None, traceback: object = None) -> None:
        await self.aclose()
