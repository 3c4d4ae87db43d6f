import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from .._checks import MAX_SAFE_INTEGER
from .._errors import SeedingError, describe
from ._wire.protocols import protocols_by_id

_UNKNOWN_MIN, _UNKNOWN_MAX = 0, 2**31 - 1


def _is_field(value: object) -> bool:
    return isinstance(value, str) and all(value.split("."))


def _is_integer_list(value: object) -> bool:
    return isinstance(value, list | tuple) and all(type(item) is int for item in value)


def _is_path_list(value: object) -> bool:
    if not isinstance(value, list | tuple) or not value:
        return False
    return all(isinstance(item, str) and re.fullmatch("[/:].*[^/]", item) for item in value)


_FIELD = (lambda value: value is None or _is_field(value), "keys joined by dots, or None")
_BOUND = (lambda value: value is None or type(value) is int, "an integer or None")
_COLUMN_CHECKS: dict[str, tuple[Callable[[object], bool], str]] = {
    "id": (lambda value: isinstance(value, str) and value != "", "a name"),
    "wire_field": _FIELD,
    "wire_alias": _FIELD,
    "min": _BOUND,
    "max": _BOUND,
    "reserved": (_is_integer_list, "a list of integers"),
    "requires": (lambda value: isinstance(value, dict) and all(map(_is_field, value)), "a dict of values by field"),
    "protocol": (lambda value: isinstance(value, str) and value in protocols_by_id(), 'an id such as "openai-chat"'),
    "paths": (_is_path_list, 'a list of endings such as "/chat/completions"'),
    "fingerprint_field": _FIELD,
    "sdk": (lambda value: value is None or isinstance(value, str), "a package's name, or None"),
    "sdk_field": _FIELD,
    "also_serves": (lambda value: isinstance(value, list | tuple), "a list of ids"),
    "serves_any_vendor": (lambda value: isinstance(value, bool), "True or False"),
    "no_seed_beside": _FIELD,
}


@dataclass(frozen=True, kw_only=True)
class Provider:
    """How one endpoint takes a seed: the columns of the provider table that decide what is sent and how it is read."""

    id: str
    wire_field: str | None
    wire_alias: str | None = None
    min: int | None = None
    max: int | None = None
    reserved: Sequence[int] = ()
    requires: Mapping[str, object] = field(default_factory=dict)
    # The following columns say how calls are recognised and read. They are ignored when providers are compared, because
    # they do not affect the seed.
    protocol: str = field(default="openai-chat", compare=False)
    paths: Sequence[str] = field(default=("/chat/completions", "/completions"), compare=False)
    fingerprint_field: str | None = field(default=None, compare=False)
    sdk: str | None = field(default=None, compare=False)
    sdk_field: str | None = field(default=None, compare=False)
    also_serves: Sequence[str] = field(default=(), compare=False)
    serves_any_vendor: bool = field(default=False, compare=False)
    no_seed_beside: str | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        for column, (is_valid, expected) in _COLUMN_CHECKS.items():
            value = getattr(self, column)
            if not is_valid(value):
                raise SeedingError("invalid-options", f"A provider's {column} is {describe(value)}. Pass {expected}.")
        span, holes = _usable_values(self)
        if len(span) == len(holes):
            raise SeedingError("invalid-options", f"The range of {describe(self.id)} holds no usable seed from 0 up.")


def bounds(provider: Provider) -> tuple[int, int]:
    """Both are inclusive."""
    low, high = provider.min, provider.max
    return _UNKNOWN_MIN if low is None else low, _UNKNOWN_MAX if high is None else high


def _usable_values(provider: Provider) -> tuple[range, list[int]]:
    low, high = bounds(provider)
    span = range(max(low, 0), min(high, MAX_SAFE_INTEGER) + 1)
    return span, sorted({value for value in provider.reserved if value in span})


def fit_seed(seed: int, provider: Provider) -> int:
    """Leaves a usable seed alone, and maps any other to the usable value at index `seed mod count`."""
    low, high = bounds(provider)
    if max(low, 0) <= seed <= min(high, MAX_SAFE_INTEGER) and seed not in provider.reserved:
        return seed
    span, holes = _usable_values(provider)
    fitted = span[seed % (len(span) - len(holes))]
    for hole in holes:
        if hole <= fitted:
            fitted += 1
    return fitted


@cache
def read_table() -> dict[str, Provider]:
    """The providers by id."""
    providers = {}
    for row in json.loads(files("seedpath.llm").joinpath("providers.json").read_bytes())["providers"]:
        long_bounds = {key: int(row[key]) for key in ("min", "max") if isinstance(row[key], str)}
        providers[row["id"]] = Provider(**row | long_bounds)
    return providers


def find_provider(provider: str | Provider) -> Provider:
    if isinstance(provider, Provider):
        return provider
    table = read_table()
    if isinstance(provider, str) and provider in table:
        return table[provider]
    near = get_close_matches(str(provider).lower(), table)
    fix = f"Did you mean {' or '.join(near)}?" if near else f"The ids are {', '.join(table)}."
    raise SeedingError("unknown-provider", f"There is no provider {describe(provider)}. {fix}")


def define_provider(base: str | Provider, /, **changes: object) -> Provider:
    """Returns a copy of the provider `base` with some columns changed.

    Use it to describe a new endpoint or to correct a listed one, and pass the result wherever a provider's id is
    accepted.
    """
    if unknown := changes.keys() - _COLUMN_CHECKS.keys():
        fix = f"Its columns are {', '.join(_COLUMN_CHECKS)}."
        raise SeedingError("invalid-options", f"A provider has no column {describe(min(unknown))}. {fix}")
    columns = asdict(find_provider(base))
    if "wire_field" in changes:
        # These are other spellings of the field that is being replaced.
        columns["wire_alias"] = columns["sdk_field"] = None
    columns.update(changes)
    return Provider(**columns)
