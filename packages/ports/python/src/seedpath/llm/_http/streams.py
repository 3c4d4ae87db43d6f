"""The bodies of streamed replies, which pass each chunk on as it arrives."""

from __future__ import annotations

import weakref
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from .tap import Tap

if TYPE_CHECKING:
    from httpx2 import Response


class _Tapped:
    def __init__(self, response: Response, tap: Tap, network_error: type[Exception]) -> None:
        self._response, self._tap, self._network_error = response, tap, network_error
        self._when_lost = weakref.finalize(self, tap.on_lost)

    def _is_harmless(self, error: BaseException) -> bool:
        """After a whole reply, a broken connection would only make the client ask again and get another sample."""
        self._tap.on_error()
        return self._tap.has_succeeded and isinstance(error, self._network_error)

    def _leave(self) -> None:
        self._when_lost.detach()
        self._tap.on_close()


class TappedStream(_Tapped):
    @cached_property
    def _chunks(self) -> Iterator[bytes]:
        return self._response.iter_bytes()

    def __iter__(self) -> Iterator[bytes]:
        while True:
            self._tap.on_read()
            try:
                chunk = next(self._chunks, None)
            except BaseException as error:
                if self._is_harmless(error):
                    return
                raise
            if chunk is None:
                self._tap.on_end_of_body()
                return
            self._tap.on_chunk(chunk)
            yield chunk

    def close(self) -> None:
        """Many clients stop at the finish reason. They have a whole answer, so this reads the last event for them."""
        try:
            with suppress(self._network_error):
                while self._tap.awaits_last_event and next(iter(self), None) is not None:
                    pass
            self._leave()
        finally:
            self._response.close()


class AsyncTappedStream(_Tapped):
    @cached_property
    def _chunks(self) -> AsyncIterator[bytes]:
        return self._response.aiter_bytes()

    def __aiter__(self) -> AsyncIterator[bytes]:
        return self

    async def __anext__(self) -> bytes:
        self._tap.on_read()
        try:
            chunk = await anext(self._chunks, None)
        except BaseException as error:
            if self._is_harmless(error):
                raise StopAsyncIteration from None
            raise
        if chunk is None:
            self._tap.on_end_of_body()
            raise StopAsyncIteration
        self._tap.on_chunk(chunk)
        return chunk

    async def aclose(self) -> None:
        """As `TappedStream.close` does, it reads the last event for a client that has a whole answer."""
        try:
            with suppress(self._network_error, StopAsyncIteration):
                while self._tap.awaits_last_event:
                    await anext(self)
            self._leave()
        finally:
            if isinstance(self._chunks, AsyncGenerator):
                # Another task may be in the middle of a read, which closing the response ends.
                with suppress(RuntimeError):
                    await self._chunks.aclose()
            await self._response.aclose()
