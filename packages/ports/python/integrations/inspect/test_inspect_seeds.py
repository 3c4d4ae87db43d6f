"""Which seed each call gets."""

import pytest
from inspect_ai import Task, eval, score
from inspect_ai.agent import agent_bridge, react
from inspect_ai.dataset import Sample
from inspect_ai.model import GenerateConfig, get_model
from inspect_ai.scorer import model_graded_qa
from inspect_ai.solver import generate, self_critique, solver
from inspect_ai.tool import tool
from inspect_ai.util import collect, span
from openai import AsyncOpenAI
from support import MODEL, assert_same, assert_verifies, assert_warned, calls, expected, paths, quiz, run, seedpath

PLAIN = "{question} {answer} {criterion} {instructions}"


@solver
def steps(step):
    async def solve(state, generate):
        await step()
        return state

    return solve


@tool
def search():
    async def execute(query: str):
        """Searches.

        Args:
            query: What for.
        """
        return "Nothing."

    return execute


def test_each_sample_and_epoch_has_its_own_seed(server, notices):
    log = run(quiz(epochs=3))
    seeds = {(id, epoch): expected(f"quiz/{id}", epoch - 1, "solver/generate") for id in "ab" for epoch in (1, 2, 3)}
    assert server.take_seeds() == sorted(set(seeds.values()))
    assert {(each.id, each.epoch): int(each.output.completion.split()[0]) for each in log.samples} == seeds
    facts = {(call["status"], call["provider"], call["model"], call["fingerprint"]) for call in calls(log)}
    assert facts == {("sent", "openai-compatible", "small", "fp")}
    assert_verifies(log)
    assert_warned(notices)


def test_other_samples_and_their_order_move_no_seed():
    report = seedpath("diff", run(quiz("ab")), run(quiz("cba"), max_samples=1))
    assert (report["ok"], report["unchanged"], [each["task_id"] for each in report["added"]]) == (True, 2, ["quiz/c"])


def test_diff_finds_another_seed_and_another_setting(monkeypatch):
    first, warmer = run(quiz("a")), run(quiz("a"), temperature=1.5)
    monkeypatch.setenv("SEEDPATH_INSPECT_SEED", "43")
    assert [each["reason"] for each in seedpath("diff", first, warmer)["changed"]] == ["request"]
    assert [each["reason"] for each in seedpath("diff", first, run(quiz("a")))["changed"]] == ["seed"]


@pytest.mark.parametrize("log_model_api", [None, False])
def test_an_agent_has_a_seed_for_each_turn(server, notices, log_model_api):
    first, second = (run(quiz("a", solver=react(tools=[search()])), log_model_api=log_model_api) for _ in range(2))
    turns = ["solver/react", *(f"solver/react/turn/{turn}" for turn in range(1, server.steps + 1))]
    assert server.take_seeds() == sorted(2 * [expected("quiz/a", 0, path) for path in turns])
    assert [call["status"] for call in calls(first)] == ["sent"] * len(turns)
    assert_verifies(first)
    assert_same(first, second)
    assert_warned(notices)


def test_a_bridged_agent_is_seeded(server):
    async def own_client():
        async with agent_bridge(), AsyncOpenAI() as client:
            await client.chat.completions.create(model="inspect", messages=[{"role": "user", "content": "Hello"}])

    assert_verifies(run(quiz("a", solver=steps(own_client))))
    assert server.take_seeds() == [expected("quiz/a", 0, "solver/steps")]


def test_solvers_tools_roles_and_spans_name_their_calls(notices):
    @tool
    def oracle():
        async def execute(query: str):
            """Asks.

            Args:
                query: What.
            """
            return (await get_model().generate("The same question")).completion

        return execute

    async def named():
        await get_model(role="critic").generate("One")
        async with span("plan", type="seedpath"), span("not a name"):
            await get_model().generate("Two")

    log = run(quiz("a", solver=[generate(), self_critique(), steps(named)]), model_roles={"critic": MODEL})
    names = ["generate", "self_critique", "self_critique/turn/1", "steps/critic", "steps/plan"]
    assert paths(log) == [f"solver/{name}" for name in names]
    with_tool = run(quiz("a", solver=react(tools=[oracle()])))
    assert {"solver/react/oracle", "solver/react/oracle/sample/6"} < set(paths(with_tool))
    assert_warned(notices)


