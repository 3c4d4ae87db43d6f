"""The real openai and anthropic packages, on loopback."""

import asyncio
import json
import random
import warnings
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import anthropic
import openai
import pytest
from loopback import ASK, CUT, busy, chat_events, event, message_events, streamed
from seedpath import DefaultSeedGenerator
from seedpath.llm import Recordings, apply_seed, request_seed, seed_params
from seedpath.llm.transport import AsyncSeededTransport, SeededTransport

MESSAGE = {**ASK, "max_tokens": 9}


@pytest.fixture
def sdk(http, server, run, log):
    def make(kind, **options):
        is_openai, is_async = "OpenAI" in kind.__name__, kind.__name__.startswith("Async")
        client, transport = (http.AsyncClient, AsyncSeededTransport) if is_async else (http.Client, SeededTransport)
        options = {"seeds": run, "name": "agent", "log": log, **options}
        http_client = client(transport=transport("openai-chat" if is_openai else "anthropic", **options))
        return kind(base_url=server.url + ("/v1" if is_openai else ""), api_key="dummy", http_client=http_client)

    return make


def test_openai_retries_with_the_same_seed_and_replays(sdk, server, folder, run):
    server.queue = [busy()]
    client = sdk(openai.OpenAI, recordings=Recordings(folder))
    texts = [client.chat.completions.create(**ASK).choices[0].message.content for _ in range(2)]
    texts.append(list(client.chat.completions.create(**ASK, stream=True, extra_headers={"Seedpath-Name": "b"})))

    async def replay():
        create = sdk(openai.AsyncOpenAI, recordings=Recordings(folder, mode="replay")).chat.completions.create
        again = [(await create(**ASK)).choices[0].message.content for _ in range(2)]
        return [
            *again,
            [chunk async for chunk in await create(**ASK, stream=True, extra_headers={"Seedpath-Name": "b"})],
        ]

    assert asyncio.run(replay()) == texts
    assert server.seeds == [1353160734, 1353160734, request_seed(run, "agent", sample=1), request_seed(run, "b")]


def test_anthropic_gets_a_recording_for_each_sample(sdk, server, folder, logged):
    client, texts = sdk(anthropic.Anthropic, recordings=Recordings(folder)), []
    for _ in range(2):
        with client.messages.stream(**MESSAGE) as stream:
            texts.append(stream.get_final_text())

    async def replay():
        client, again = sdk(anthropic.AsyncAnthropic, recordings=Recordings(folder, mode="replay")), []
        for _ in range(2):
            async with client.messages.stream(**MESSAGE) as stream:
                again.append(await stream.get_final_text())
        return again

    assert asyncio.run(replay()) == texts
    assert texts[0] != texts[1]
    assert server.seeds == [None, None]
    assert set(logged("status", "ok")) == {("omitted", True)}


def test_anthropics_error_in_a_stream_frees_the_sample(sdk, server, logged):
    overloaded = event({"type": "error", "error": {"type": "overloaded_error", "message": "busy"}}, named=True)
    server.queue = [streamed([message_events("a")[0], overloaded])]
    create = sdk(anthropic.Anthropic, on_unsupported="omit").messages.create
    with pytest.raises(anthropic.APIStatusError, match="busy"):
        list(create(**MESSAGE, stream=True))
    list(create(**MESSAGE, stream=True))
    assert logged("sample", "ok") == [(0, False), (0, True)]


@pytest.mark.parametrize("kind", [openai.OpenAI, openai.AsyncOpenAI, anthropic.Anthropic, anthropic.AsyncAnthropic])
def test_a_miss_and_a_refusal_arrive_at_once_with_our_message(sdk, server, folder, logged, kind):
    def ask(**options):
        client = sdk(kind, recordings=Recordings(folder, mode="replay"), **options)
        reply = (client.chat.completions if "OpenAI" in kind.__name__ else client.messages).create(**MESSAGE)
        asyncio.run(reply)

    with pytest.raises((openai.BadRequestError, anthropic.BadRequestError), match="There is no recording of") as caught:
        ask()
    assert caught.value.response.json()["error"]["code"] == "recording-missing"
    with pytest.raises((openai.BadRequestError, anthropic.BadRequestError), match="A call has no task"):
        ask(seeds=DefaultSeedGenerator(42))
    # A retry would have left more lines.
    assert (logged("status"), server.requests) == ([("unsent",)], [])


