"""Follows a streamed reply on its way to the client."""

from .._stores.recording_file import Reply
from .._wire.replies import StreamReader, Verdict, judge_reply
from .exchange import Exchange


class Tap:
    """A client may stop at the last event, or retry at an error, so the call ends before the client sees either."""

    def __init__(self, exchange: Exchange, status: int, content_type: str | None) -> None:
        self._exchange, self._head = exchange, (status, content_type)
        self._reader = StreamReader(exchange.expected)
        self._has_ended = self.has_succeeded = False
        exchange.set_unread(True)

    @property
    def awaits_last_event(self) -> bool:
        return not self._has_ended and self._reader.awaits_last_event

    def on_read(self) -> None:
        self._exchange.set_unread(False)

    def on_chunk(self, chunk: bytes) -> None:
        verdict = self._reader.push(chunk)
        if self._has_ended:
            self._exchange.amend(Reply(*self._head, self._reader.whole_events))
        elif verdict:
            self._end(self._reader.whole_events, verdict)
        self._exchange.set_unread(True)

    def on_end_of_body(self) -> None:
        body = self._reader.body
        if self._has_ended:
            self._exchange.amend(Reply(*self._head, body))
        else:
            self._end(body, judge_reply(self._exchange.expected, body))

    def on_close(self) -> None:
        """The client has closed the stream. The reply may be complete even so, but for its final blank line."""
        if not self._has_ended:
            self.on_end_of_body()

    def on_error(self) -> None:
        """The client will see an error, so the call has failed whatever has arrived."""
        if not self._has_ended:
            body = self._reader.body
            self._end(body, Verdict("it was broken off", judge_reply(self._exchange.expected, body).events))

    def on_lost(self) -> None:
        """The stream was garbage-collected without being closed.

        Its sample index is not released, because a later seed would then depend on when the garbage collector ran.
        """
        self._has_ended = True
        self._exchange.fail(frees_sample=False)

    def _end(self, body: bytes, verdict: Verdict) -> None:
        self._has_ended = True
        try:
            self._exchange.finish(Reply(*self._head, body), verdict, is_streamed=True)
        except BaseException:
            self._exchange.fail()
            raise
        self.has_succeeded = verdict.failure is None
