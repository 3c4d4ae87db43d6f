import asyncio
import gc
import json
import subprocess
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest
from loopback import ASK, CHAT, CUT, STREAM, Answer, busy, chat_events, completion, event, streamed
from seedpath import DefaultSeedGenerator
from seedpath.llm import CallLog, define_provider, request_seed
from seedpath.llm.transport import AsyncSeededTransport, SeededCall, SeededTransport


@pytest.fixture
def client_of(http, server, run, log):
    def make(provider="openai-chat", *, is_async=False, **options):
        options = {"seeds": run, "name": "agent", "log": log, **options}
        if is_async:
            return http.AsyncClient(base_url=server.url, transport=AsyncSeededTransport(provider, **options))
        return http.Client(base_url=server.url, transport=SeededTransport(provider, **options))

    return make


def seeds_of(run, *samples):
    return [request_seed(run, "agent", sample=sample) for sample in samples]


def test_the_package_imports_no_http_library():
    code = "import sys, seedpath.llm.transport; assert not {'httpx', 'httpx2', 'anyio'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_asking_again_is_a_new_sample_and_a_retry_is_not(client_of, server, run, logged):
    client = client_of()
    server.queue = [Answer([completion("a")]), busy(), Answer(['{"error":{"message":"with status 200"}}'])]
    assert [client.post(CHAT, json=ASK).status_code for _ in range(5)] == [200, 429, 200, 200, 200]
    assert server.seeds[0] == 1353160734
    assert server.seeds == seeds_of(run, 0, 1, 1, 1, 2)
    assert logged("sample", "ok") == [(0, True), (1, False), (1, False), (1, True), (2, True)]


@pytest.mark.parametrize("order", [(0, 2), (2, 0)])
def test_the_lowest_free_sample_comes_first_whichever_was_freed_first(client_of, server, run, order):
    client = client_of()
    streams = [client.send(client.build_request("POST", CHAT, json=STREAM), stream=True) for _ in range(3)]
    for index in order:
        streams[index].close()
    for _ in range(3):
        client.post(CHAT, json=STREAM)
    assert server.seeds == seeds_of(run, 0, 1, 2, 0, 2, 3)
    streams[1].close()


@pytest.mark.parametrize(
    ("provider", "path", "text", "expected"),
    [
        ("vllm", CHAT, '{"a": 1.0, "b": 12345678901234567890 }\n', '{"a": 1.0, "b": 12345678901234567890 ,"seed":S}\n'),
        (
            "vllm",
            CHAT,
            '{"seed": 1, "a": "\\"seed\\": }", "seed": null}',
            '{"seed": 1, "a": "\\"seed\\": }", "seed": S}',
        ),
        ("ollama", "/api/chat", '{"options": { }, "é": 1e3}', '{"options": { "seed":S}, "é": 1e3}'),
        ("ollama", "/api/chat", '{"options": null}', '{"options": {"seed":S}}'),
        ("openrouter", CHAT, '{"provider":{"a":1}}', '{"provider":{"a":1,"require_parameters":true},"seed":S}'),
    ],
)
def test_only_the_seed_changes_in_the_text(client_of, server, provider, path, text, expected):
    # The server answers every path as a chat, which is no finished reply in another protocol.
    warnings.filterwarnings("ignore", "A reply did not finish")
    client_of(provider).post(path, content=iter([text.encode()]))
    assert server.requests[0][0] == expected.replace("S", "1353160734")


def test_headers_name_the_call_and_never_reach_the_server(client_of, server):
    client, root = client_of(seeds=DefaultSeedGenerator(42)), DefaultSeedGenerator(42)
    headers = {"Seedpath-Task": "caf%C3%A9", "Seedpath-Repetition": "3", "Seedpath-Name": "judge", "X-Other": "1"}
    client.post(CHAT, json=ASK, headers=headers)
    client.get("/v1/models", headers=headers)
    assert server.seeds == [request_seed(root.for_task("café").for_repetition(3), "judge"), None]
    for _, _, arrived in server.requests:
        assert "x-other" in arrived
        assert not [name for name in arrived if name.lower().startswith("seedpath")]


