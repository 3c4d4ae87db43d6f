from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from random import Random

from .._default_generator import DefaultSeedGenerator
from .._errors import SeedingError, describe
from .._schemes import Scheme, check_scheme
from ._edits import NAMES
from ._law import Breach, Derivation, Factory, Law, demand_equal
from ._sampler import PLAIN, SampleLaw
from ._scoping_laws import SCOPING_LAWS
from ._seed_laws import SEED_LAWS, integer_results, long_runs
from ._sensitivity_laws import SENSITIVITY_LAWS
from ._spread_laws import SPREAD_LAWS

_PLAINEST = Derivation(global_seed=1, task="a", repetition=0, path="a")
_LETTERS = "abcXYZ019 -./\u00e9\u4e2d\U0001f600"


@dataclass(frozen=True)
class BrokenLaw:
    """A law that the generator breaks, with the simplest inputs that were found to show it."""

    law: str
    message: str
    counterexample: dict[str, int | str]


@dataclass(frozen=True)
class GeneratorCheck:
    """The result of `check_seed_generator`. It is truthy when `ok` is true. `passed` names the laws that held."""

    ok: bool
    passed: list[str]
    failures: list[BrokenLaw]

    def __bool__(self) -> bool:
        return self.ok


def _inputs() -> Iterator[Derivation]:
    rng = Random(1)
    yield _PLAINEST
    while True:
        task, path = ("".join(rng.choices(_LETTERS, k=rng.randint(1, 10))) for _ in range(2))
        yield Derivation(rng.randint(1, 2**30), task, rng.randint(0, 1000), path)


def _plainer(inputs: Derivation) -> Iterator[Derivation]:
    for number in (1, inputs.global_seed // 2):
        if 0 < number < inputs.global_seed:
            yield replace(inputs, global_seed=number)
    if inputs.repetition > 0:
        yield from (replace(inputs, repetition=number) for number in (0, inputs.repetition // 2))
    yield from (replace(inputs, task=text) for text in _plainer_texts(inputs.task))
    yield from (replace(inputs, path=text) for text in _plainer_texts(inputs.path))


def _plainer_texts(text: str) -> list[str]:
    shorter = [text[:index] + text[index + 1 :] for index in range(len(text))]
    return [plainer for plainer in ("a", *shorter) if plainer not in ("", text)]


def _first_breach(law: Law, factory: Factory, candidates: Iterator[Derivation]) -> tuple[Derivation, str] | None:
    for inputs in candidates:
        try:
            law(factory, inputs)
        except Breach as breach:
            return inputs, str(breach)
        except Exception as error:
            return inputs, f"The generator raised {error!r}."
    return None


# The inputs that break a law, and how.
_Finding = tuple[Derivation, str] | None


def _try_on_inputs(law: Law, factory: Factory, runs: int) -> _Finding:
    breach = _first_breach(law, factory, islice(_inputs(), runs))
    while breach and (plainer := _first_breach(law, factory, _plainer(breach[0]))):
        breach = plainer
    return breach


def _try_on_sample(law: SampleLaw, factory: Factory) -> _Finding:
    try:
        law(factory)
    except Breach as breach:
        return breach.inputs or PLAIN, str(breach)
    return None


def _judge(trials: dict[str, Callable[[], _Finding]]) -> GeneratorCheck:
    passed, failures = [], []
    for function_name, trial in trials.items():
        name = function_name.replace("_", "-")
        if finding := trial():
            counterexample = {key: value for key, value in vars(finding[0]).items() if key != "constant"}
            failures.append(BrokenLaw(name, finding[1], counterexample))
        else:
            passed.append(name)
        # If the first law fails, the generator gives no valid seeds, and every other law would only report that again.
        if not passed:
            break
    return GeneratorCheck(not failures, passed, failures)


def _equals_scheme(scheme: Scheme, factory: Factory, inputs: Derivation) -> None:
    variants = [inputs, *(replace(inputs, global_seed=seed) for seed in (0, -inputs.global_seed, 2**64 + 1))]
    variants += (replace(inputs, task=text, path=text) for text in ("", ":", "\0", " A/", "e\u0301", *NAMES))
    for derivation in chain(variants, (replace(variant, constant=True) for variant in variants)):
        expected = derivation.alone(partial(DefaultSeedGenerator, scheme=scheme))
        demand_equal(derivation.alone(factory), expected, str(derivation))


def check_seed_generator(factory: Factory, *, scheme: Scheme | None = None) -> GeneratorCheck:
    """Checks that the generators from `factory(global_seed)` follow the laws that every generator must follow.

    The generator may use any hash or store. If you pass `scheme`, its seeds must also equal those of that scheme. A
    broken law is reported in the result, never raised. The check derives about 20,000 made-up seeds, so give it a
    scratch store. It briefly replaces the clocks and `hash` in this process.
    """
    if not callable(factory):
        fix = "Pass a class, or a function such as lambda global_seed: MyGenerator(global_seed)."
        raise SeedingError("invalid-options", f"The factory is {describe(factory)}. {fix}")
    # Each law gets only a few runs, because a generator may write to a database for every seed.
    trials: dict[str, Callable[[], _Finding]] = {
        "integer_results": partial(_try_on_inputs, integer_results, factory, 100),
        **{law.__name__: partial(_try_on_inputs, law, factory, 20) for law in SEED_LAWS},
        **{law.__name__: partial(_try_on_sample, law, factory) for law in (long_runs, *SENSITIVITY_LAWS, *SPREAD_LAWS)},
        **{law.__name__: partial(_try_on_inputs, law, factory, 20) for law in SCOPING_LAWS},
    }
    if scheme is not None:
        trials["scheme_seeds"] = partial(_try_on_inputs, partial(_equals_scheme, check_scheme(scheme)), factory, 4)
    return _judge(trials)
