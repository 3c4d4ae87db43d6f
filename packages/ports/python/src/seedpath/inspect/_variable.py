import os

from .._checks import parse_seed
from .._errors import SeedingError

SEED_VARIABLE = "SEEDPATH_INSPECT_SEED"


def global_seed() -> int:
    """An empty value is refused like any other that is no seed, since it is mostly a shell's unset variable."""
    try:
        return parse_seed(os.environ.get(SEED_VARIABLE, ""))
    except SeedingError as error:
        raise SeedingError(error.code, f"{SEED_VARIABLE}: {error} Unset it to run without seeds.") from None
