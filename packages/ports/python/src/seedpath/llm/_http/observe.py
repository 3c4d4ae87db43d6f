"""What a transport tells its user of each call."""

import warnings
from threading import RLock
from typing import Literal, NamedTuple

from ..._errors import describe


class SeededCall(NamedTuple):
    """What is known of one generation call once its reply has ended. A transport retry is a call of its own."""

    provider: str
    # The call's seed. When the status is `kept`, it is the seed that was already in the request.
    seed: int | None
    status: Literal["sent", "kept", "unseeded", "omitted"]
    # The model that the reply names, or else the one that the request names.
    model: str | None
    fingerprint: str | None
    # True only for a finished, successful reply.
    ok: bool
    # True when the reply came from a recording, even one that an identical request of this run has just made.
    replayed: bool


# This map is global, because each task of a run may have a transport of its own.
_fingerprints: dict[tuple[str, str, str | None], list[str]] = {}
_lock = RLock()


def note_fingerprint(server: str, call: SeededCall) -> None:
    if call.fingerprint is None:
        return
    with _lock:
        seen = _fingerprints.setdefault((server, call.provider, call.model), [])
        if call.fingerprint in seen:
            return
        earlier = seen[-1:]
        seen.append(call.fingerprint)
    if earlier:
        change = f"changed from {describe(earlier[0])} to {describe(call.fingerprint)}"
        cause = f"The fingerprint of {describe(call.model)} at {call.provider} {change}"
        warnings.warn(f"{cause}, so equal seeds may give other replies.", stacklevel=2)