def test_threads_get_each_sample_once(client_of, server, run, logged):
    client = client_of()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: client.post(CHAT, json=ASK), range(64)))
    assert sorted(server.seeds) == sorted(seeds_of(run, *range(64)))
    assert sorted(logged("sample")) == [(sample,) for sample in range(64)]


def test_tasks_get_each_sample_once_and_a_cancelled_one_gives_it_back(client_of, server, run, logged):
    async def main():
        async with client_of(is_async=True) as client:
            server.queue = [Answer([gate := threading.Event()])]
            task = asyncio.create_task(client.post(CHAT, json=ASK))
            await asyncio.to_thread(server.wait_for, 1)
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)
            gate.set()
            await asyncio.gather(*[client.post(CHAT, json=ASK) for _ in range(20)])

    asyncio.run(main())
    assert sorted(server.seeds) == sorted(seeds_of(run, 0, *range(20)))
    assert logged("sample", "status", "ok")[0] == (0, "sent", False)


@pytest.mark.parametrize("gzip", [False, True])
@pytest.mark.parametrize("is_async", [False, True])
def test_a_stream_arrives_live_and_is_logged_before_its_last_event(client_of, server, logged, gzip, is_async):
    first, *rest = chat_events({"content": "a"}, {"content": "b"})
    gates, seen = [threading.Event(), threading.Event()], []
    server.queue = [streamed([first, gates[0], "".join(rest), gates[1]], gzip=gzip)]

    def note(text):
        seen.append((text, logged("ok")))
        gates[len(seen) - 1].set()

    async def main():
        async with client_of(is_async=True) as client, client.stream("POST", CHAT, json=STREAM) as response:
            async for text in response.aiter_text():
                note(text)

    if is_async:
        asyncio.run(main())
    else:
        with client_of().stream("POST", CHAT, json=STREAM) as response:
            for text in response.iter_text():
                note(text)
    assert seen == [(first, []), ("".join(rest), [(True,)])]


def test_a_compressed_reply_has_the_digest_of_the_plain_one(client_of, server, logged):
    text = completion("é")
    server.queue = [Answer([text]), Answer([text], gzip=True), Answer([text], gzip=True)]
    responses = [client_of().post(CHAT, json=ASK) for _ in range(2)]
    responses.append(asyncio.run(client_of(is_async=True).post(CHAT, json=ASK)))
    assert [(response.text, response.elapsed.days) for response in responses] == [(text, 0)] * 3
    [(ok, _)] = set(logged("ok", "reply_digest"))
    assert ok


def test_where_a_stream_is_cut_into_chunks_plays_no_part(http, client_of, logged):
    body = ("\ufeff" + "".join(chat_events({"content": "é"}))).replace("\n", "\r\n").encode()
    for size in (1, 2, 3, 7, len(body)):
        chunks = [body[at : at + size] for at in range(0, len(body), size)]
        inner = http.MockTransport(lambda request, chunks=chunks: http.Response(200, content=iter(chunks)))
        assert client_of(transport=inner).post(CHAT, json=STREAM).content == body
    [(ok, _)] = set(logged("ok", "reply_digest"))
    assert ok


def test_a_stream_that_fails_is_retried_with_its_seed(http, client_of, server, run, logged):
    client, (first, *_), gate = client_of(), chat_events({"content": "a"}), threading.Event()
    server.queue = [streamed([first, CUT]), streamed([first]), streamed([first, gate])]
    server.queue.append(streamed([event({"error": {"message": "overloaded"}}), gate]))
    with pytest.raises(http.RemoteProtocolError):
        client.post(CHAT, json=STREAM)
    with pytest.warns(UserWarning, match="did not finish"):
        client.post(CHAT, json=STREAM)
    with pytest.warns(UserWarning, match="did not finish"), client.stream("POST", CHAT, json=STREAM) as left_early:
        next(left_early.iter_bytes())
    with client.stream("POST", CHAT, json=STREAM) as still_open:
        next(chunks := still_open.iter_bytes())
        client.post(CHAT, json=STREAM)
        chunks.close()
    gate.set()
    assert server.seeds == seeds_of(run, 0, 0, 0, 0, 0)
    assert logged("ok") == [(False,)] * 4 + [(True,)]


