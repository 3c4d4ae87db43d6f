"""One attempt at one sample in one epoch."""

from collections.abc import Callable

from inspect_ai.hooks import BeforeModelGenerate
from inspect_ai.log._samples import ActiveSample

from .._default_generator import DefaultSeedGenerator
from .._json_text import JsonObject
from ..llm._calls.carrier import Carrier
from ..llm._calls.place import Overrides
from ..llm._calls.request_digest import Address
from ..llm._calls.ticket import Ticket
from ._chat import PROTOCOL, body_of, grader_codes, without_codes
from ._endpoints import row_of
from ._names import Spans, is_scoring, task_id_of
from ._notices import Notices


class Attempt:
    """Counts identical requests from 0, so that a sample that Inspect retries gets the same seeds again.

    Its lines are written to the call log only when it ends, because only then is it known whether Inspect keeps its
    replies.
    """

    def __init__(
        self, sample: ActiveSample, global_seed: int, notices: Notices, write: Callable[[JsonObject], None]
    ) -> None:
        self.id = sample.id
        task_id = task_id_of(sample.task, sample.sample.id)
        seeds = DefaultSeedGenerator(global_seed, task_id=task_id, rep_index=sample.epoch - 1, record=False)
        self._solving = Carrier(seeds, name="solver")
        self._scoring = Carrier(seeds, name="scorer", per_repetition=False)
        self._spans, self._notices, self._write = Spans(sample.transcript), notices, write
        self._lines: list[JsonObject] = []
        self._first_requests: dict[tuple[str, int], str] = {}
        self._has_ended = self._is_discarded = False

    def begin_call(self, request: BeforeModelGenerate, role: str | None) -> Ticket:
        body, carrier = body_of(request), self._scoring if is_scoring() else self._solving
        if is_scoring() and (codes := grader_codes(request)):
            body = without_codes(body, codes)
            cause = "Inspect puts a random code in this grader's prompt, so the same seed can give different replies."
            self._notices.warn(f"{cause} A template without {{grader_nonce}} avoids this, but is easier to fool.")
        name = Overrides(name=self._spans.name_of_call(role))
        # This is not the body that is really sent, so the `Carrier` must neither look for a seed in it nor warn about
        # it.
        ticket = carrier.begin(row_of(request.model_name), PROTOCOL, body, Address(""), name, is_known=False)
        ticket.write_line = self._add_line
        self._watch_for_shared_seed(ticket.place.name, ticket.turn, ticket.request_digest)
        return ticket

    def _watch_for_shared_seed(self, name: str, turn: int, digest: str) -> None:
        if self._first_requests.setdefault((name, turn), digest) != digest:
            cause = f"Different requests in one sample have the name {name} and the same turn, so they share a seed."
            self._notices.warn(f'{cause} Put each in a span of its own: async with span("NAME", type="seedpath").')

    def end(self, *, is_discarded: bool) -> None:
        self._has_ended, self._is_discarded = True, is_discarded
        lines, self._lines = self._lines, []
        for line in lines:
            self._add_line(line)

    def _add_line(self, line: JsonObject) -> None:
        if not self._has_ended:
            self._lines.append(line)
        elif self._is_discarded:
            # The next attempt sends the same requests with the same seeds. These calls are logged as failed, because
            # `verify` would report two successful ones as copies.
            self._write({**line, "ok": False, "reply_digest": None})
        else:
            self._write(line)
