import asyncio
import json
import os
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest
from loopback import ASK, CHAT, CUT, STREAM, Answer, busy, chat_events, completion, event, streamed
from seedpath.llm import Recordings
from seedpath.llm._stores import claims
from seedpath.llm.transport import AsyncSeededTransport, SeededTransport


@pytest.fixture
def client_of(http, server, run, log, folder):
    def make(mode=None, *, is_async=False, recordings=None, **settings):
        recordings = recordings or Recordings(folder, mode=mode, **settings)
        options = {"seeds": run, "name": "agent", "log": log, "recordings": recordings}
        if is_async:
            return http.AsyncClient(base_url=server.url, transport=AsyncSeededTransport("vllm", **options))
        return http.Client(base_url=server.url, transport=SeededTransport("vllm", **options))

    return make


@pytest.fixture
def quick_claims(monkeypatch):
    while any(thread.name == "seedpath-claims" for thread in threading.enumerate()):
        time.sleep(0.02)
    monkeypatch.setattr(claims, "_HEARTBEAT_SECONDS", 0.02)
    monkeypatch.setattr(claims, "_ABANDONED_SECONDS", 0.5)


def edit(file, change):
    recording = json.loads(file.read_bytes())
    change(recording)
    file.write_text(json.dumps(recording))


@pytest.mark.parametrize("gzip", [False, True])
@pytest.mark.parametrize("body", [ASK, STREAM])
def test_a_replay_gives_the_same_bytes_without_a_call(client_of, server, logged, folder, body, gzip):
    server.queue = [
        streamed(chat_events({"content": "é"}), gzip=gzip) if body is STREAM else Answer([completion("é")], gzip=gzip)
    ]
    responses = [client_of(mode).post(CHAT, json=body) for mode in ("record", "record", "replay")]
    responses.append(asyncio.run(client_of("replay", is_async=True).post(CHAT, json=body)))
    assert len({(response.content, response.headers["content-type"]) for response in responses}) == 1
    [file] = folder.iterdir()
    assert logged("replayed", "recording") == [(False, file.stem), *[(True, file.stem)] * 3]
    assert len(server.requests) == 1


def test_the_mode_comes_from_the_option_and_then_the_variable(client_of, folder, monkeypatch, refused):
    monkeypatch.setenv("SEEDPATH_RECORDINGS_MODE", "off")
    client_of().post(CHAT, json=ASK)
    assert not folder.exists()
    assert Recordings(folder, mode="replay").mode == "replay"
    monkeypatch.setenv("SEEDPATH_RECORDINGS_MODE", "Replay")
    with refused("invalid-options", "SEEDPATH_RECORDINGS_MODE is 'Replay'"):
        Recordings(folder)
    for options in ({"calls": "some"}, {"ignore": "user"}, {"ignore": ["a[0]"]}, {"ignore": [re.compile(b"a")]}):
        with refused("invalid-options"):
            Recordings(folder, mode="record", **options)


def test_a_miss_names_the_nearest_recording(client_of, server, logged, refused):
    def asking(text):
        return {"model": "m", "messages": [{"role": "user", "content": text}]}

    with refused("recording-missing", "ending in .*Be kind.*The folder does not exist"):
        client_of("replay").post(CHAT, json=asking("Be kind."))
    for text in ("Something else altogether.", "Be brief.", "And a third thing to ask."):
        client_of().post(CHAT, json=asking(text))
    nearest = f'{logged("recording")[2][0]}.json: body.messages.0.content was "Be brief." and is now "Be kind."'
    with refused("recording-missing", nearest):
        asyncio.run(client_of("replay", is_async=True).post(CHAT, json=asking("Be kind.")))
    assert len(server.requests) == 3
    assert logged("status")[-1] == ("unsent",)


def test_failures_are_not_stored(http, client_of, server, folder):
    client, (first, *_) = client_of(), chat_events({"content": "a"})
    server.queue = [busy(), Answer(['{"choices":[]}']), streamed([first, CUT])]
    client.post(CHAT, json=ASK)
    with pytest.warns(UserWarning, match="not recorded, because it has no answer"):
        client.post(CHAT, json=ASK)
    with pytest.warns(UserWarning, match="broken off"), pytest.raises(http.RemoteProtocolError):
        client.post(CHAT, json=STREAM)
    with pytest.warns(UserWarning, match="stops before its end"), client_of().stream("POST", CHAT, json=STREAM):
        pass
    server.queue = [Answer([completion("a")], 206)]
    with pytest.warns(UserWarning, match="status 206"):
        client.post(CHAT, json=ASK)
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("more", [event({"usage": {}}), event({"error": "late"})])
def test_a_stream_is_stored_at_its_last_event_and_amended_by_what_follows(client_of, server, folder, more, recwarn):
    text, gate = "".join(chat_events({"content": "a"})), threading.Event()
    server.queue = [streamed([text, gate, more])]
    with client_of().stream("POST", CHAT, json=STREAM) as response:
        next(chunks := response.iter_bytes())
        assert client_of("replay").post(CHAT, json=STREAM).text == text
        gate.set()
        list(chunks)
    if "error" in more:
        assert list(folder.iterdir()) == []
        assert "not recorded" in str(recwarn.pop(UserWarning).message)
    else:
        assert client_of("replay").post(CHAT, json=STREAM).text == text + more