def test_identical_parallel_calls_are_different_samples(server, notices):
    log = run(quiz("a", solver=steps(lambda: collect(*(get_model().generate("Same") for _ in range(3))))))
    names = ["solver/steps", "solver/steps/sample/1", "solver/steps/sample/2"]
    assert server.take_seeds() == sorted(expected("quiz/a", 0, name) for name in names)
    assert_verifies(log)
    assert_warned(notices)


def test_different_requests_under_one_name_are_warned_of_once(notices, recwarn):
    run(quiz(solver=steps(lambda: collect(get_model().generate("One"), get_model().generate("Two")))))
    assert_warned(notices, "have the name solver/steps and the same turn, so they share a seed")
    assert not [each for each in recwarn if "share a seed" in str(each.message)]


def test_each_scorer_has_a_constant_seed(server, notices):
    log = run(quiz("a", epochs=2, scorer=[model_graded_qa(PLAIN), model_graded_qa(PLAIN)]))
    graders = [expected("quiz/a", 0, f"scorer/model_graded_qa{end}", constant=True) for end in ("", "1")]
    assert server.take_seeds() == sorted([expected("quiz/a", each, "solver/generate") for each in (0, 1)] + 2 * graders)
    assert_verifies(log)
    assert_warned(notices)


def test_a_panel_of_graders_votes_with_different_seeds_despite_their_random_codes(notices):
    first, second = (run(quiz("a", scorer=model_graded_qa(model=[MODEL] * 3))) for _ in range(2))
    assert len({call["sent_seed"] for call in calls(first) if call["constant"]}) == 3
    assert_same(first, second)
    assert_warned(notices, "random code", "random code")


def test_a_scorer_between_an_agents_attempts_is_constant_too():
    log = run(quiz("a", solver=react(tools=[search()], attempts=2), scorer=model_graded_qa(PLAIN)))
    assert sorted(call["path"] for call in calls(log) if call["constant"]) == ["scorer/model_graded_qa", "scorer/react"]


def test_tasks_have_their_own_seeds_and_models_share_them():
    logs = eval([quiz("a"), quiz("a", name="package/exam")], model=[MODEL, "openai-api/mock/large"], max_tasks=4)
    found = sorted((call["task_id"], call["model"], call["sent_seed"]) for log in logs for call in calls(log))
    tasks, models = ("exam/a", "quiz/a"), ("large", "small")
    assert found == [(task, model, expected(task, 0, "solver/generate")) for task in tasks for model in models]
    assert [len(calls(log)) for log in logs] == [1] * 4


@pytest.mark.parametrize("config", [GenerateConfig(seed=7), GenerateConfig(extra_body={"seed": 7})])
def test_a_tasks_own_seed_is_replaced(server, notices, config):
    task = quiz("a", epochs=2, config=config)
    before = config.model_copy(deep=True)
    assert_verifies(run(task))
    assert server.take_seeds() == sorted(expected("quiz/a", each, "solver/generate") for each in (0, 1))
    assert task.config == before
    assert_warned(notices, "is replaced")


def test_samples_numbered_by_position_are_warned_of(notices):
    run(Task([Sample("One"), Sample("Two"), Sample("Three")]), limit=(1, 3))
    assert_warned(notices, "numbered by position")
    run(Task([Sample("One", id=1017), Sample("Two", id=2)]))
    assert len(notices) == 1


def test_scoring_a_finished_log_says_that_it_has_no_seeds(server, notices):
    log = run(quiz("a"))
    server.take_seeds()
    score(log, model_graded_qa(PLAIN))
    assert server.take_seeds() == [-1]
    assert_warned(notices, "outside a running sample")


def test_removing_the_variable_switches_it_off_again(server, monkeypatch, tmp_path):
    run(quiz("a"), log_dir="seeded")
    server.take_seeds()
    monkeypatch.delenv("SEEDPATH_INSPECT_SEED")
    run(quiz("a", epochs=2), seed=7)
    assert (server.take_seeds(), list(tmp_path.glob("logs/*.jsonl"))) == ([7, 7], [])


def test_the_variable_may_come_from_a_dotenv_file(server, monkeypatch, tmp_path):
    monkeypatch.delenv("SEEDPATH_INSPECT_SEED")
    (tmp_path / ".env").write_text("SEEDPATH_INSPECT_SEED=5")
    run(quiz("a"))
    assert server.take_seeds() == [expected("quiz/a", 0, "solver/generate", seed=5)]
