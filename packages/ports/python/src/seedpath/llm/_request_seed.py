from typing import cast

from .._checks import check_index, check_path
from .._seed_generator import Derived, SeedGenerator, derive_checked
from ._providers import Provider, find_provider, fit_seed

_UNKNOWN_ENDPOINT = Provider(id="unknown", wire_field=None)


def request_path(name: str, **steps: int) -> str:
    numbers = {step: check_index(number, step, "invalid-options") for step, number in steps.items()}
    return check_path(name) + "".join(f"/{step}/{number}" for step, number in numbers.items() if number)


def request_seed(
    generator: SeedGenerator[Derived],
    name: str,
    *,
    turn: int = 0,
    sample: int = 0,
    attempt: int = 0,
    provider: str | Provider | None = None,
    per_repetition: bool = True,
) -> Derived:
    """The seed of one request, derived from `name/turn/T/sample/S/attempt/A`, or None when seeding is disabled.

    A part whose number is 0 is left out of that path. The seed is fitted to the range of `provider`, or else to 0..2^31
    - 1. `attempt` counts new tries after an unusable answer, and not retries after a network or server error.
    """
    endpoint = _UNKNOWN_ENDPOINT if provider is None else find_provider(provider)
    seed = derive_checked(generator, request_path(name, turn=turn, sample=sample, attempt=attempt), per_repetition)
    return cast(Derived, None if seed is None else fit_seed(seed, endpoint))