def test_what_is_ignored_and_credentials_are_sent_but_not_stored(client_of, server, folder):
    def asking(day, secret):
        messages = [{"role": "user", "content": f"It is 2026-01-{day}."}]
        return {"model": "m", "user": day, "messages": messages, "tools": [{"authorization": secret}]}

    ignore = ["user", re.compile(r"\d{4}-\d\d-\d\d"), re.compile("z*")]
    server.queue = [Answer([completion("a", tools=[{"authorization": "first-secret"}])])]
    client_of(ignore=ignore).post(CHAT, json=asking("01", "first-secret"), headers={"authorization": "first-secret"})
    client_of("replay", ignore=ignore).post(CHAT, json=asking("02", "other-secret"))
    [file] = folder.iterdir()
    assert server.requests[0][1] == {**asking("01", "first-secret"), "seed": 1353160734}
    assert "first-secret" not in file.read_text()
    assert json.loads(file.read_bytes())["request"]["body"]["messages"][0]["content"] == "It is [ignored]."


def test_other_requests_are_recorded_only_on_request(client_of, server, logged, refused):
    embed, vectors = {"model": "m", "input": "Hi"}, '{"data":[{"embedding":[0.5,1.0]}]}'
    server.answer = lambda path, body: Answer([vectors])
    with pytest.warns(UserWarning, match="reaches the server although this is a replay"):
        client_of("replay").post("/v1/embeddings", json=embed)
    with refused("recording-missing", "looks like a generation call"):
        client_of("replay").post("/v9/talk", json=ASK)
    for mode in ("record", "replay"):
        assert client_of(mode, calls="all").post(f"/v1/embeddings?api_key={mode}", json=embed).text == vectors
        with pytest.warns(UserWarning, match="recorded but not seeded"):
            assert client_of(mode, calls="all").post("/v9/talk", json=ASK).text == vectors
    assert len(server.requests) == 3
    assert logged("status", "replayed") == [("unsent", False), ("omitted", False), ("omitted", True)]


def test_a_refresh_renews_each_reply_once_and_keeps_it_after_a_failure(client_of, server, folder):
    old = client_of().post(CHAT, json=ASK).text
    server.queue = [busy()]
    recordings = Recordings(folder, mode="refresh")
    with pytest.warns(UserWarning, match="the old reply stays"):
        client_of(recordings=recordings).post(CHAT, json=ASK)
    assert client_of("replay").post(CHAT, json=ASK).text == old
    new, again = [client_of(recordings=recordings).post(CHAT, json=ASK).text for _ in range(2)]
    assert old != new == again == client_of("replay").post(CHAT, json=ASK).text


@pytest.mark.parametrize(
    ("damage", "match"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:99]), "not a JSON object"),
        (lambda file: file.write_bytes(b"\xff"), "not UTF-8"),
        (lambda file: (file.unlink(), file.symlink_to("nowhere")), "a link"),
        (lambda file: edit(file, lambda it: it.update(key="0" * 32)), "another request"),
        (lambda file: edit(file, lambda it: it["response"].update(status=500)), "lacks a status"),
        (lambda file: edit(file, lambda it: it["response"].update(json={})), "lacks a status"),
        (lambda file: edit(file, lambda it: it["response"]["lines"].append("\n")), "has changed"),
        (lambda file: edit(file, lambda it: (it.pop("reply_sha256"), it["response"].update(lines=["{"]))), "cut off"),
    ],
)
def test_a_damaged_file_is_never_a_miss(client_of, server, folder, refused, damage, match):
    client_of().post(CHAT, json=ASK)
    [file] = folder.iterdir()
    damage(file)
    with refused("damaged-recording", f"{file.name} is damaged: .*{match}"):
        client_of().post(CHAT, json=ASK)
    assert len(server.requests) == 1


def test_a_stored_failure_replays_with_a_warning_and_a_newer_format_does_not(client_of, folder, logged, refused):
    client_of().post(CHAT, json=ASK)
    [file] = folder.iterdir()
    edit(file, lambda it: (it.pop("reply_sha256"), it["response"].update(lines=['{"error":"old"}'])))
    with pytest.warns(UserWarning, match="replayed as it is"):
        assert client_of().post(CHAT, json=ASK).json() == {"error": "old"}
    assert logged("ok", "replayed")[-1] == (False, True)
    edit(file, lambda it: it.update(format=2))
    with refused("unsupported-format", "Upgrade"):
        client_of().post(CHAT, json=ASK)