def test_responses_is_refused_by_a_transport_for_chat(sdk):
    with pytest.raises(openai.BadRequestError, match="its seed would be lost"):
        sdk(openai.OpenAI).responses.create(model="m", input="Hi")


@pytest.mark.parametrize("absent", [openai.NOT_GIVEN, openai.omit, anthropic.NOT_GIVEN, anthropic.omit])
def test_not_given_and_omit_are_absent(absent):
    assert apply_seed("openai-chat", {"seed": absent, "random_seed": absent}, 7).status == "sent"
    assert apply_seed("ollama", {"options": absent}, 7) == ({"options": {"seed": 7}}, "sent")
    assert apply_seed("gemini", {"generation_config": absent}, 7).body["generationConfig"] == {"seed": 7}
    assert apply_seed("openai-chat", {"seed": absent}, None).status == "unseeded"
    assert seed_params("openai-chat", absent) == {}


def flaky_agent_server(luck):
    """It asks for a tool twice, with new ids in every run, and then answers. Two calls in five fail."""

    def answer(path, body):
        if sum(message["role"] == "tool" for message in body["messages"]) < 2:
            function = {"name": "roll", "arguments": json.dumps({"sides": body["seed"]})}
            events = chat_events(
                {"tool_calls": [{"index": 0, "id": uuid4().hex, "function": function}]}, reason="tool_calls"
            )
        else:
            events = chat_events({"content": f"Done with {body['seed']}."})
        return luck.choice([busy(), streamed([events[0], CUT]), *[streamed(events)] * 3])

    return answer


def solve(client, http, task):
    messages, headers = [{"role": "user", "content": "Roll."}], {"Seedpath-Task": task}
    while True:
        try:
            first, *_ = client.chat.completions.create(model="m", messages=messages, stream=True, extra_headers=headers)
        except (openai.APIConnectionError, openai.RateLimitError, http.TransportError):
            continue
        delta = first.choices[0].delta
        if not delta.tool_calls:
            return delta.content
        [call] = delta.tool_calls
        messages.append({"role": "assistant", "tool_calls": [{"id": call.id, "function": call.function.to_dict()}]})
        messages.append({"role": "tool", "tool_call_id": call.id, "content": "4"})


def test_an_agent_gets_the_same_seeds_whatever_fails_and_replays_offline(sdk, http, server, tmp_path, log, logged):
    warnings.filterwarnings("ignore", "The reply to .* is not recorded")
    root, tasks = DefaultSeedGenerator(42), ["a", "b", "c", "d"]
    turns = [(task, turn) for task in tasks for turn in range(3)]
    seeds = [(task, request_seed(root.for_task(task).for_repetition(0), "agent", turn=turn)) for task, turn in turns]
    outcomes = []
    for luck, workers, name, mode in [(1, 1, "one", "record"), (2, 4, "two", "record"), (3, 4, "one", "replay")]:
        log.file.write_bytes(b"")
        server.answer, server.requests = flaky_agent_server(random.Random(luck)), []
        client = sdk(openai.OpenAI, seeds=root, recordings=Recordings(tmp_path / name, mode=mode))
        with ThreadPoolExecutor(workers) as pool:
            answers = list(pool.map(solve, [client] * 4, [http] * 4, tasks))
        lines = logged("ok", "task_id", "sent_seed", "request_digest", "reply_digest", "recording")
        assert {line[1:3] for line in lines} == set(seeds)
        assert len(server.requests) > 15 if mode == "record" else server.requests == []
        outcomes.append((answers, sorted(line for line in lines if line[0])))
    assert outcomes[0] == outcomes[1] == outcomes[2]
