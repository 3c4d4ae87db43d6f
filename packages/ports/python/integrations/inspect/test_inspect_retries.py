"""Retries, the cache and limits change no seed, and leave a log that tells what happened."""

from pathlib import Path

import pytest
from inspect_ai import eval, eval_retry, eval_set
from inspect_ai.model import ModelAPI, get_model
from inspect_ai.solver import generate, solver
from support import MODEL, assert_same, assert_verifies, assert_warned, calls, expected, quiz, run, seedpath
from tenacity import wait_none

TASK = """
from inspect_ai import Task, task
from inspect_ai.dataset import Sample

@task
def quiz():
    return Task([Sample(f"Question {id}", id=id) for id in "abc"])
"""


def refuse(server, text, status, times=1):
    left = iter([status] * times)
    server.status_for = lambda body: next(left, 200) if text in str(body["messages"]) else 200


def test_a_transport_retry_keeps_its_seed(server, notices, monkeypatch):
    monkeypatch.setattr(ModelAPI, "retry_wait", lambda self: wait_none())
    refuse(server, "Question a", 429, times=2)
    log = run(quiz("a"))
    assert server.take_seeds() == [expected("quiz/a", 0, "solver/generate")] * 3
    assert [(call["status"], call["ok"]) for call in calls(log)] == [("sent", False), ("sent", False), ("sent", True)]
    assert_verifies(log)
    assert_same(log, run(quiz("a")))
    assert_warned(notices)


def test_a_sample_that_is_tried_again_gets_the_same_seeds(server):
    def two_steps():
        return quiz("a", solver=[generate(), generate()])

    refuse(server, "assistant", 400)
    log = run(two_steps(), retry_on_error=1)
    assert server.take_seeds() == sorted(
        2 * [expected("quiz/a", 0, f"solver/generate{end}") for end in ("", "/turn/1")]
    )
    assert [call["ok"] for call in calls(log)] == [False, False, True, True]
    assert_verifies(log)
    assert_same(log, run(two_steps()))


def test_a_call_that_failed_for_good_is_not_ok(server):
    refuse(server, "Question a", 400)
    log = run(quiz(), fail_on_error=False)
    assert sorted((call["task_id"], call["ok"]) for call in calls(log)) == [("quiz/a", False), ("quiz/b", True)]


@pytest.fixture
def broken_run(server):
    """Runs a task file whose last sample fails, and gives the log."""
    Path("quiz.py").write_text(TASK)

    def start():
        refuse(server, "Question c", 400)
        [log] = eval("quiz.py", model=MODEL, max_samples=1)
        assert log.status == "error"
        server.take_seeds()
        return log

    return start


def test_eval_retry_gives_the_log_of_an_unbroken_run(server, notices, broken_run):
    broken = broken_run()
    refuse(server, "Question c", 400)
    [still_broken] = eval_retry(broken)
    server.take_seeds()
    [log] = eval_retry(still_broken)
    assert server.take_seeds() == [expected("quiz/c", 0, "solver/generate")]
    assert len(calls(log)) == 3
    assert_verifies(log)
    assert_same(log, run("quiz.py"))
    assert_warned(notices)


@pytest.mark.parametrize("immediate", [True, False])
def test_an_eval_set_that_retries_has_a_whole_log(server, notices, immediate):
    refuse(server, "Question c", 400)
    options = {"model": MODEL, "max_samples": 1, "retry_wait": 0.01, "retry_immediate": immediate}
    ok, [log] = eval_set(quiz("abc"), "set", **options)
    assert (ok, len(server.take_seeds()), len(calls(log))) == (True, 4, 3)
    assert_verifies(log)
    assert_warned(notices)


def test_eval_retry_warns_of_another_seed(notices, broken_run, monkeypatch):
    broken = broken_run()
    monkeypatch.setenv("SEEDPATH_INSPECT_SEED", "43")
    [log] = eval_retry(broken)
    assert [call["global_seed"] for call in calls(log)] == [43, 42, 42]
    assert_warned(notices, "mix two seeds")


def test_eval_retry_warns_of_samples_that_ran_without_seeds(notices, broken_run, monkeypatch):
    monkeypatch.delenv("SEEDPATH_INSPECT_SEED")
    broken = broken_run()
    monkeypatch.setenv("SEEDPATH_INSPECT_SEED", "42")
    eval_retry(broken)
    assert_warned(notices, "2 of them are in no call log")


def test_the_cache_keeps_seeds_apart_and_its_replies_are_logged_as_replayed(server, notices, monkeypatch):
    first, second = (run(quiz("a", epochs=2), cache=True) for _ in range(2))
    assert len(server.take_seeds()) == 2
    assert [(call["status"], call["replayed"]) for call in calls(second)] == [("sent", True)] * 2
    assert_verifies(second)
    assert_same(first, second)
    monkeypatch.setenv("SEEDPATH_INSPECT_SEED", "43")
    run(quiz("a"), cache=True)
    assert server.take_seeds() == [expected("quiz/a", 0, "solver/generate", seed=43)]
    assert_warned(notices)


def test_a_cached_reply_that_had_no_seed_is_not_logged_as_sent():
    _, second = (run(quiz("a"), "openai/gpt-5", cache=True) for _ in range(2))
    assert [(call["status"], call["provider"], call["replayed"]) for call in calls(second)] == [
        ("omitted", "openai-responses", True)
    ]
    assert not seedpath("verify", second)["ok"]


@pytest.mark.parametrize("limit", [{"token_limit": 3}, {"token_limit": 4}, {"turn_limit": 2}])
def test_a_limit_leaves_a_line_for_each_request_that_was_sent(server, limit):
    @solver
    def forever():
        async def solve(state, generate):
            while True:
                await get_model().generate("Again")

        return solve

    log = run(quiz("a", solver=forever()), **limit)
    assert sorted(call["sent_seed"] for call in calls(log)) == server.take_seeds()
    assert_verifies(log)
