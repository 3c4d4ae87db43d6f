"""A seed for every LLM request, in the field and range that its endpoint takes."""

from ._apply_seed import SeededBody, apply_seed
from ._calls.call_log import CallLog
from ._ensemble import EnsembleModel, LLMEnsemble
from ._providers import Provider, define_provider
from ._request_seed import request_seed
from ._seed_params import seed_params
from ._stores.recordings import Recordings

__all__ = [
    "CallLog",
    "EnsembleModel",
    "LLMEnsemble",
    "Provider",
    "Recordings",
    "SeededBody",
    "apply_seed",
    "define_provider",
    "request_seed",
    "seed_params",
]
