import datetime as dates
import hashlib
import itertools
import re
import time
import unicodedata
import zlib
from datetime import date, datetime, timezone
from functools import partial
from pathlib import Path
from time import time as seconds

import maseval
import pytest
from seedpath import DefaultSeedGenerator
from seedpath.conformance import check_seed_generator
from seedpath.maseval import MasevalSeedGenerator

Base = maseval.DefaultSeedGenerator


def md5(*parts):
    return int.from_bytes(hashlib.md5(repr(parts).encode()).digest()[:4], "big")


def computing(compute):
    """A subclass of MASEval's generator, whose seed is `compute(global seed, task, [repetition], path)`."""
    return type("Custom", (Base,), {"_compute_seed": lambda self, path, components: compute(*components)})


def overriding(**members):
    return type("Custom", (Base,), members)


class LosesItsSalt(Base):
    def __init__(self, *arguments, salt="", **options):
        super().__init__(*arguments, **options)
        self.salt = salt

    def _compute_seed(self, full_path, components):
        return md5(self.salt, *components)


def scope_in_place(self, rep_index):
    self._rep_index = rep_index
    return self


def salted_with(read):
    return "determinism", computing(lambda *parts: md5(read(), *parts))


def rewriting_path(rewrite):
    return "sensitive-to-path", computing(lambda *parts: md5(*parts[:-1], rewrite(parts[-1].split("/"))))


def stepping(step):
    def compute(*parts):
        return step(md5(*parts[:2], 0, parts[3]), parts[2]) if len(parts) == 4 else md5(*parts)

    return "unrelated-neighbours", computing(compute)


def notes_the_time(*parts):
    started = datetime.now(timezone.utc)
    assert isinstance(started, datetime) and started > datetime(2020, 1, 1, tzinfo=timezone.utc)
    return md5(*parts)


counter = itertools.count()

