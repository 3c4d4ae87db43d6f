"""The two ways in which a transport gets its seeds: one for each call from `seeds`, or the one that is `seed`."""

import warnings
from typing import NamedTuple

from ..._errors import describe
from ..._json_text import JsonObject
from .._calls.carrier import Carrier
from .._calls.ignored import Ignored, stripped
from .._calls.request_digest import Address, hash_request, with_ids_numbered
from .._calls.ticket import Ticket
from .._providers import Provider
from .._wire.fields import first_at
from .._wire.protocols import Protocol
from .headers import read_overrides
from .observe import SeededCall
from .outgoing import Outgoing


class CallRequest(NamedTuple):
    """A call before it is seeded."""

    outgoing: Outgoing
    address: Address
    protocol: Protocol
    body: JsonObject
    # The row that says where its seed goes, or None at a path that no row has.
    serving: Provider | None


class RunSeeder:
    is_per_call = True

    def __init__(self, provider: Provider, carrier: Carrier) -> None:
        self._provider, self._carrier = provider, carrier
        self.is_seeding, self.replaces = not carrier.is_disabled, carrier.replaces_own_seed
        self._has_warned = False

    def begin(self, request: CallRequest) -> tuple[int | None, Ticket | None]:
        outgoing, address, protocol, body, serving = request
        overrides = read_overrides(outgoing.headers)
        ticket = self._carrier.begin(
            self._provider, protocol, body, address, overrides, serving=serving, is_known=serving is not None
        )
        return ticket.seed, ticket

    def note(self, request: CallRequest, ticket: Ticket | None, call: SeededCall) -> None:
        if ticket and call.status == "kept" and ticket.seed not in (None, call.seed) and not self._has_warned:
            self._has_warned = True
            cause = f"A request named {describe(ticket.place.name)} has a seed of its own, which is sent in place of"
            fix = 'If every call has that seed, repetitions are copies. Pass on_own_seed="replace" to overwrite it.'
            warnings.warn(f"{cause} the derived one. {fix}", stacklevel=2)


class FixedSeeder:
    is_per_call = replaces = False

    def __init__(self, seed: int | None, ignored: Ignored, is_recorded: bool) -> None:
        self._seed, self._ignored, self._is_recorded = seed, ignored, is_recorded
        self.is_seeding = seed is not None
        # The digests of the requests so far. The set is dropped after the warning about a repeated request.
        self._answered = set[str]() if self.is_seeding else None

    def begin(self, request: CallRequest) -> tuple[int | None, Ticket | None]:
        return self._seed, None

    def note(self, request: CallRequest, ticket: Ticket | None, call: SeededCall) -> None:
        """Recordings make copies even where the endpoint takes no seed."""
        answered, is_pinned = self._answered, self._is_recorded or call.status in ("sent", "kept")
        field = (request.serving and request.serving.wire_field) or "seed"
        is_greedy = first_at(request.body, [".".join([*field.split(".")[:-1], "temperature"])]) == 0
        if answered is None or not call.ok or not is_pinned or is_greedy:
            return
        body = with_ids_numbered(stripped(request.body, self._ignored), request.protocol)
        digest = hash_request(request.address.to_json(), body)
        if digest not in answered:
            answered.add(digest)
            return
        self._answered = None
        cause = (
            "The same request was sent twice with the same seed while sampling is on, so the second reply is a copy."
        )
        warnings.warn(f"{cause} Pass seeds and name in place of seed to give each call its own seed.", stacklevel=2)
