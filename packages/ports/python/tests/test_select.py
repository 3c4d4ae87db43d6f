import tracemalloc

import numpy as np
import pandas as pd
import pytest
from seedpath import content_id
from seedpath.llm import EnsembleModel, LLMEnsemble
from seedpath.select import assign, order, pick, sample, unit

OPTIONS = {"seed": 42, "name": "subset"}


@pytest.mark.parametrize("make", [list, set, iter, dict.fromkeys, np.array, pd.Series])
def test_takes_any_iterable(make):
    assert order(make(list("abcde")), **OPTIONS) == list("ecbad")
    assert sample(make(list("abcde")), 2, **OPTIONS) == list("ec")
    assert pick(make(list("abcde")), **OPTIONS) == "e"


def test_leaves_the_input_alone_and_takes_numpy_numbers():
    rows = [{"id": np.int64(number), "weight": np.float32(2)} for number in range(9)]
    ordered = order(rows, seed=np.int64(42), name="subset", key=lambda row: row["id"], weight=lambda row: row["weight"])
    assert [str(row["id"]) for row in ordered] == order("012345678", **OPTIONS)
    assert [row["id"] for row in rows] == list(range(9))


def test_a_sample_does_not_keep_its_input():
    tracemalloc.start()
    sample((f"{number:01000}" for number in range(5000)), 3, **OPTIONS)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000


def test_no_seed_is_fresh_for_each_call():
    assert unit("a", seed=None, name="n") != unit("a", seed=None, name="n")


@pytest.mark.parametrize(
    ("action", "code", "message"),
    [
        (lambda: sample("abc", 4, **OPTIONS), "too-few-items", "4 of only 3"),
        (lambda: sample("abc", -1, **OPTIONS), "invalid-options", "size of the sample"),
        (lambda: order([{"id": 1}], **OPTIONS), "invalid-task-id", "key=lambda"),
        (lambda: order([{"id": 1}], key="id", **OPTIONS), "invalid-options", "Pass a function"),
        (lambda: order(pd.DataFrame({"id": [1]}), **OPTIONS), "invalid-options", "column of ids"),
        (lambda: order(pd.Series([1, None]), **OPTIONS), "invalid-task-id", "1.0"),
        (lambda: pick("ab", weight=lambda _: 10**400, **OPTIONS), "invalid-weight", "finite"),
        (lambda: pick("ab", weight=lambda _: None, **OPTIONS), "invalid-weight", "None"),
        (lambda: assign("a", ["train", "test"], **OPTIONS), "invalid-options", "weights by group"),
        (lambda: content_id("a", None), "invalid-text", "None"),
    ],
)
def test_refuses(refused, action, code, message):
    with refused(code, message):
        action()


def model(name, weight=1, seed=42):
    return EnsembleModel(name=name, weight=weight, seed=seed, generate=lambda _, seed: (name, seed))


OLD = [model("a", 3), model("b")]


def test_an_ensemble_picks_by_the_iteration_the_sample_and_the_attempt():
    def named(name):
        return pick(OLD, seed=42, name=name, key=lambda each: each.name, weight=lambda each: each.weight).name

    ensemble = LLMEnsemble(OLD, picks="by-name")
    for at in range(1, 40):
        assert ensemble.generate("p", sample=at, attempt=2)[0] == named(f"pick/sample/{at}/attempt/2")
        assert ensemble.for_iteration(at).generate("p")[0] == named(f"pick/{at}")
        assert ensemble.for_iteration(0).generate("p", sample=at)[0] == named(f"pick/0/sample/{at}")


@pytest.mark.parametrize("models", [[model("c", seed=7), *OLD], [*OLD, model("c", seed=None)]])
def test_a_new_model_takes_picks_only_for_itself(models):
    def replies(of):
        ensemble = LLMEnsemble(of, picks="by-name")
        return [ensemble.for_iteration(iteration).generate("p") for iteration in range(1000)]

    moved = [after[0] for before, after in zip(replies(OLD), replies(models), strict=True) if after != before]
    assert set(moved) == {"c"}
    assert abs(len(moved) - 200) < 40


def test_an_ensemble_refuses_two_models_of_one_name(refused):
    with refused("invalid-ensemble", "the same name"):
        LLMEnsemble([model("a"), model("a")], picks="by-name")
    with refused("invalid-options", "by-name"):
        LLMEnsemble(OLD, picks="name")
