"""The extra checks of a call log: each seed must have taken effect, and no reply may be a copy of another."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from .calls import Call
from .rows import Row
from .wording import Place, counted

# A callback that gets a finding's label, the seed that it is about, and a readable explanation.
Report = Callable[[str, Place, str], None]
_RowKey = tuple[str, str | None, int | None, str | None]

_UNANSWERED = "failed without a retry that succeeded"
_SHARING = "had the seed of a different request with the same name and turn"
_KEPT = "sent the seed that was already in the request, so they can be repeated only from their recordings"


@dataclass
class CallCounts:
    """A retry counts as a separate call. The first three fields add up to all calls, and the others count faults."""

    answered: int = 0
    replayed: int = 0
    failed: int = 0
    unseeded: int = 0
    not_sent: int = 0
    copies: int = 0

    @property
    def ok(self) -> bool:
        return self.answered + self.replayed > 0 and self.unseeded + self.not_sent + self.copies == 0


@dataclass(slots=True)
class _RowOfCalls:
    """The successful calls of one task and repetition."""

    # The calls' seeds, in the form of a manifest's row.
    row: Row
    # For each seed, the digest of the first request that used it. The key is whether the seed is constant, and its
    # path.
    requests: dict[tuple[bool, str], str] = field(default_factory=dict)
    asked: set[str] = field(default_factory=set)


def _row_key(call: Call) -> _RowKey:
    return call.scheme, call.global_seed, call.rep_index, call.task_id


def _why_not_sent(call: Call) -> str | None:
    """Why the derived seed had no effect on a call, if it had none."""
    if call.sent_seed == call.fitted and call.status in ("sent", "kept"):
        return None
    if call.status == "sent":
        return f"{call.sent_text or 'no seed'} was sent in place of {call.fitted}"
    if call.status == "unsent":
        return "the call was refused, or had no recording to replay"
    if call.recording is not None:
        return None
    if call.status == "kept":
        return f"the request's own seed {call.sent_text or 'null'} was sent in place of {call.fitted}"
    return f"no seed was sent to {call.provider}, and the reply was not recorded"


class CallCheck:
    def __init__(self, report: Report) -> None:
        self.counts = CallCounts()
        self._report = report
        self._rows: dict[_RowKey, _RowOfCalls] = {}
        # Where each request was first answered under each seed.
        self._answered: dict[tuple[str, str, str], tuple[int, Row, str]] = {}
        self._first_replies: dict[str, str | None] = {}
        self._failed: list[Call] = []
        self._tallies: Counter[str] = Counter()
        self._first_of_tally: dict[str, Call] = {}
        self._asked_again = 0
        self._answered_otherwise = 0

    def add(self, call: Call) -> None:
        if not call.ok:
            self.counts.failed += 1
            # Whether a failure matters depends on a retry, which may stand anywhere in the file.
            self._failed.append(call)
            return
        self.counts.replayed += call.replayed
        self.counts.answered += not call.replayed
        row = self._add_to_row(call)
        if self._check_sent(call) and call.status == "kept" and call.sent_seed != call.seed:
            self._tally(_KEPT, call)
        self._check_copy(call, row)

    def finish(self) -> tuple[list[Row], list[str]]:
        """Gives the rows that the successful calls make, and the warnings."""
        for call in self._failed:
            entry = self._rows.get(_row_key(call))
            if entry is None or call.request_digest not in entry.asked:
                self._tally(_UNANSWERED, call)
                self._check_sent(call)
        warnings = [
            f"{counted(self._tallies[what], 'call')} {what}, first at line {first.line} ({first.place()})."
            for what in (_UNANSWERED, _SHARING, _KEPT)
            if (first := self._first_of_tally.get(what))
        ]
        if self._asked_again and not self._answered_otherwise:
            requests = f"{counted(self._asked_again, 'request')} that came again with a different seed"
            causes = "The temperature may be 0, or a cache may ignore the seed."
            warnings.append(f"Each of {requests} got the same reply. {causes}")
        return [entry.row for entry in self._rows.values()], warnings

    def _tally(self, what: str, call: Call) -> None:
        self._tallies[what] += 1
        self._first_of_tally.setdefault(what, call)

    def _add_to_row(self, call: Call) -> Row:
        key, slot = _row_key(call), (call.constant, call.path)
        entry = self._rows.get(key)
        if entry is None:
            entry = self._rows[key] = _RowOfCalls(call.row())
        elif slot not in entry.requests:
            entry.row.seeds += call.row().seeds
        entry.asked.add(call.request_digest)
        is_shared = entry.requests.setdefault(slot, call.request_digest) != call.request_digest
        if is_shared and call.status == "sent" and not call.constant:
            self._tally(_SHARING, call)
        return entry.row

    def _check_sent(self, call: Call) -> bool:
        if call.seed is None:
            self.counts.unseeded += 1
            self._report(f"unseeded at line {call.line}", call.place(), "seeding was disabled")
            return False
        cause = _why_not_sent(call)
        if cause:
            self.counts.not_sent += 1
            self._report(f"not sent at line {call.line}", call.place(), cause)
        return cause is None

    def _check_copy(self, call: Call, row: Row) -> None:
        # Two replies are copies if the same request had the same seed or, when no seed was sent, the same recording.
        source = call.sent_text or call.recording
        if call.constant or source is None:
            return
        here = (call.line, row, call.path)
        line, earlier_row, path = self._answered.setdefault((call.request_digest, source, call.provider), here)
        if line != call.line:
            self.counts.copies += 1
            how = f"seed {source}" if call.sent_text else "recording"
            has_same_name = earlier_row is row and path == call.path
            by_chance = ", by chance. The wide scheme makes such collisions rarer" if call.status == "sent" else ""
            hint = ", and the same name. Does the file hold two runs?" if has_same_name else by_chance
            cause = f"line {line} has the same request and the same {how}{hint}"
            self._report(f"copy at line {call.line}", call.place(), cause)
        elif call.request_digest in self._first_replies:
            self._asked_again += 1
            self._answered_otherwise += self._first_replies[call.request_digest] != call.reply_digest
        else:
            self._first_replies[call.request_digest] = call.reply_digest
