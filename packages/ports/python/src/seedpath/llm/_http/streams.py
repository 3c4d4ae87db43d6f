"""The bodies of streamed replies, which pass each chunk on as it arrives."""

from __future__ import annotations

import weakref
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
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
    def __iter__(self) -> Iterator[bytes]:
        chunks = self._response.iter_bytes()
        while True:
            self._tap.on_read()
            try:
                chunk = next(chunks, None)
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
        try:
            self._leave()
        finally:
            self._response.close()


class AsyncTappedStream(_Tapped):
    async def __aiter__(self) -> AsyncIterator[bytes]:
        chunks = self._response.aiter_bytes()
        try:
            while True:
                self._tap.on_read()
                try:
                    chunk = await anext(chunks, None)
                except BaseException as error:
                    if self._is_harmless(error):
                        return
                    raise
                if chunk is None:
                    self._tap.on_end_of_body()
                    return
                self._tap.on_chunk(chunk)
                yield chunk
        finally:
            if isinstance(chunks, AsyncGenerator):
                await chunks.aclose()

    async def aclose(self) -> None:
        try:
            self._leave()
        finally:
            await self._response.aclose()
