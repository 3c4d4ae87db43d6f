"""Rules recordings-6 to recordings-9: whether a reply is finished and successful."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..._json_text import JsonObject, canonical, parse_json
from .fields import first_at, values_at
from .framing import EVENT_TEXTS, CutOff, FailedReply, ReportedError, decoded, framing_of, size_of_whole_events
from .protocols import Protocol
from .reply_digest import answers_of

_DONE = "[DONE]"


class Expectation(NamedTuple):
    """What a request asked for."""

    protocol: Protocol
    is_stream: bool
    answer_count: int | float


class Verdict(NamedTuple):
    # Why the reply is not a finished, successful one, or None.
    failure: str | None
    # All the events that could be read, even if the reply failed.
    events: Sequence[object] = ()
    # The events up to the one that ends the stream.
    counted_events: Sequence[object] = ()
    is_cut_off: bool = False
    # Whether a client may take the reply for an answer, since it sees no error.
    fails_quietly: bool = False


def expectation_of(protocol: Protocol, ending: str, request: JsonObject) -> Expectation:
    count = first_at(request, protocol["reply"]["count"])
    is_stream = request.get("stream") is True or "stream" in ending.lower()
    return Expectation(protocol, is_stream, count if isinstance(count, int | float) else 1)


def _is_among(value: object, listed: Sequence[str | bool]) -> bool:
    # Python would take 1 for True.
    return type(value) in (str, bool) and value in listed


class _Reading:
    """What the events so far have shown. Its methods raise `FailedReply`."""

    def __init__(self, expected: Expectation) -> None:
        self._expected, self._rules = expected, expected.protocol["reply"]
        self.events: list[object] = []
        self._count_at_end: int | None = None
        self._finished: dict[str, bool] = {}
        self.has_last_event = self._is_blocked = False

    def add_framed(self, body: bytes, framing: str) -> None:
        if framing not in self._expected.protocol["framings"]:
            raise CutOff("it is not in the form that this endpoint answers in")
        for text in EVENT_TEXTS[framing](body):
            if text.strip() == _DONE:
                self.has_last_event |= self._rules["last_event"] == _DONE
            else:
                try:
                    self.add_to_stream(parse_json(text))
                except ValueError:
                    raise CutOff("one of its events is not JSON") from None
            if self._count_at_end is None and self.has_ended():
                self._count_at_end = len(self.events)

    def add_to_stream(self, event: object) -> None:
        rules = self._rules
        for position, answer in enumerate(self._add(event)):
            index = first_at(answer, [rules["index"]]) if rules["index"] else None
            number = str(position) if index is None else canonical(index)
            self._finished[number] = self._has_reason(answer) or self._finished.get(number, False)
        if isinstance(last := rules["last_event"], dict):
            self.has_last_event |= _is_among(first_at(event, [last["field"]]), last["values"])

    def has_ended(self) -> bool:
        last, finished = self._rules["last_event"], self._finished
        if isinstance(last, dict):
            return self.has_last_event or self._is_blocked
        is_complete = len(finished) >= self._expected.answer_count if last is None else self.has_last_event
        return (self._is_blocked or (is_complete and len(finished) > 0)) and all(finished.values())

    def is_answered(self) -> bool:
        return bool(self._finished) and all(self._finished.values())

    def check_end(self) -> None:
        if not self.has_ended():
            raise FailedReply("an answer is not finished") if self.has_last_event else CutOff("it stops before its end")

    def add_document(self, events: Iterable[object]) -> None:
        answers = [answer for event in events for answer in self._add(event)]
        if not answers and not self._is_blocked:
            raise FailedReply("it has no answer")
        for answer in answers:
            if not self._has_reason(answer):
                raise FailedReply("an answer is not finished")
            if self._rules["content"] and first_at(answer, self._rules["content"]) is None:
                raise FailedReply("an answer has no content")

    def add_any_json(self, items: list[object]) -> None:
        if items in ([], [{}]):
            raise FailedReply("it is empty")
        # Such a list may hold anything, such as the vectors of an embedding.
        for event in items if all(isinstance(item, dict) for item in items) else [{"document": items}]:
            self._add(event)

    def verdict(self, failure: FailedReply | None = None) -> Verdict:
        if failure:
            is_quiet = bool(self.events) and not isinstance(failure, ReportedError)
            return Verdict(str(failure), self.events, is_cut_off=isinstance(failure, CutOff), fails_quietly=is_quiet)
        return Verdict(None, self.events, self.events[: self._count_at_end])

    def _add(self, event: object) -> list[object]:
        if not isinstance(event, dict):
            raise FailedReply("one of its events is not a JSON object")
        self.events.append(event)
        for member in ("type", "event_type", "object"):
            kind = event.get(member)
            if isinstance(kind, str) and (kind == "error" or kind.endswith(("response.error", "response.failed"))):
                raise ReportedError("it reports an error")
        for field in ("error", *self._rules["errors"]):
            if any(values_at(event, field)):
                raise ReportedError("it reports an error")
        self._is_blocked |= first_at(event, self._rules["blocked"]) is not None
        return answers_of(event, self._rules)

    def _has_reason(self, answer: object) -> bool:
        reason, finished = first_at(answer, self._rules["finish"]), self._rules["finished"]
        if reason is None or _is_among(reason, self._rules["pending"]):
            return False
        if finished is not None and not _is_among(reason, finished):
            raise FailedReply(f"an answer ended with the reason {canonical(reason)[:80]}")
        return True


def _document_in(body: bytes) -> object:
    try:
        return parse_json(decoded(body))
    except ValueError:
        return None


def judge_reply(expected: Expectation, body: bytes) -> Verdict:
    reading, framing = _Reading(expected), framing_of(body) or "sse"
    document = _document_in(body) if framing == "json-lines" else None
    items = document if isinstance(document, list) else [document]
    try:
        if document is None:
            reading.add_framed(body, framing)
            reading.check_end()
        elif not expected.protocol["reply"]["finish"]:
            reading.add_any_json(items)
        elif expected.is_stream:
            for item in items:
                reading.add_to_stream(item)
            reading.check_end()
        else:
            reading.add_document(items)
    except FailedReply as failure:
        return reading.verdict(failure)
    return reading.verdict()


class StreamReader:
    """Reads a stream as it arrives, to find the chunk after which a client may stop reading."""

    def __init__(self, expected: Expectation) -> None:
        self._reading: _Reading | None = _Reading(expected)
        self._framing: str | None = None
        self._body = bytearray()
        self._size_read = 0

    @property
    def body(self) -> bytes:
        return bytes(self._body)

    @property
    def whole_events(self) -> bytes:
        """The body without an event that has only begun."""
        return bytes(self._body[: self._size_read])

    @property
    def awaits_last_event(self) -> bool:
        """Whether every answer has its finish reason, and only the stream's last event is missing."""
        return self._reading is not None and self._reading.is_answered()

    def push(self, chunk: bytes) -> Verdict | None:
        """Gives a verdict once at most: at the stream's last event, or at one that makes it fail."""
        self._body += chunk
        self._framing = self._framing or framing_of(self.body)
        if self._framing is None:
            return None
        rest = bytes(self._body[self._size_read :])
        size = size_of_whole_events(rest, self._framing)
        self._size_read += size
        if not size or (reading := self._reading) is None:
            return None
        try:
            reading.add_framed(rest[:size], self._framing)
            if not reading.has_last_event and not reading.has_ended():
                return None
            reading.check_end()
        except FailedReply as failure:
            self._reading = None
            # A body that is not JSON Lines may still be one JSON document, which can be told only when it has ended.
            return None if self._framing == "json-lines" and not reading.events else reading.verdict(failure)
        self._reading = None
        return reading.verdict()


def first_text(events: Iterable[object], fields: Sequence[str]) -> str | None:
    """The first text that is not empty in one of these fields."""
    for event in events:
        for field in fields:
            for value in values_at(event, field):
                if isinstance(value, str) and value:
                    return value
    return None
