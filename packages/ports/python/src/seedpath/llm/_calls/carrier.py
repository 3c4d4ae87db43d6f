"""Gives each call its seed, by the rules of spec/rules/calls.md.

    carrier = Carrier(seeds, name="agent", log=CallLog("calls.jsonl"))
    ticket = carrier.begin(provider, protocol, body, Address("/v1/chat/completions"), Overrides(task="t"))
    ...  # Send the request with ticket.seed.
    ticket.end(Outcome("sent", ticket.seed, ok=True, reply_digest=reply_digest(protocol, [reply])))

Every ticket must be ended, also when its call fails or is cancelled, or a retry would get another seed.
"""

import warnings
from collections.abc import Hashable
from functools import partial
from typing import Literal

from ..._checks import check_flag, check_path
from ..._errors import SeedingError, describe
from ..._seed_generator import SeedGenerator
from .._apply_seed import seed_field
from .._providers import Provider, fit_seed
from .._stores.call_log import CallLog
from .._wire.fields import first_at, without
from .._wire.json_text import JsonObject, canonical
from .._wire.protocols import Protocol
from .conversation import id_of_content, turn_of
from .ignored import NOTHING, Ignored, masked_body, without_ignored_fields
from .place import Overrides, Place, derive_at, full_path, origin_of, place_of
from .request_digest import Address, hash_request, with_ids_numbered
from .samples import Samples
from .ticket import Ticket

TaskFrom = Literal["generator", "content"]
OnOwnSeed = Literal["keep", "replace"]

_NO_OVERRIDES = Overrides()


def check_choice(value: object, option: str, *choices: str) -> None:
    if not isinstance(value, str) or value not in choices:
        mend = "Choose " + " or ".join(f'"{choice}"' for choice in choices)
        raise SeedingError("invalid-options", f"The option {option} is {describe(value)}. {mend}.")


class Carrier:
    """What all calls through one transport or plug-in share. It is safe across threads, and never waits."""

    def __init__(
        self,
        seeds: SeedGenerator,
        *,
        name: str,
        task_from: TaskFrom = "generator",
        per_repetition: bool = True,
        on_own_seed: OnOwnSeed = "keep",
        ignored: Ignored = NOTHING,
        log: CallLog | None = None,
    ) -> None:
        check_choice(task_from, "task_from", "generator", "content")
        check_choice(on_own_seed, "on_own_seed", "keep", "replace")
        if log is not None and not isinstance(log, CallLog):
            raise SeedingError("invalid-options", f'The option log is {describe(log)}. Pass CallLog("calls.jsonl").')
        self._origin, self._name = origin_of(seeds), check_path(name)
        self._by_content, self._per_repetition = task_from == "content", check_flag(per_repetition, "per_repetition")
        self._ignored, self._log = ignored, log
        self.is_disabled = self._origin.global_seed is None
        self.replaces_own_seed = on_own_seed == "replace" and not self.is_disabled
        self._samples = Samples()
        # The first request at each name and turn. It is None once there is no more need to watch.
        self._first_digests: dict[Hashable, str] | None = None if self.is_disabled else {}

    def begin(
        self,
        provider: Provider,
        protocol: Protocol,
        body: JsonObject,
        address: Address,
        overrides: Overrides = _NO_OVERRIDES,
    ) -> Ticket:
        """`body` is the request before it is seeded, as plain JSON values in the protocol's form. It is not changed."""
        visible = without_ignored_fields(body, self._ignored)
        read_id = partial(id_of_content, visible, protocol, self._ignored) if self._by_content else None
        place = place_of(self._origin, self._name, overrides, read_id, self._per_repetition)
        turn = turn_of(body, protocol)

        own_seed = None
        if field := seed_field(provider, body):
            own_seed = None if self.replaces_own_seed else first_at(body, [field])
            visible = without(visible, field)
        digest = hash_request(address.to_json(), with_ids_numbered(masked_body(visible, self._ignored), protocol))
        if own_seed is None:
            self._watch_for_shared_seed(place, turn, digest)

        identity = place.task, place.repetition, place.name, digest, own_seed is None or canonical(own_seed)
        sample = self._samples.take(identity)
        free_sample = partial(self._samples.free, identity, sample)
        path = place.name + (f"/turn/{turn}" if turn else "") + (f"/sample/{sample}" if sample else "")
        try:
            derived = derive_at(self._origin, place, path, self._per_repetition)
        except BaseException:
            free_sample()
            raise
        return Ticket(
            origin=self._origin,
            place=place,
            provider=provider,
            constant=not self._per_repetition,
            path=full_path(self._origin, path),
            turn=turn,
            sample=sample,
            derived_seed=derived,
            seed=None if derived is None else fit_seed(derived, provider),
            request_digest=digest,
            free_sample=free_sample,
            write_line=self._log._append if self._log else None,
        )

    def _watch_for_shared_seed(self, place: Place, turn: int, digest: str) -> None:
        first_digests = self._first_digests
        if first_digests is None or first_digests.setdefault((place, turn), digest) == digest:
            return
        self._first_digests = None
        cause = f"Different requests have the name {describe(place.name)} and turn {turn}, so they share a seed."
        warnings.warn(f"{cause} Give each agent or step its own name, as with the header Seedpath-Name.", stacklevel=2)
