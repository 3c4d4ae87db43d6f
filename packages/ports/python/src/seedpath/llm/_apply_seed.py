import warnings
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, NamedTuple, SupportsIndex

from .._checks import MAX_SAFE_INTEGER, as_integer
from .._errors import SeedingError, describe
from ._providers import Provider, bounds, find_provider, read_table


class SeededBody(NamedTuple):
    """The result of `apply_seed`."""

    # The values are `Any` so that `**body` type-checks in an SDK's call.
    body: dict[str, Any]
    status: Literal["sent", "kept", "unseeded", "omitted"]


def check_request_seed(value: object) -> int:
    seed = as_integer(value)
    if seed is None or abs(seed) > MAX_SAFE_INTEGER:
        fix = "Pass an integer from -(2^53 - 1) to 2^53 - 1."
        raise SeedingError("invalid-request-seed", f"The seed is {describe(value)}. {fix}")
    return seed


def integer_in_body(value: object) -> int | None:
    """JSON has one kind of number, so in a body `7.0` is the integer 7. This is rule providers-8."""
    return int(value) if isinstance(value, float) and value.is_integer() else as_integer(value)


def find_seed_problem(provider: Provider, value: object, what: str) -> SeedingError | None:
    seed, (low, high) = integer_in_body(value), bounds(provider)
    fix = "request_seed(..., provider=...) gives one that fits."
    if seed is None:
        return SeedingError("invalid-request-seed", f"{what} is {describe(value)}, not an integer.")
    if seed in provider.reserved:
        return SeedingError("seed-reserved", f"{what} is {seed}, which {provider.id} does not take as a seed. {fix}")
    if not low <= seed <= high:
        cause = f"{what} is {describe(seed)}, and {provider.id} takes {low} to {high}."
        return SeedingError("seed-out-of-range", f"{cause} {fix}")
    return None


def _given(value: object) -> object:
    """Treats the SDKs' `NOT_GIVEN` and `omit` as absent. Each SDK has its own classes for them, so names are used."""
    return None if type(value).__name__ in ("NotGiven", "Omit") else value


def _read(holder: object, field: str) -> object:
    for key in field.split("."):
        # The check for a plain dict is several times as quick.
        holder = _given(holder.get(key)) if type(holder) is dict or isinstance(holder, Mapping) else None
    return holder


def _copy_object(value: object, place: str) -> dict[str, object]:
    if type(value) is dict or isinstance(value, Mapping):
        return dict(value)
    raise SeedingError("invalid-request-body", f"{place} is {describe(value)}. Pass a dict.")


def _filled(holder: dict[str, object], field: str, value: object) -> dict[str, object]:
    """A copy with `value` at `field`, unless that holds something already."""
    key, _, rest = field.partition(".")
    present = _given(holder.get(key))
    if not rest:
        return {**holder, key: value if present is None else present}
    inner = {} if present is None else _copy_object(present, f"The request's {key}")
    return {**holder, key: _filled(inner, rest, value)}


def seed_field(provider: Provider, body: Mapping[str, object]) -> str | None:
    alias = provider.wire_alias
    return alias if alias and _read(body, alias.partition(".")[0]) is not None else provider.wire_field


def _report_unsupported(provider: Provider, on_unsupported: str) -> None:
    cause = f"{provider.id} takes no seed, so its replies will not repeat."
    if on_unsupported == "error":
        fix = 'Choose an endpoint that takes a seed, or pass on_unsupported="warn" or "omit".'
        raise SeedingError("seed-unsupported", f"{cause} {fix}")
    if on_unsupported == "warn":
        warnings.warn(cause, stacklevel=3)


@cache
def _seed_members() -> list[str]:
    return sorted({row.wire_field for row in read_table().values() if row.wire_field and "." not in row.wire_field})


def _warn_of_stray_seed(provider: Provider, field: str | None, body: Mapping[str, object]) -> None:
    """Warns of a seed under another endpoint's field name. The field is left in, but it does not seed the request."""
    for stray in (name for name in _seed_members() if name != field and _given(body.get(name)) is not None):
        reads = "takes no seed" if field is None else f"reads its seed from {field}"
        cause = f"A request has its own field {stray}, which is sent as it is."
        warnings.warn(f"{cause} {provider.id} {reads}, and may ignore or refuse that field.", stacklevel=3)


def apply_seed(
    provider: str | Provider,
    body: Mapping[str, object],
    seed: SupportsIndex | None,
    *,
    on_unsupported: Literal["error", "warn", "omit"] = "error",
) -> SeededBody:
    """Returns a copy of a request's body with the seed in the field that the endpoint reads, and a status.

    The body that you pass is never changed. The status is `sent` if the seed was added, `kept` if the body already had
    a seed, `unseeded` if there was no seed to send, and `omitted` if the endpoint takes none. An SDK's `NOT_GIVEN` and
    `omit` count as absent.
    """
    endpoint = find_provider(provider)
    if on_unsupported not in ("error", "warn", "omit"):
        fix = 'Choose "error", "warn" or "omit".'
        raise SeedingError("invalid-options", f"The option on_unsupported is {describe(on_unsupported)}. {fix}")
    given = None if _given(seed) is None else check_request_seed(seed)
    result = _copy_object(body, "The request's body")
    field = seed_field(endpoint, result)
    own = None if field is None else _read(result, field)
    own_problem = None if own is None else find_seed_problem(endpoint, own, "The seed already in the request")
    if given is None:
        return SeededBody(result, "unseeded" if own is None or own_problem else "kept")
    _warn_of_stray_seed(endpoint, field, result)
    if field is None:
        _report_unsupported(endpoint, on_unsupported)
        return SeededBody(result, "omitted")
    if problem := find_seed_problem(endpoint, given, "The seed") or own_problem:
        raise problem
    for place, value in {field: given, **endpoint.requires}.items():
        result = _filled(result, place, value)
    if _read(result, ".".join([*field.split(".")[:-1], "temperature"])) == 0:
        message = f"A request to {endpoint.id} has a seed and temperature 0, so every seed gives the same reply."
        warnings.warn(message, stacklevel=2)
    return SeededBody(result, "sent" if own is None else "kept")
