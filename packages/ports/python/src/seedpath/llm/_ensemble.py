from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from numbers import Real
from random import Random
from typing import Generic, Literal, Protocol, TypeVar

from .._checks import MAX_SAFE_INTEGER, as_integer, check_index
from .._default_generator import DefaultSeedGenerator
from .._errors import SeedingError, describe
from .._ranks import check_key, ranker_of, seed_or_fresh, weighted_place
from ._apply_seed import check_request_seed
from ._request_seed import request_path

Reply = TypeVar("Reply", covariant=True)
Message = Mapping[str, str]


class Generate(Protocol[Reply]):
    def __call__(self, messages: list[Message], /, *, seed: int | None) -> Reply: ...


@dataclass(frozen=True, kw_only=True)
class EnsembleModel(Generic[Reply]):
    """One member of an ensemble. `generate(messages, seed=...)` calls any client, and must send the seed it gets."""

    name: str
    generate: Generate[Reply]
    weight: float = 1.0
    seed: int | None = None

    def __post_init__(self) -> None:
        weight, seed = self.weight, as_integer(self.seed)
        if not isinstance(self.name, str) or not callable(self.generate):
            raise _invalid("A model of an ensemble needs a name and a generate function.")
        if isinstance(weight, bool) or not isinstance(weight, Real) or not 0 <= float(weight) < math.inf:
            raise _invalid(f"The weight of {self.name!r} is {describe(weight)}. Pass a finite number from 0 up.")
        if self.seed is not None and (seed is None or abs(seed) > MAX_SAFE_INTEGER):
            raise _invalid(f"The seed of {self.name!r} is {describe(self.seed)}. Pass an integer of up to 53 bits.")


def _invalid(message: str) -> SeedingError:
    return SeedingError("invalid-ensemble", message)


def _normalised(weights: list[float]) -> list[float]:
    # This avoids `sum`, which rounds differently from Python 3.12 on.
    total = reduce(operator.add, weights)
    if math.isfinite(total):
        return [weight / total for weight in weights]
    largest = max(weights)
    return _normalised([weight / largest for weight in weights])


def _message(role: str, content: object) -> Message:
    if isinstance(content, str):
        return {"role": role, "content": content}
    fix = "Pass text; a conversation goes to generate_with_context(system, messages)."
    raise SeedingError("invalid-options", f"The {role} message is {describe(content)}. {fix}")


class LLMEnsemble(Generic[Reply]):
    """Picks one of several models for each request, and gives each iteration its own seed, as OpenEvolve does.

    A request returns whatever the model's `generate` returns, so await the result if that is asynchronous.

    With `picks="by-name"`, a pick depends on the iteration, the sample, the attempt and the models' names, and not on
    earlier requests. One sample can then be replayed alone. If you add a model, each request either keeps its model or
    moves to the new one.
    """

    # This default is for ensembles that release 0.1 pickled, which lack the attribute.
    _picking: Literal["in-order", "by-name"] = "in-order"

    def __init__(
        self, models: Iterable[EnsembleModel[Reply]], *, picks: Literal["in-order", "by-name"] = "in-order"
    ) -> None:
        if picks not in ("in-order", "by-name"):
            fix = 'Choose "in-order" or "by-name".'
            raise SeedingError("invalid-options", f"The option picks is {describe(picks)}. {fix}")
        self._picking = picks
        self._models = list(models)
        if not all(isinstance(model, EnsembleModel) for model in self._models):
            raise _invalid(f"LLMEnsemble takes a list of EnsembleModel, not {describe(self._models)}.")
        if not any(model.weight for model in self._models):
            raise _invalid("An ensemble needs at least one model with a weight above 0.")
        if picks == "by-name" and len({model.name for model in self._models}) < len(self._models):
            raise _invalid("Two models have the same name. With picks by name, each model needs a different name.")
        self._weights = _normalised([float(model.weight) for model in self._models])
        self._pick_seed = as_integer(self._models[0].seed)
        self._picks = Random(self._pick_seed)
        self._iteration: int | None = None

    def reseed(self, iteration: int) -> None:
        """Starts an iteration. The following picks and seeds depend on its number, and not on any earlier requests."""
        self._iteration = check_index(iteration, "iteration", "invalid-options")
        if self._pick_seed is not None:
            self._picks = Random(f"{self._pick_seed}:{self._iteration}")

    def for_iteration(self, iteration: int) -> LLMEnsemble[Reply]:
        """Returns a copy of the ensemble that is reseeded for an iteration. Unlike `reseed`, it is safe while
        iterations run concurrently.
        """
        copy = LLMEnsemble(self._models, picks=self._picking)
        copy.reseed(iteration)
        return copy

    def generate(self, prompt: str, *, seed: int | None = None, sample: int = 0, attempt: int = 0) -> Reply:
        """Picks a model and returns its reply to one user message. If you pass `seed`, it replaces the derived one."""
        return self._request([_message("user", prompt)], seed, sample, attempt)

    def generate_with_context(
        self, system: str, messages: Sequence[Message], *, seed: int | None = None, sample: int = 0, attempt: int = 0
    ) -> Reply:
        """Picks a model and returns its reply to a system message and a conversation."""
        if not isinstance(messages, list | tuple):
            raise SeedingError("invalid-options", f"The messages are {describe(messages)}. Pass a list.")
        return self._request([_message("system", system), *messages], seed, sample, attempt)

    def generate_samples(self, prompt: str, count: int, *, attempt: int = 0) -> list[Reply]:
        """`count` replies to one prompt, each with its own pick and seed."""
        samples = range(check_index(count, "number of samples", "invalid-options"))
        return [self.generate(prompt, sample=sample, attempt=attempt) for sample in samples]

    def _request(self, messages: list[Message], seed: int | None, sample: int, attempt: int) -> Reply:
        explicit = None if seed is None else check_request_seed(seed)
        path = request_path("request", sample=sample, attempt=attempt)
        if self._picking == "by-name":
            model = self._pick_by_name(sample, attempt)
        else:
            [model] = self._picks.choices(self._models, self._weights)
        return model.generate(messages, seed=self._seed_of(model, path) if explicit is None else explicit)

    def _pick_by_name(self, sample: int, attempt: int) -> EnsembleModel[Reply]:
        """Each model's rank comes from its own seed, so adding a model does not change the ranks of seeded models."""
        prefix = "pick" if self._iteration is None else f"pick/{self._iteration}"
        name = request_path(prefix, sample=sample, attempt=attempt)
        borrowed = seed_or_fresh(next((model.seed for model in self._models if model.seed is not None), None))
        by_place = {}
        for model in self._models:
            key, seed = check_key(model.name), borrowed if model.seed is None else int(model.seed)
            if place := weighted_place(key, ranker_of(seed, name)(key), model.weight):
                by_place[place] = model
        return by_place[min(by_place)]

    def _seed_of(self, model: EnsembleModel[Reply], path: str) -> int | None:
        if self._iteration is None and path == "request":
            return as_integer(model.seed)
        task_id = "" if self._iteration is None else self._iteration
        return DefaultSeedGenerator(model.seed, task_id=task_id).derive_seed(path, per_repetition=False)
