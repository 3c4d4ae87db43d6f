"""One call from its start to its end, and its line in the call log (rule calls-11)."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import Literal, NamedTuple

from ..._checks import MAX_SAFE_INTEGER
from ..._json_text import JsonObject
from .._providers import Provider
from .place import Origin, Place

Status = Literal["sent", "kept", "unseeded", "omitted", "unsent"]


class Outcome(NamedTuple):
    """How a call ended. `ok` is true only for a finished, successful reply."""

    status: Status
    sent_seed: int | None = None
    ok: bool = False
    model: str | None = None
    fingerprint: str | None = None
    reply_digest: str | None = None
    replayed: bool = False
    recording: str | None = None
    # The id of the row that served the call, where that is not the row that its seed was fitted to.
    provider: str | None = None


@dataclass
class Ticket:
    """A call that has begun. It holds its sample index, and releases it only if the call ends in failure."""

    origin: Origin
    place: Place
    provider: Provider
    constant: bool
    # With the generator's prefix, the turn and the sample.
    path: str
    turn: int
    sample: int
    derived_seed: int | None
    # The derived seed fitted to the provider's range, which is the one to send. None when seeding is disabled.
    seed: int | None
    request_digest: str
    free_sample: Callable[[], None]
    write_line: Callable[[JsonObject], None] | None
    _ended: Lock = field(default_factory=Lock)

    def end(self, outcome: Outcome, *, frees_sample: bool = True) -> None:
        """Reports how the call ended, which must happen before the client learns it.

        Calling it again has no effect. It may raise a `SeedingError` with the code `log-failed`.
        """
        if not self._ended.acquire(blocking=False):
            return
        try:
            if self.write_line:
                self.write_line(_line(self, outcome))
        except BaseException:
            # The client will see a failure, so its retry must get the same seed.
            self.free_sample()
            raise
        if frees_sample and not outcome.ok:
            self.free_sample()


def _exact(integer: int | None) -> int | str | None:
    """Other languages' JSON readers would round a larger number."""
    return integer if integer is None or abs(integer) <= MAX_SAFE_INTEGER else str(integer)


def _line(ticket: Ticket, outcome: Outcome) -> JsonObject:
    origin, place, row = ticket.origin, ticket.place, ticket.provider
    fitting: JsonObject = {}
    if ticket.seed != ticket.derived_seed:
        fitting["range"] = {"min": _exact(row.min), "max": _exact(row.max), "reserved": list(row.reserved)}
    return {
        "format": 1,
        "kind": "call",
        "scheme": origin.scheme,
        "global_seed": origin.global_seed,
        "task_id": place.task,
        "by_content": place.by_content,
        "rep_index": place.repetition,
        "constant": ticket.constant,
        "path": ticket.path,
        "turn": ticket.turn,
        "sample": ticket.sample,
        "seed": ticket.derived_seed,
        **fitting,
        "sent_seed": _exact(outcome.sent_seed) if outcome.status in ("sent", "kept") else None,
        "status": outcome.status,
        "provider": outcome.provider or row.id,
        "model": outcome.model,
        "fingerprint": outcome.fingerprint,
        "ok": outcome.ok,
        "replayed": outcome.replayed,
        "recording": outcome.recording,
        "request_digest": ticket.request_digest,
        "reply_digest": outcome.reply_digest if outcome.ok else None,
    }
