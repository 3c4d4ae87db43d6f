"""One seeded call, from looking up its recording to reporting how it ended. It never waits or uses the network."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import Literal

from ..._errors import SeedingError
from .._calls.ticket import Outcome, Ticket
from .._stores.recording_file import Recording, Reply, damaged
from .._stores.slot import Slot
from .._wire.replies import Expectation, Verdict, first_text, judge_reply
from .._wire.reply_digest import reply_digest
from .observe import SeededCall

_NO_REPLY = Verdict("no reply came")
_UNFINISHED = (
    "A reply did not finish, so the same request gets the same seed again, as a retry should. "
    "If your program accepts this reply and then asks for another sample, it will get a copy."
)


@dataclass
class Exchange:
    """Its owner must end it with a replay, `finish` or `fail`, or its sample index and its claim are never released."""

    # The body to send.
    content: bytes
    expected: Expectation
    # What is known before any reply.
    planned: SeededCall
    fingerprint_field: str | None
    ticket: Ticket | None
    slot: Slot | None
    observe: Callable[[SeededCall], None] | None
    _is_sent: bool = False
    # The body that this call stored, if it did.
    _stored: bytes | None = None
    _reported: Lock = field(default_factory=Lock)

    def look_up(self) -> Reply | Literal["send", "wait", "missing"]:
        found = self.slot.look_up() if self.slot else "send"
        self._is_sent = found == "send"
        return self._replay(found) if isinstance(found, Recording) else found

    def explain_miss(self) -> SeedingError:
        assert self.slot
        return self.slot.explain_miss()

    def set_unread(self, is_unread: bool) -> None:
        if self.slot:
            self.slot.set_unread(is_unread)

    def fail(self, *, frees_sample: bool = True) -> None:
        """Ends a call that has no reply. It does nothing to one that has ended."""
        if self.slot:
            self.slot.release()
        if not self._is_sent:
            if self.ticket:
                self.ticket.end(Outcome("unsent"))
        elif self._report(_NO_REPLY, frees_sample=frees_sample) and self.slot:
            self.slot.warn_of_failed_refresh()

    def finish(self, reply: Reply, verdict: Verdict, *, is_streamed: bool) -> Reply:
        """Returns the reply for the client. Unless it was streamed, it may be one that another worker stored."""
        slot = self.slot
        if slot is None:
            self._report(verdict)
            return reply
        try:
            content = slot.content_for(reply, verdict.failure, *self._backend_of(verdict))
            is_stored = content is not None and slot.store(content)
        finally:
            slot.release()
        if content is None:
            self._report(verdict)
            slot.warn_of_failed_refresh()
        elif is_stored:
            self._stored = reply.body
            self._report(verdict, recording=slot.key)
        elif not is_streamed and (earlier := slot.earlier_recording()):
            return self._replay(earlier)
        else:
            raise slot.beaten()
        return reply

    def amend(self, reply: Reply) -> None:
        """Takes the whole reply again, when a stream has gone on after its last event."""
        if self.slot and self._stored is not None and len(reply.body) > len(self._stored):
            verdict, self._stored = judge_reply(self.expected, reply.body), None
            content = None
            try:
                content = self.slot.content_for(reply, verdict.failure, *self._backend_of(verdict))
            finally:
                self.slot.amend(content)
            self._stored = None if content is None else reply.body

    def _replay(self, recording: Recording) -> Reply:
        verdict = judge_reply(self.expected, recording.reply.body)
        # If the reply has its digest, it is what the recorded run really got, even if it looks cut off.
        if verdict.is_cut_off and not recording.has_digest:
            raise damaged(recording.file, "its reply is cut off")
        if verdict.failure:
            cause = f"The reply in {recording.file} is replayed as it is, although {verdict.failure}."
            warnings.warn(f"{cause} Delete the file to ask again.", stacklevel=2)
        self._report(verdict, recording=recording.file.stem, replayed=True)
        return recording.reply

    def _backend_of(self, verdict: Verdict) -> tuple[str | None, str | None]:
        """The model and the fingerprint, as the reply names them."""
        model = first_text(verdict.events, self.expected.protocol["reply"]["model"])
        return model, first_text(verdict.events, [self.fingerprint_field]) if self.fingerprint_field else None

    def _report(
        self, verdict: Verdict, *, recording: str | None = None, replayed: bool = False, frees_sample: bool = True
    ) -> bool:
        """Reports how the call ended and returns True, or returns False if it was already reported."""
        ticket, (provider, seed, status, model_asked_for, *_) = self.ticket, self.planned
        model, fingerprint = self._backend_of(verdict)
        model, ok = model or model_asked_for, verdict.failure is None
        is_logged = ok and ticket and ticket.write_line
        digest = reply_digest(self.expected.protocol, verdict.counted_events) if is_logged else None
        if not self._reported.acquire(blocking=False):
            return False
        if ticket:
            outcome = Outcome(status, seed, ok, model, fingerprint, digest, replayed, recording, provider)
            ticket.end(outcome, frees_sample=frees_sample)
            if verdict.fails_quietly and ticket.seed is not None and self.observe and not self.slot:
                warnings.warn(_UNFINISHED, stacklevel=2)
        if self.observe:
            self.observe(SeededCall(provider, seed, status, model, fingerprint, ok, replayed))
        return True