BROKEN = {
    "a float": ("integer-results", computing(lambda *parts: md5(*parts) / 2)),
    "a counter": ("determinism", computing(lambda *_: next(counter))),
    "the day": ("determinism", computing(lambda *parts: md5(time.time() // 86400, *parts))),
    "datetime.now()": salted_with(lambda: datetime.now().year),
    "datetime.datetime.now(utc)": salted_with(lambda: dates.datetime.now(timezone.utc).date()),
    "date.today()": salted_with(lambda: date.today()),
    "an imported time()": salted_with(lambda: seconds() // 3600),
    "time.strftime()": salted_with(lambda: time.strftime("%Y")),
    "a log that is full": (
        "long-runs",
        overriding(_compute_seed=lambda self, _, c: md5(len(self._shared_log) > 999, *c)),
    ),
    "only the last segment": rewriting_path(lambda segments: segments[-1]),
    "segments in any order": rewriting_path(sorted),
    "numeric segments dropped": rewriting_path(lambda segments: [each for each in segments if not each.isdigit()]),
    "task 007 as 7": ("sensitive-to-task", computing(lambda seed, task, *rest: md5(seed, task.lstrip("0"), *rest))),
    "a hash modulo 100": ("well-spread", computing(lambda *parts: md5(*parts) % 100)),
    "few seeds, far apart": ("well-spread", computing(lambda *parts: md5(md5(*parts) % 65536))),
    "even seeds": ("well-spread", computing(lambda *parts: md5(*parts) * 2)),
    "a hash plus the repetition": stepping(lambda first, repetition: first + repetition),
    "a hash times the repetition": stepping(lambda first, repetition: first * (repetition + 1) % (2**31 - 1)),
    "CRC-32": ("unrelated-neighbours", computing(lambda *parts: zlib.crc32(repr(parts).encode()))),
    "hash()": ("determinism", computing(lambda *parts: hash(parts) % 2**31)),
    "the log's size": ("independence", overriding(_compute_seed=lambda self, _, c: md5(len(self.seed_log), *c))),
    "the log's order": ("call-order", overriding(_compute_seed=lambda self, _, c: md5(len(self.seed_log), *c))),
    "always the repetition": ("constant-seeds", overriding(_compute_seed=lambda self, _, c: md5(self._rep_index, *c))),
    "0 as unseeded": ("zero-is-a-seed", lambda seed: Base(seed or None)),
    "None as 0": ("disabled", lambda seed: Base(seed or 0)),
    "no global seed": ("sensitive-to-global-seed", computing(lambda _, *rest: md5(*rest))),
    "a folded task": ("sensitive-to-task", computing(lambda seed, task, *rest: md5(seed, task.lower(), *rest))),
    "normalised text": ("sensitive-to-path", computing(lambda *parts: md5(unicodedata.normalize("NFC", str(parts))))),
    "no repetition": ("sensitive-to-repetition", computing(lambda *parts: md5(*parts[:2], parts[-1]))),
    "no separator": ("separate-fields", computing(lambda *parts: md5("".join(map(str, parts))))),
    "a 32-bit seed": ("large-global-seeds", computing(lambda seed, *rest: md5(seed % 2**32, *rest))),
    "a default task": ("required-errors", partial(Base, task_id="none")),
    "one log": (
        "fresh-log-per-task",
        overriding(for_task=lambda self, task: type(self)(self.global_seed, task, _shared_log=self._shared_log)),
    ),
    "a log per repetition": (
        "shared-log-within-task",
        overriding(for_repetition=lambda self, index: type(self)(self.global_seed, self._task_id, index)),
    ),
    "the live log": ("log-is-a-copy", overriding(seed_log=property(lambda self: self._shared_log))),
    "scoping in place": ("scoping-leaves-the-original", overriding(for_repetition=scope_in_place)),
    "a lost option": ("state-kept-through-scoping", partial(LosesItsSalt, salt="x")),
    "a child without a prefix": ("children", overriding(child=lambda self, _: self)),
}


@pytest.mark.parametrize("mistake", BROKEN)
def test_names_the_law_that_a_mistake_breaks(mistake):
    law, factory = BROKEN[mistake]
    result = check_seed_generator(factory)
    assert not result
    assert law in [failure.law for failure in result.failures]


@pytest.mark.parametrize("factory", [DefaultSeedGenerator, MasevalSeedGenerator, Base, computing(notes_the_time)])
def test_a_correct_generator_keeps_every_law(factory):
    result = check_seed_generator(factory)
    assert result.ok, result.failures
    assert set(result.passed) == {law for law, _ in BROKEN.values()}


def test_the_laws_are_those_of_the_spec_and_the_clocks_are_put_back():
    before = (datetime, dates.date, seconds, time.strftime, hash)
    page = (Path(__file__).parents[4] / "spec/rules/generator-laws.md").read_text(encoding="utf-8")
    laws = re.findall(r"^\| `([a-z-]+)`", page.split("## The laws")[1].split("##")[0], re.MULTILINE)
    assert check_seed_generator(computing(lambda *parts: md5(*parts) % 2**28)).passed == laws
    assert before == (datetime, dates.date, seconds, time.strftime, hash)


def test_a_scheme_demands_its_very_seeds(refused):
    assert check_seed_generator(Base, scheme="classic")
    assert [failure.law for failure in check_seed_generator(Base, scheme="wide").failures] == ["scheme-seeds"]
    with refused("invalid-scheme"):
        check_seed_generator(Base, scheme="md5")


def test_shrinks_the_counterexample_and_reports_what_was_raised():
    [failure] = check_seed_generator(computing(lambda *parts: md5(*parts, parts[-1].encode("latin-1")))).failures
    assert "UnicodeEncodeError" in failure.message
    assert len(failure.counterexample.pop("path")) == 1
    assert failure.counterexample == {"global_seed": 1, "task": "a", "repetition": 0}
