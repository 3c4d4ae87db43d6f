import enum
import hashlib
import json
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from seedpath import DefaultSeedGenerator, SeedingError, SeedRecord, build_manifest
from seedpath._seed_log import SeedLog

SAMPLE = Path(__file__).parents[3] / "core/test/samples/context-1.json"


class Salted(DefaultSeedGenerator):
    def __init__(self, global_seed, salt="", **options):
        super().__init__(global_seed, **options)
        self.salt = salt

    def _compute_seed(self, full_path, components):
        return int.from_bytes(hashlib.md5(f"{self.salt}{components}".encode()).digest()[:4], "big")


def scoped(root=None, task="t", repetition=0):
    return (root or DefaultSeedGenerator(42)).for_task(task).for_repetition(repetition)


def test_takes_numpy_integers_and_text_and_stores_plain_ones():
    run = scoped(DefaultSeedGenerator(np.int64(42)), np.str_("t"), np.uint8(0))
    assert run.derive_seed(np.str_("agent")) == 1353160734
    assert json.loads(json.dumps(run.gather_config()))["global_seed"] == 42
    assert scoped(task=np.int32(7)).derive_seed("a") == scoped(task="7").derive_seed("a")


@pytest.mark.parametrize("value", [True, np.True_, 42.0, np.float64(42), b"42"], ids=repr)
def test_refuses_what_only_looks_like_an_integer(value, refused):
    with refused("invalid-global-seed"):
        DefaultSeedGenerator(value)
    with refused("invalid-task-id"):
        scoped(task=value)
    with refused("invalid-repetition"):
        scoped(repetition=value)


def test_refuses_a_name_that_maseval_would_hash_as_other_text(refused):
    role = enum.Enum("Role", {"JUDGE": "judge"}, type=str).JUDGE
    with refused("invalid-path", "Pass its value"):
        scoped().derive_seed(role)


def test_refuses_misplaced_options(refused):
    with pytest.raises(TypeError):
        DefaultSeedGenerator(42, "wide")
    with pytest.raises(TypeError):
        DefaultSeedGenerator(seed=42)
    with refused("invalid-scheme"):
        DefaultSeedGenerator(42, scheme="Wide")
    with refused("invalid-options"):
        scoped().derive_seed("agent", None)


def test_records_keep_every_repetition_and_the_config_only_its_own():
    task = DefaultSeedGenerator(42).for_task("t")
    first, second = task.for_repetition(0), task.for_repetition(1)
    seeds = [first.derive_seed("a"), second.derive_seed("a"), second.derive_seed("judge", False)]
    second.derive_seed("a")
    assert task.records == [SeedRecord(*row) for row in zip(["a", "a", "judge"], [0, 1, None], seeds, strict=True)]
    assert first.seed_log == {"a": seeds[1], "judge": seeds[2]}
    assert first.gather_config()["seeds"] == {"a": seeds[0], "judge": seeds[2]}


def test_record_false_keeps_nothing(refused):
    run = scoped(DefaultSeedGenerator(42, record=False))
    assert run.derive_seed("agent") == 1353160734
    assert run.seed_log == {}
    with refused("invalid-manifest", "record=False"):
        build_manifest([run])


def test_threads_write_and_read_one_log(request):
    request.addfinalizer(partial(sys.setswitchinterval, sys.getswitchinterval()))
    sys.setswitchinterval(1e-6)
    task = DefaultSeedGenerator(42).for_task("t")

    def work(repetition):
        run = task.for_repetition(repetition)
        for index in range(100):
            assert run.derive_seed(f"{repetition}/{index}") == run.seed_log[f"{repetition}/{index}"]

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(8)))
    assert len(task.records) == 800


@pytest.mark.parametrize("root", [DefaultSeedGenerator(2**70, scheme="wide"), Salted(42, "x")], ids=["wide", "custom"])
def test_pickles_with_its_context_and_log(root):
    run = scoped(root).child("tools")
    for name in "abc":
        run.derive_seed(name)
    copy = pickle.loads(pickle.dumps(run))
    assert copy.records == run.records
    later = copy.for_repetition(1).derive_seed("c")
    assert copy.seed_log["tools/c"] == later == run.for_repetition(1).derive_seed("c")


