"""A run never lacks seeds in silence."""

from pathlib import Path

import pytest
from inspect_ai import eval
from inspect_ai.model import Model, ModelOutput, ModelUsage, get_model
from inspect_ai.solver import solver
from seedpath import SeedingError
from support import MODEL, assert_verifies, assert_warned, calls, expected, quiz, run, seedpath


@pytest.mark.parametrize("text", ["", "4.2", "random"])
def test_a_bad_seed_stops_the_run_before_any_call(server, monkeypatch, text):
    monkeypatch.setenv("SEEDPATH_INSPECT_SEED", text)
    with pytest.raises(SeedingError, match="SEEDPATH_INSPECT_SEED: .* is not a seed"):
        eval(quiz(), model=MODEL)
    assert server.bodies == []


def test_the_proxy_of_seedpath_run_stops_the_run_before_any_call(server, monkeypatch):
    monkeypatch.setenv("SEEDPATH_BASE_URL", "set by seedpath run")
    with pytest.raises(SeedingError, match="both would seed each call"):
        eval(quiz(), model=MODEL)
    assert server.bodies == []


def test_a_mode_for_recordings_is_not_ignored_in_silence(notices, monkeypatch):
    monkeypatch.setenv("SEEDPATH_RECORDINGS_MODE", "replay")
    run(quiz())
    assert_warned(notices, "their calls go to the server")


@pytest.mark.parametrize(
    ("model", "arguments", "provider", "cause"),
    [
        ("openai/gpt-5", {}, "openai-responses", "responses_api=false"),
        ("anthropic/claude-sonnet-4-5", {"streaming": False}, "anthropic", "anthropic takes none"),
        # Inspect does send this one, to an endpoint that ignores it.
        ("openai-api/deepseek/deepseek-chat", {}, "deepseek", "deepseek takes none"),
    ],
)
def test_a_dropped_seed_is_warned_of_and_logged_as_omitted(notices, model, arguments, provider, cause):
    log = run(quiz(), model, model_args=arguments, max_tokens=16)
    assert [(call["status"], call["sent_seed"], call["provider"], call["ok"]) for call in calls(log)] == [
        ("omitted", None, provider, True)
    ] * 2
    assert not seedpath("verify", log)["ok"]
    assert_warned(notices, cause)


def test_a_provider_without_raw_requests_is_never_logged_as_sent(notices):
    output = ModelOutput.from_content("mockllm", "Hello")
    output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
    log = run(quiz("a"), get_model("mockllm/model", custom_outputs=[output]))
    assert [call["status"] for call in calls(log)] == ["omitted"]
    assert_warned(notices, "mockllm/model")


@pytest.mark.parametrize(
    ("model", "arguments", "provider", "warnings"),
    [
        ("openai/gpt-5", {"responses_api": False}, "openai-chat", []),
        ("ollama/small", {}, "ollama-openai", []),
        ("openrouter/maker/small", {}, "openrouter", ["provider.require_parameters"]),
        ("openrouter/maker/small", {"provider": {"require_parameters": True}}, "openrouter", []),
    ],
)
def test_other_providers_send_the_same_seed(server, notices, model, arguments, provider, warnings):
    log = run(quiz("a"), model, model_args={"stream": False, **arguments} if provider == "openrouter" else arguments)
    assert server.take_seeds() == [expected("quiz/a", 0, "solver/generate")]
    assert [call["provider"] for call in calls(log)] == [provider]
    assert_verifies(log)
    assert_warned(notices, *warnings)


def test_a_seed_that_a_provider_puts_in_the_place_of_ours_is_logged_as_kept(server, notices, monkeypatch):
    model = get_model(MODEL, memoize=False)
    params = model.api.completion_params
    monkeypatch.setattr(model.api, "completion_params", lambda **given: {**params(**given), "extra_body": {"seed": 7}})
    log = run(quiz("a"), model)
    assert server.take_seeds() == [7]
    assert [(call["status"], call["sent_seed"]) for call in calls(log)] == [("kept", 7)]
    assert not seedpath("verify", log)["ok"]
    assert_warned(notices, "sends the seed 7")


@pytest.mark.parametrize("cache", [False, True])
def test_an_error_in_the_hook_sends_nothing_and_fails_the_run(server, monkeypatch, cache):
    if cache:
        monkeypatch.delenv("SEEDPATH_INSPECT_SEED")
        run(quiz(), cache=True)
        monkeypatch.setenv("SEEDPATH_INSPECT_SEED", "42")
        server.take_seeds()
    monkeypatch.setattr("seedpath.inspect._attempt.body_of", lambda request: 1 / 0)
    with pytest.raises(SystemExit, match="could not seed or log this run: division by zero"):
        eval(quiz(), model=MODEL, fail_on_error=False, cache=cache)
    assert server.bodies == []


def test_a_log_that_can_no_longer_be_written_stops_the_calls_and_fails_the_run(server):
    def spoil_log(body):
        [file] = Path("logs").glob("*.calls.jsonl")
        file.unlink()
        file.mkdir()
        return 200

    server.status_for = spoil_log
    with pytest.raises(SystemExit, match="calls.jsonl cannot be written"):
        eval(quiz("abc"), model=MODEL, max_samples=1, fail_on_error=False)
    assert len(server.bodies) == 1
    server.status_for = lambda body: 200
    assert_verifies(run(quiz(), log_dir="next"))


def test_a_remote_log_has_its_calls_in_a_local_file(notices):
    log = run(quiz(), log_dir="memory://bucket/logs")
    [file] = Path("logs").iterdir()
    assert (file.name, len(file.read_text().splitlines())) == (Path(log.location).stem + ".calls.jsonl", 2)
    assert_warned(notices, str(file))


def test_a_call_that_goes_around_the_plugin_is_not_sent(server):
    @solver
    def unwrapped():
        async def solve(state, generate):
            await Model.generate.__wrapped__(get_model(), "Hello")

        return solve

    with pytest.raises(SystemExit, match="bypassed seedpath"):
        eval(quiz("a", solver=unwrapped()), model=MODEL)
    assert server.bodies == []
