"""Makes one call of a Hypothesis test follow a seed. Hypothesis keeps a test's seed and settings in its attributes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import hypothesis
import pytest
from hypothesis.internal.conjecture import providers

_SEED, _SETTINGS = "_hypothesis_internal_use_seed", "_hypothesis_internal_use_settings"


@contextmanager
def _without_local_constants(patch: pytest.MonkeyPatch) -> Iterator[None]:
    """Hypothesis also draws the literals of all imported modules, so a test alone would get other examples."""
    if not hasattr(providers, "_get_local_constants"):
        yield
        return
    patch.setattr(providers, "_get_local_constants", vars(providers)["Constants"])
    providers.CONSTANTS_CACHE.cache.clear()
    try:
        yield
    finally:
        providers.CONSTANTS_CACHE.cache.clear()


@contextmanager
def seeded(test: Callable[..., object], derive_seed: Callable[[], int] | None, allow_fixtures: bool) -> Iterator[None]:
    """Everything is undone afterwards, because the rows of a parametrized test share one function."""
    target = getattr(test, "_hypothesis_state_machine_class", test)
    settings = getattr(target, _SETTINGS, None) or hypothesis.settings()
    if allow_fixtures:
        suppressed = [*settings.suppress_health_check, hypothesis.HealthCheck.function_scoped_fixture]
        settings = hypothesis.settings(settings, suppress_health_check=suppressed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(target, _SETTINGS, settings, raising=False)
        if derive_seed is None or getattr(target, _SEED, None) is not None:
            yield
            return
        patch.setattr(target, _SEED, None, raising=False)
        hypothesis.seed(derive_seed())(target)
        with _without_local_constants(patch):
            yield
