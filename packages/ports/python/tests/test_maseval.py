import pickle

import maseval
import pytest
from seedpath import build_manifest
from seedpath.maseval import MasevalSeedGenerator


def used(root):
    run = root.for_task("t").for_repetition(1)
    run.child("agents").derive_seed("solver")
    return run


def test_classic_has_the_record_of_masevals_own_generator():
    ours, theirs = (used(kind(42)).gather_config() for kind in (MasevalSeedGenerator, maseval.DefaultSeedGenerator))
    for config in (ours, theirs):
        del config["type"], config["gathered_at"]
    assert ours == theirs


def test_wide_names_its_scheme_and_pickles():
    run = pickle.loads(pickle.dumps(used(MasevalSeedGenerator(42, scheme="wide"))))
    assert isinstance(run, maseval.SeedGenerator)
    assert run.gather_config()["scheme"] == "wide"


def test_missing_context_is_an_error_of_both_libraries(refused):
    with pytest.raises(maseval.SeedingError):
        MasevalSeedGenerator(42).derive_seed("agent")
    with refused("missing-task"):
        MasevalSeedGenerator(42).derive_seed("agent")


def test_masevals_own_generator_makes_no_manifest_because_its_log_mixes_repetitions(refused):
    with refused("invalid-manifest", "no records"):
        build_manifest([maseval.DefaultSeedGenerator(42).for_task("t").for_repetition(0)])