def test_a_file_under_the_plain_key_serves_another_order_only_in_a_replay(client_of, server, folder):
    def asking(*names):
        return {**ASK, "schema": {"properties": {name: {} for name in names}}}

    old = client_of().post(CHAT, json=asking("a", "b")).text
    [file] = folder.iterdir()
    head = {"provider": "vllm", "seed": 1353160734, "path": CHAT, "query": {}, "headers": {}}
    hashed = json.dumps([head, server.requests[0][1]], sort_keys=True, separators=(",", ":"))
    plain_key = sha256(hashed.encode()).hexdigest()[:32]
    edit(file.rename(folder / f"{plain_key}.json"), lambda it: it.update(key=plain_key))
    assert client_of().post(CHAT, json=asking("a", "b")).text == old
    with pytest.warns(UserWarning, match="another order of properties"):
        assert client_of("replay").post(CHAT, json=asking("b", "a")).text == old
    assert client_of().post(CHAT, json=asking("b", "a")).text != old


def test_threads_share_one_call_for_as_long_as_it_takes(client_of, server, folder, quick_claims):
    server.queue = [Answer([gate := threading.Event(), text := completion("a")])]
    clients = [client_of() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda client: client.post(CHAT, json=ASK).text, clients)
        time.sleep(1.2)
        gate.set()
        assert list(replies) == [text] * 4
    assert (len(server.requests), len(list(folder.iterdir()))) == (1, 1)


def test_tasks_wait_without_blocking_and_cancelling_frees_the_claim(client_of, server, folder, logged):
    async def main():
        server.queue = [Answer([gate := threading.Event()])]
        tasks = [asyncio.create_task(client_of(is_async=True).post(CHAT, json=ASK)) for _ in range(4)]
        await asyncio.to_thread(server.wait_for, 1)
        await asyncio.sleep(0.1)
        assert len(server.requests) == 1
        tasks[1].cancel()
        tasks[0].cancel()
        replies = await asyncio.wait_for(asyncio.gather(*tasks[2:]), 5)
        gate.set()
        assert replies[0].text == replies[1].text

    asyncio.run(main())
    assert (len(server.requests), len(list(folder.iterdir()))) == (2, 1)
    assert sorted(logged("status", "ok")) == [("sent", False), ("sent", True), ("sent", True), ("unsent", False)]


def test_cancelling_in_the_middle_of_a_stream_frees_the_claim_and_the_sample(client_of, server, folder):
    async def main():
        client = client_of(is_async=True)
        server.queue = [streamed([chat_events({"content": "a"})[0], gate := threading.Event()])]
        response = await client.send(client.build_request("POST", CHAT, json=STREAM), stream=True)
        with pytest.warns(UserWarning, match="broken off"), pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(response.aread(), 0.1)
        gate.set()
        assert list(folder.iterdir()) == []
        await client.post(CHAT, json=STREAM)

    asyncio.run(main())
    assert server.seeds == [1353160734] * 2


def test_a_killed_workers_claim_is_removed(client_of, folder):
    client_of().post(CHAT, json=ASK)
    [file] = folder.iterdir()
    file.unlink()
    (claim := folder / f"{file.name}.claim").mkdir()
    (claim / "draft").touch()
    os.utime(claim, (time.time() - 11,) * 2)
    client_of().post(CHAT, json=ASK)
    assert list(folder.iterdir()) == [file]


def test_an_unread_stream_holds_nobody_up_for_ever(client_of, logged, refused, quick_claims):
    with client_of().stream("POST", CHAT, json=STREAM) as unread:
        second = client_of().post(CHAT, json=STREAM).text
        with refused("recording-failed", "Another worker recorded"):
            unread.read()
    assert client_of("replay").post(CHAT, json=STREAM).text == second
    assert logged("ok") == [(True,), (False,), (True,)]


def test_a_whole_reply_that_comes_second_gives_way_to_the_stored_one(client_of, server, folder):
    server.queue = [Answer([gate := threading.Event(), completion("late")])]
    with ThreadPoolExecutor(1) as pool:
        late = pool.submit(client_of().post, CHAT, json=ASK)
        server.wait_for(1)
        next(folder.iterdir()).rmdir()
        first = client_of().post(CHAT, json=ASK).text
        gate.set()
        assert late.result().text == first


def test_a_folder_that_cannot_be_used_is_named(client_of, server, folder, refused):
    folder.touch()
    with refused("recording-failed", "Cannot use .*recordings"):
        client_of().post(CHAT, json=ASK)
    assert server.requests == []