@pytest.mark.parametrize("is_async", [False, True])
def test_a_client_that_leaves_at_the_finish_reason_has_its_sample(client_of, server, logged, is_async):
    *answer, done = chat_events({"content": "a"})
    client, gates = client_of(is_async=is_async), [threading.Event(), threading.Event()]
    server.queue = [streamed([*answer, gate, done]) for gate in gates]

    def leave(gate):
        with client.stream("POST", CHAT, json=STREAM) as response:
            lines = response.iter_lines()
            next(line for line in lines if '"stop"' in line)
            gate.set()

    async def leave_async():
        for gate in gates:
            async with client.stream("POST", CHAT, json=STREAM) as response:
                async for line in response.aiter_lines():
                    if '"stop"' in line:
                        break
                gate.set()

    if is_async:
        asyncio.run(leave_async())
    else:
        for gate in gates:
            leave(gate)
    assert logged("ok", "sample") == [(True, 0), (True, 1)]


def test_a_connection_that_breaks_after_the_last_event_is_no_failure(client_of, server, logged):
    server.queue = [streamed([*(events := chat_events({"content": "a"})), CUT])]
    assert client_of().post(CHAT, json=STREAM).text == "".join(events)
    assert logged("ok") == [(True,)]


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_stream_that_is_dropped_unread_is_logged_and_moves_no_seed(client_of, server, run, logged):
    client = client_of()
    client.send(client.build_request("POST", CHAT, json=STREAM), stream=True)
    gc.collect()
    client.post(CHAT, json=STREAM)
    assert server.seeds == seeds_of(run, 0, 1)
    assert logged("ok") == [(False,), (True,)]


def test_on_call_hears_of_each_call_and_a_new_fingerprint_warns(client_of, server):
    calls = []
    client = client_of(on_call=calls.append)
    server.queue = [busy(), *[Answer([completion("a", system_fingerprint=each)]) for each in ("fp1", "fp2")]]
    client.post(CHAT, json=ASK)
    client.post(CHAT, json=ASK)
    assert calls == [
        SeededCall("openai-chat", 1353160734, "sent", "m", None, ok=False, replayed=False),
        SeededCall("openai-chat", 1353160734, "sent", "m-1", "fp1", ok=True, replayed=False),
    ]
    with pytest.warns(UserWarning, match="changed from 'fp1' to 'fp2'"):
        client.post(CHAT, json=ASK)


def test_a_requests_own_seed_is_kept_with_one_warning_or_replaced(client_of, server):
    client = client_of()
    with pytest.warns(UserWarning, match='on_own_seed="replace"'):
        client.post(CHAT, json={**ASK, "seed": 7})
    client.post(CHAT, json={**ASK, "seed": 7})
    client_of(on_own_seed="replace").post(CHAT, json={**ASK, "seed": "junk"})
    assert server.seeds == [7, 7, 1353160734]


def test_different_requests_that_share_a_seed_warn_unless_the_first_failed(client_of, server):
    client, server.queue = client_of(), [busy()]
    client.post(CHAT, json={**ASK, "max_tokens": 1})
    client.post(CHAT, json=ASK)
    with pytest.warns(UserWarning, match="share a seed"):
        client.post(CHAT, json={**ASK, "max_tokens": 2})
    client.post(CHAT, json={**ASK, "max_tokens": 3})


def test_one_fixed_seed_warns_of_a_repeated_request(http, server):
    client = http.Client(base_url=server.url, transport=SeededTransport("vllm", seed=0))
    client.post(CHAT, json=ASK)
    with pytest.warns(UserWarning, match="sent twice with the same seed"):
        client.post(CHAT, json=ASK)
    assert server.seeds == [0, 0]


