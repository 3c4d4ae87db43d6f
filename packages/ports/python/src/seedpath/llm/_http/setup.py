"""Checks a transport's options."""

import inspect
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple, SupportsIndex, TypedDict

from ..._errors import SeedingError, describe
from ..._seed_generator import SeedGenerator
from .._apply_seed import apply_seed, check_request_seed
from .._calls.call_log import CallLog
from .._calls.carrier import Carrier, OnOwnSeed, TaskFrom
from .._calls.ignored import NOTHING, Ignored
from .._options import check_choice
from .._providers import Provider, find_provider
from .._stores.folder import Folder
from .._stores.recordings import Recordings
from .observe import SeededCall
from .routes import Route, find_route, routes_of
from .seed_text import OnUnsupported
from .seeders import FixedSeeder, RunSeeder


class Options(TypedDict, total=False):
    seeds: SeedGenerator
    name: str
    task_from: TaskFrom
    per_repetition: bool
    on_own_seed: OnOwnSeed
    log: CallLog | None
    seed: SupportsIndex | None
    on_unsupported: OnUnsupported
    recordings: Recordings | None
    on_call: Callable[[SeededCall], object] | None


class Setup(NamedTuple):
    provider: Provider
    route_at: Callable[[str], Route | None]
    seeder: RunSeeder | FixedSeeder
    on_unsupported: OnUnsupported
    # None without recordings, and when they are off.
    folder: Folder | None
    on_call: Callable[[SeededCall], object] | None


def _invalid(message: str) -> SeedingError:
    return SeedingError("invalid-options", message)


def _run_seeder(provider: Provider, options: Options, ignored: Ignored) -> RunSeeder:
    if "seed" in options:
        raise _invalid("A transport takes either seeds or seed, not both.")
    if "name" not in options:
        raise _invalid('A transport needs the option name beside seeds, such as name="agent".')
    carrier = Carrier(
        options["seeds"],
        name=options["name"],
        task_from=options.get("task_from", "generator"),
        per_repetition=options.get("per_repetition", True),
        on_own_seed=options.get("on_own_seed", "keep"),
        ignored=ignored,
        log=options.get("log"),
    )
    return RunSeeder(provider, carrier)


def _fixed_seed(provider: Provider, options: Options) -> int | None:
    """The option is required, so that a forgotten seed is not mistaken for a request to send none."""
    if "seed" not in options:
        raise _invalid("A transport needs the option seeds, or the option seed. Pass seed=None to send none.")
    for option in ("name", "task_from", "per_repetition", "on_own_seed", "log"):
        if options.get(option) is not None:
            raise _invalid(f"The option {option} needs the option seeds in place of seed.")
    seed = None if options["seed"] is None else check_request_seed(options["seed"])
    # This refuses a seed that no request to the endpoint could carry.
    apply_seed(provider, {}, seed, on_unsupported="omit")
    return seed


def check_setup(given_provider: str | Provider, options: Options) -> Setup:
    if unknown := options.keys() - Options.__optional_keys__:
        known = ", ".join([*Options.__annotations__, "transport"])
        raise _invalid(f"A transport has no option {describe(min(unknown))}. Its options are {known}.")
    provider, recordings, on_call = find_provider(given_provider), options.get("recordings"), options.get("on_call")
    if recordings is not None and not isinstance(recordings, Recordings):
        raise _invalid(f'The option recordings is {describe(recordings)}. Pass Recordings("folder").')
    if on_call is not None and (not callable(on_call) or inspect.iscoroutinefunction(on_call)):
        raise _invalid(f"The option on_call is {describe(on_call)}. Pass a function that is not async.")
    on_unsupported = options.get("on_unsupported", "omit" if recordings else "error")
    check_choice(on_unsupported, "on_unsupported", "error", "warn", "omit")
    ignored = recordings._state.ignored if recordings else NOTHING
    folder = recordings._state if recordings and recordings.mode != "off" else None
    seeder: RunSeeder | FixedSeeder
    if "seeds" in options:
        seeder = _run_seeder(provider, options, ignored)
    else:
        seeder = FixedSeeder(_fixed_seed(provider, options), ignored, is_recorded=folder is not None)
    if seeder.is_seeding and provider.wire_field is None and on_unsupported == "error":
        fix = (
            'Choose an endpoint that takes a seed, replay it from recordings, or pass on_unsupported="warn" or "omit".'
        )
        raise SeedingError("seed-unsupported", f"{provider.id} takes no seed, so its replies would not repeat. {fix}")
    route_at = lru_cache(maxsize=64)(partial(find_route, routes_of(provider)))
    return Setup(provider, route_at, seeder, on_unsupported, folder, on_call)
