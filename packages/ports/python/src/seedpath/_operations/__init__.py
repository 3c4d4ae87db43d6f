"""Each profile's operations as calls of this package, for the conformance program and for the package's own tests."""

from .._errors import SeedingError
from . import calls, derivation, episodes, llm, numpy_streams, selection, testing, twister_streams
from .values import Json, Operation

PROFILES: dict[str, dict[str, Operation]] = {
    "classic": {"derive": derivation.derive_in("classic")},
    "wide": {"derive": derivation.derive_in("wide")},
    "scoping": derivation.SCOPING,
    "numpy": numpy_streams.NUMPY,
    "cpython": twister_streams.CPYTHON,
    "mt19937": twister_streams.MT19937,
    "requests": llm.REQUESTS,
    "providers": llm.PROVIDERS,
    "select": selection.SELECT,
    "tests": testing.TESTS,
    "episodes": episodes.EPISODES,
}
if calls.IS_AVAILABLE:
    PROFILES |= {"calls": calls.CALLS, "recordings": calls.RECORDINGS}

# A `str` cannot hold bytes that are not UTF-8.
CANNOT_REPRESENT = ["invalid-utf8"]


def answer(profile: str, op: str, given: Json) -> dict[str, object]:
    """The reply to one request, without its id."""
    try:
        return {"value": PROFILES[profile][op](given)}
    except SeedingError as error:
        return {"error": error.code}
    except Exception as error:
        return {"fault": repr(error)}
