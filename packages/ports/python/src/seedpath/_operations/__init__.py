"""Each profile's operations as calls of this package, for the conformance program and for the package's own tests."""

from .. import SeedingError
from . import (
    calls,
    derivation,
    episodes,
    llm,
    manifests,
    numpy_samplers,
    numpy_streams,
    selection,
    testing,
    twister_streams,
)
from .values import Json, Operation

PROFILES: dict[str, dict[str, Operation]] = {
    "classic": {"derive": derivation.derive_in("classic")},
    "wide": {"derive": derivation.derive_in("wide")},
    "scoping": derivation.SCOPING,
    "manifest": manifests.MANIFEST,
    "numpy": numpy_streams.NUMPY,
    "numpy-distributions": numpy_samplers.DISTRIBUTIONS,
    "numpy-legacy": numpy_samplers.LEGACY,
    "cpython": twister_streams.CPYTHON,
    "mt19937": twister_streams.MT19937,
    "request-seeds": llm.REQUEST_SEEDS,
    "requests": llm.REQUESTS,
    "providers": llm.PROVIDERS,
    "select": selection.SELECT,
    "tests": testing.TESTS,
    "episode-seeds": episodes.EPISODE_SEEDS,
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
