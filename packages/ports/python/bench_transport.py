"""Prints the nanoseconds that a 4 kB request takes through a client whose server answers at once.

The first argument is `bare` for no seeding, `by-hand` for the transport that one would write oneself, or `seedpath`.
The second is the number of messages that share the 4 kB.
"""

import json
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter_ns

import httpx2
from seedpath import DefaultSeedGenerator
from seedpath.llm import CallLog
from seedpath.llm.transport import SeededTransport

CALLS, BATCH = 2000, 100
ANSWER = {"index": 0, "message": {"role": "assistant", "content": "An answer. " * 20}, "finish_reason": "stop"}
REPLY = json.dumps({"id": "a", "model": "m", "system_fingerprint": "fp", "choices": [ANSWER]}).encode()


class Server(httpx2.BaseTransport):
    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        return httpx2.Response(200, headers={"content-type": "application/json"}, stream=httpx2.ByteStream(REPLY))


class ByHand(Server):
    """It seeds from a hash of the request, and logs that and a hash of the reply. It knows no retries or streams."""

    def __init__(self, log: Path) -> None:
        self._log = log

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        body = json.loads(request.content)
        digest = sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()
        seed = int(digest[:7], 16)
        headers = [(name, value) for name, value in request.headers.raw if name.lower() != b"content-length"]
        seeded = httpx2.Request("POST", request.url, headers=headers, json={**body, "seed": seed})
        response = super().handle_request(seeded)
        reply = sha256(json.dumps(json.loads(response.read())["choices"]).encode()).hexdigest()
        with self._log.open("a") as log:
            log.write(json.dumps({"seed": seed, "request": digest, "reply": reply}) + "\n")
        return response


def transport_of(kind: str, log: Path) -> httpx2.BaseTransport:
    if kind == "seedpath":
        run = DefaultSeedGenerator(42).for_task("t").for_repetition(0)
        return SeededTransport("openai-chat", seeds=run, name="agent", log=CallLog(log), transport=Server())
    return ByHand(log) if kind == "by-hand" else Server()


def request_of(count: int) -> bytes:
    text = ("A line of the conversation.\n" * 150)[: (4096 // count - 34) * 28 // 29]
    messages = [{"role": "assistant" if index % 2 else "user", "content": text} for index in range(count)]
    return json.dumps({"model": "m", "temperature": 0.7, "messages": messages}).encode()


with TemporaryDirectory() as folder:
    client = httpx2.Client(transport=transport_of(sys.argv[1], Path(folder, "calls.jsonl")))
    content, times = request_of(int(sys.argv[2])), []
    for _ in range(CALLS // BATCH):
        began = perf_counter_ns()
        for _ in range(BATCH):
            client.post("http://server.invalid/v1/chat/completions", content=content)
        times.append((perf_counter_ns() - began) // BATCH)
print(min(times))
