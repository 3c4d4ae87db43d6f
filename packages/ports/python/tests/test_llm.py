import asyncio
import copy
import json

import httpx2
import maseval
import numpy as np
import pytest
from seedpath import DefaultSeedGenerator
from seedpath.llm import EnsembleModel, LLMEnsemble, apply_seed, define_provider, request_seed, seed_params
from seedpath.llm.transport import SeededTransport


def test_leaves_the_given_body_alone_and_writes_a_plain_integer():
    body = {"model": "m", "options": {"top_k": 5}}
    before = copy.deepcopy(body)
    seeded, status = apply_seed("ollama", body, np.int64(0))
    assert (json.dumps(seeded), status) == ('{"model": "m", "options": {"top_k": 5, "seed": 0}}', "sent")
    assert body == before


def test_warns_at_the_callers_line():
    with pytest.warns(UserWarning, match="takes no seed") as omitted:
        assert apply_seed("anthropic", {}, 7, on_unsupported="warn") == ({}, "omitted")
    with pytest.warns(UserWarning, match="temperature 0") as greedy:
        apply_seed("ollama", {"options": {"temperature": 0.0}}, 7)
    assert omitted[0].filename == greedy[0].filename == __file__


def test_refuses_misspellings(refused):
    with refused("unknown-provider", "Did you mean mistral"):
        apply_seed("Mistral", {}, 7)
    with refused("invalid-options"):
        apply_seed("anthropic", {}, 7, on_unsupported="ignore")
    with refused("invalid-options", "no column 'maximum'"):
        define_provider("mistral", maximum=9)
    with refused("invalid-options", "no usable seed"):
        define_provider("xai", max=0)


def test_a_defined_provider_changes_only_itself():
    mine = define_provider("gemini", id="mine", wire_field="sampling.seed", max=99)
    run = DefaultSeedGenerator(42).for_task("t").for_repetition(0)
    seed = request_seed(run, "agent", provider=mine)
    assert apply_seed(mine, {"generation_config": {}}, seed).body == {"generation_config": {}, "sampling": {"seed": 34}}
    assert apply_seed("gemini", {}, 100).body == {"generationConfig": {"seed": 100}}


def test_request_seed_takes_masevals_generator_and_nothing_but_generators(refused):
    assert request_seed(maseval.DefaultSeedGenerator(42).for_task("t").for_repetition(0), "agent") == 1353160734
    with refused("invalid-options"):
        request_seed(42, "agent")


def test_an_ensemble_serves_asynchronous_models():
    async def generate(messages, seed):
        return [message["role"] for message in messages], seed

    ensemble = LLMEnsemble([EnsembleModel(name="a", generate=generate, seed=np.int64(42))]).for_iteration(0)
    reply = ensemble.generate_with_context("system", [{"role": "user", "content": "prompt"}])
    assert asyncio.run(reply) == (["system", "user"], 1408881883)


@pytest.mark.parametrize("provider", ["mistral", "ollama", "anthropic"])
def test_a_seed_in_a_field_that_is_not_read_stays_with_a_warning(provider):
    with pytest.warns(UserWarning, match="its own field seed"):
        assert apply_seed(provider, {"seed": 5}, 7, on_unsupported="omit").body["seed"] == 5


def test_seed_params_has_pythons_spellings(refused):
    assert seed_params("mistral-conversations", 0) == {"completion_args": {"random_seed": 0}}
    assert seed_params("xai-responses", 7) == {"extra_body": {"seed": 7}}
    assert seed_params("openrouter", None) == seed_params("anthropic", 7, on_unsupported="omit") == {}
    with refused("seed-unsupported"):
        seed_params("anthropic", 7)


def test_a_transport_keeps_the_prefix_and_repetition_of_masevals_generator():
    calls, server = [], httpx2.MockTransport(lambda request: httpx2.Response(500))
    seeds = maseval.DefaultSeedGenerator(42).for_task("t").for_repetition(2).child("agents")
    client = httpx2.Client(
        transport=SeededTransport("vllm", seeds=seeds, name="a", on_call=calls.append, transport=server)
    )
    for headers in ({}, {"Seedpath-Task": "u"}):
        client.post("http://server.invalid/chat/completions", json={}, headers=headers)
    runs = [DefaultSeedGenerator(42).for_task(task).for_repetition(2) for task in "tu"]
    assert [call.seed for call in calls] == [run.derive_seed("agents/a") for run in runs]


def test_a_transport_refuses_a_generator_that_does_not_tell_its_place(refused):
    class Silent(maseval.DefaultSeedGenerator):
        def gather_config(self):
            return {}

    with refused("invalid-options", "task_id and rep_index"):
        SeededTransport("vllm", seeds=Silent(42), name="a")
