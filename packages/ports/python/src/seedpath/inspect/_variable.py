import os

from .._checks import parse_seed
from .._errors import SeedingError

SEED_VARIABLE = "SEEDPATH_INSPECT_SEED"


def global_seed() -> int:
    """An empty value is refused like any other invalid seed, because it usually comes from an unset shell variable."""
    try:
        return parse_seed(os.environ.get(SEED_VARIABLE, ""))
    except SeedingError as error:
        raise SeedingError(error.code, f"{SEED_VARIABLE}: {error} Unset it to run without seeds.") from None


def check_no_proxy() -> None:
    """The proxy can replace a seed or replay a reply without our knowing, and then our call log would be false."""
    if "SEEDPATH_BASE_URL" in os.environ:
        raise SeedingError(
            "invalid-options",
            f"{SEED_VARIABLE} is set under `seedpath run`, so both would seed each call, and their logs would "
            "disagree. Unset the variable, or run Inspect directly. Inspect's --cache can replay a run offline.",
        )