def test_other_endpoints(client_of, server, logged, refused):
    # The server answers every path as a chat, which is no finished reply in another protocol.
    warnings.filterwarnings("ignore", "A reply did not finish")
    with refused("wrong-endpoint", "such as openai-responses"):
        client_of().post("/v1/responses", json={"model": "m", "input": "Hi"})
    client_of().post("/v1/embeddings", json={"model": "m", "input": "Hi"})
    client_of("mistral").post("/v1/fim/completions", json={"model": "m", "prompt": "Hi"})
    with pytest.warns(UserWarning, match="mistral-conversation-turns takes no seed"):
        client_of("mistral").post("/v1/conversations/c1", json={"inputs": "Hi"})
    with pytest.warns(UserWarning, match="neither seeded nor recorded"):
        client_of().post("/v9/talk", json=ASK)
    client_of(define_provider("vllm", id="mine", paths=["/talk"])).post("/v9/talk", json=ASK)
    assert logged("provider", "status") == [
        ("openai-chat", "unsent"),
        ("mistral-fim", "sent"),
        ("mistral-conversation-turns", "omitted"),
        ("openai-chat", "omitted"),
        ("mine", "sent"),
    ]
    assert ["1353160734" in text for text, _, _ in server.requests] == [False, True, False, False, True]


def test_an_upload_is_passed_on_unread(http, client_of):
    def upload():
        raise AssertionError("It was read.")
        yield

    class Inner(http.BaseTransport):
        def handle_request(self, request):
            return http.Response(204)

    assert client_of(transport=Inner()).post("/v1/files", content=upload()).status_code == 204


def test_a_refused_call_is_not_sent_and_keeps_no_sample(client_of, server, logged, refused):
    client = client_of("llamacpp")
    with refused("signed-request"):
        client.post(CHAT, json=ASK, headers={"authorization": "AWS4-HMAC-SHA256 SignedHeaders=host"})
    with refused("seed-reserved"):
        client.post(CHAT, json={**ASK, "seed": -1})
    with refused("invalid-request-body"):
        client.post(CHAT, content='{"temperature": NaN}')
    client.post(CHAT, json=ASK)
    assert server.seeds == [1353160734]
    assert logged("status", "sample") == [("unsent", 0), ("unsent", 0), ("sent", 0)]


@pytest.mark.parametrize(
    ("options", "match"),
    [
        ({"seeds": 42}, "not a seed generator"),
        ({"seeds": None}, "not a seed generator"),
        ({"seed": 1}, "not both"),
        ({"taskFrom": "content"}, "no option 'taskFrom'"),
        ({"task_from": "prompt"}, "task_from"),
        ({"on_own_seed": "drop"}, "on_own_seed"),
        ({"on_unsupported": "skip"}, "on_unsupported"),
        ({"per_repetition": 0}, "per_repetition"),
        ({"log": "calls.jsonl"}, "Pass CallLog"),
        ({"recordings": "folder"}, "Pass Recordings"),
        ({"on_call": asyncio.sleep}, "not async"),
        ({"transport": "http://proxy"}, "option transport"),
    ],
)
def test_bad_options_are_refused_at_once(client_of, refused, options, match):
    with refused("invalid-options", match):
        client_of(**options)


def test_a_missing_seed_is_never_a_silent_choice(run, refused):
    with refused("invalid-options", "needs the option seeds"):
        SeededTransport("vllm")
    with refused("invalid-options", "needs the option name"):
        SeededTransport("vllm", seeds=run)
    with refused("seed-unsupported"):
        SeededTransport("anthropic", seeds=run, name="agent")
    with refused("seed-reserved"):
        SeededTransport("vllm", seed=-1)


def test_a_log_marks_a_line_that_was_cut_off_and_refuses_another_file(client_of, log, tmp_path, refused):
    log.file.write_text('{"format":1,"ki')
    client_of(log=CallLog(log.file)).post(CHAT, json=ASK)
    cut, whole = log.file.read_text().splitlines()
    assert (cut, json.loads(whole)["ok"]) == ('{"format":1,"ki [cut off]', True)
    (tmp_path / "seeds.jsonl").write_text('{"format":1,"scheme":"classic"}\n')
    with refused("log-failed", "not a call log"):
        CallLog(tmp_path / "seeds.jsonl")
    with refused("log-failed", "cannot be written"):
        CallLog(tmp_path)


def test_a_call_that_cannot_be_logged_fails_and_keeps_its_seed(client_of, server, log, refused):
    client = client_of()
    log.file.unlink()
    log.file.mkdir()
    with refused("log-failed"):
        client.post(CHAT, json=ASK)
    log.file.rmdir()
    client.post(CHAT, json=ASK)
    assert server.seeds == [1353160734] * 2