def test_an_error_keeps_its_code_through_pickle():
    error = pickle.loads(pickle.dumps(SeedingError("missing-task", "No task.")))
    assert (error.code, str(error)) == ("missing-task", "No task.")


def test_a_subclass_keeps_its_options_and_is_custom():
    assert scoped(Salted(42, "x")).derive_seed("a") != scoped(Salted(42)).derive_seed("a")
    assert scoped(Salted(42)).gather_config()["scheme"] == "custom"


@pytest.mark.parametrize("scheme", ["classic", "wide"])
def test_a_subclass_can_call_the_built_in_hash(scheme):
    class Watching(DefaultSeedGenerator):
        def _compute_seed(self, full_path, components):
            return super()._compute_seed(full_path, components)

    ours, theirs = (scoped(kind(42, scheme=scheme), "é") for kind in (DefaultSeedGenerator, Watching))
    for per_repetition in (True, False):
        assert theirs.derive_seed("中", per_repetition) == ours.derive_seed("中", per_repetition)


@pytest.mark.parametrize("seed", [None, -1, 2**53, 1.0, True])
def test_refuses_a_bad_seed_from_a_subclass(seed, refused):
    broken = type("Broken", (DefaultSeedGenerator,), {"_compute_seed": lambda *_: seed})
    with refused("invalid-derived-seed"):
        scoped(broken(42)).derive_seed("a")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_opens_the_stored_sample(encoding):
    text = SAMPLE.read_text().strip()
    assert DefaultSeedGenerator.from_json(f"{text}\r\n".encode(encoding)).to_json() == text


def test_a_custom_context_needs_its_class_and_options(refused):
    run = scoped(Salted(42, "x"))
    assert Salted.from_json(run.to_json(), salt="x").derive_seed("a") == run.derive_seed("a")
    with refused("invalid-context", "salt"):
        Salted.from_json(run.to_json())
    with refused("invalid-context", "salt"):
        DefaultSeedGenerator.from_json(run.to_json())
    with refused("invalid-context", "other seeds"):
        Salted.from_json(scoped().to_json())


@pytest.mark.parametrize(
    ("find", "replacement", "code"),
    [
        ('"format":1', '"format":2', "unsupported-format"),
        ('"global_seed":42,', "", "invalid-context"),
        ("42", "42.0", "invalid-global-seed"),
        ("}", "", "invalid-context"),
    ],
)
def test_refuses_a_damaged_context(find, replacement, code, refused):
    with refused(code):
        DefaultSeedGenerator.from_json(scoped().to_json().replace(find, replacement))


def test_refuses_generators_that_make_no_one_manifest(refused):
    with refused("invalid-manifest", "no task_id"):
        build_manifest([DefaultSeedGenerator(42)])
    with refused("invalid-manifest", "two global seeds"):
        build_manifest([scoped(), scoped(DefaultSeedGenerator(43))])
    runs = [scoped(Salted(42, salt)) for salt in "xy"]
    for run in runs:
        run.derive_seed("a")
    with refused("invalid-manifest", "two seeds"):
        build_manifest(runs)


def test_a_shared_log_is_read_once_and_never_whole_for_one_repetition(monkeypatch):
    task = DefaultSeedGenerator(42).for_task("t")
    runs = [task.for_repetition(index) for index in range(100)]
    seeds = [run.derive_seed("agent") for run in runs]
    reads = []
    for name in ("records", "latest"):
        read = getattr(SeedLog, name)
        monkeypatch.setattr(SeedLog, name, lambda log, name=name, read=read: reads.append(name) or read(log))
    assert [run.gather_config()["seeds"]["agent"] for run in runs] == seeds
    assert [json.loads(line)["seeds"]["agent"] for line in build_manifest(runs).splitlines()] == seeds
    assert reads == ["records"]
