"""Gives each call its seed, by the rules of spec/rules/calls.md.

    carrier = Carrier(seeds, name="agent", log=CallLog("calls.jsonl"))
    ticket = carrier.begin(provider, protocol, body, Address("/v1/chat/completions"), Overrides(task="t"))
    ...  # Send the request with ticket.seed.
    ticket.end(Outcome("sent", ticket.seed, ok=True, reply_digest=reply_digest(protocol, [reply])))

Every ticket must be ended, also when its call fails or is cancelled, or a retry would get another seed.
"""

import warnings
from collections.abc import Callable, Hashable
from functools import partial
from threading import RLock
from typing import Literal

from ..._checks import check_flag, check_path
from ..._errors import SeedingError, describe
from ..._json_text import JsonObject, canonical
from ..._seed_generator import SeedGenerator
from .._apply_seed import integer_in_body, seed_field
from .._options import check_choice
from .._providers import Provider, fit_seed
from .._wire.fields import first_at, without
from .._wire.protocols import Protocol
from .call_log import CallLog
from .conversation import id_of_content, turn_of
from .ignored import NOTHING, Ignored, masked_body, without_ignored_fields
from .place import Overrides, Place, derive_at, full_path, origin_of, place_of
from .request_digest import Address, hash_request, with_ids_numbered
from .samples import Samples
from .ticket import Ticket

TaskFrom = Literal["generator", "content"]
OnOwnSeed = Literal["keep", "replace"]

_NO_OVERRIDES = Overrides()


class Carrier:
    """The state that all calls through one transport or plug-in share. It is safe across threads, and never waits."""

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
        # This counts the calls at each name and turn, to notice shared seeds. It is dropped after that warning has been
        # given.
        self._calls_at_turn = None if self.is_disabled else Samples()
        # The garbage collector may end an abandoned call in a thread that holds the lock already.
        self._lock = RLock()

    def begin(
        self,
        provider: Provider,
        protocol: Protocol,
        body: JsonObject,
        address: Address,
        overrides: Overrides = _NO_OVERRIDES,
        *,
        serving: Provider | None = None,
        is_known: bool = True,
    ) -> Ticket:
        """Gives a call its seed, which is fitted to the range of `provider`.

        `body` is the request before it is seeded, as plain JSON values in the protocol's form. It is not changed. If
        another row than `provider` says which field the seed goes in, pass it as `serving`. `is_known` is False for a
        call to a path that no row has, which has no field for a seed.
        """
        visible = without_ignored_fields(body, self._ignored)
        read_id = partial(id_of_content, visible, protocol, self._ignored) if self._by_content else None
        place = place_of(self._origin, self._name, overrides, read_id, self._per_repetition)
        turn = turn_of(body, protocol)

        own_seed = None
        if is_known and (field := seed_field(serving or provider, body)):
            own_seed = None if self.replaces_own_seed else first_at(body, [field])
            visible = without(visible, field)
        digest = hash_request(address.to_json(), with_ids_numbered(masked_body(visible, self._ignored), protocol))

        request = digest, _identity_of(own_seed)
        sample, free_sample = self._hold(place, turn, request, is_watched=is_known and own_seed is None)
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

    def _hold(self, place: Place, turn: int, request: Hashable, is_watched: bool) -> tuple[int, Callable[[], None]]:
        """Takes a sample. It also counts the calls at each name and turn, to notice those that share a seed."""
        whose = place.task, place.repetition, place.name
        identity, turn_key = (whose, request), (whose, turn)
        with self._lock:
            at_turn = self._calls_at_turn if is_watched else None
            if at_turn and at_turn.count_held(turn_key) > self._samples.count_held(identity):
                at_turn = self._calls_at_turn = None
                _warn_of_shared_seed(place.name)
            sample, count = self._samples.take(identity), at_turn.take(turn_key) if at_turn else 0

        def free() -> None:
            with self._lock:
                self._samples.free(identity, sample)
                if at_turn:
                    at_turn.free(turn_key, count)

        return sample, free


def _identity_of(own_seed: object) -> Hashable:
    """Two spellings of one number are the same seed."""
    number = integer_in_body(own_seed)
    return canonical(own_seed) if number is None and own_seed is not None else number


def _warn_of_shared_seed(name: str) -> None:
    cause = f"Different requests named {describe(name)} have the same task, repetition and turn, so they share a seed."
    warnings.warn(
        f"{cause} Give each request its own name or task, with the header Seedpath-Name or Seedpath-Task.", stacklevel=2
    )
