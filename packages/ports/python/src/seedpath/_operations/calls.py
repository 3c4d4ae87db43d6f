"""The profiles `calls` and `recordings`, through a transport and the files that it leaves."""

from __future__ import annotations

import atexit
import base64
import json
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, reduce
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from .. import DefaultSeedGenerator, SeedingError
from ..llm import CallLog, Provider, Recordings, define_provider
from ..llm.transport import SeededCall, SeededTransport
from .values import Json, Operation, read_number

if TYPE_CHECKING:
    import httpx2 as http
else:
    # Either library will do. If neither is installed, these two profiles are not claimed.
    http = next((import_module(name) for name in ("httpx2", "httpx") if find_spec(name)), None)

IS_AVAILABLE = http is not None

_Server = Callable[["http.Request"], "http.Response"]


@cache
def _scratch_folder() -> TemporaryDirectory[str]:
    """The whole process shares one folder, because removing a folder takes longer than an operation does."""
    folder = TemporaryDirectory()
    atexit.register(folder.cleanup)
    return folder


@contextmanager
def _scratch() -> Iterator[Path]:
    folder = Path(_scratch_folder().name)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield folder
    finally:
        for file in folder.iterdir():
            file.unlink()


def _post(transport: SeededTransport, url: str, headers: dict[str, str], body: str) -> None:
    raw_headers = [(name.encode(), value.encode()) for name, value in headers.items()]
    # The request never leaves the process, so its host is only a name.
    request = http.Request("POST", http.URL("http://server.invalid").join(url), headers=raw_headers, content=body)
    with suppress(http.ConnectError):
        transport.handle_request(request).read()


def _ignore(given: Json) -> list[str | re.Pattern[str]]:
    return [*given["ignore_fields"], *(re.compile(re.escape(text)) for text in given["ignore_texts"])]


def _lines(log: CallLog) -> list[Json]:
    return [json.loads(line) for line in log.file.read_bytes().splitlines()]


def _carrier(given: Json, server: _Server, recordings: Recordings, log: CallLog | None = None) -> SeededTransport:
    seeds = DefaultSeedGenerator(
        read_number(given["global_seed"]),
        scheme=given["scheme"],
        task_id=given["task"],
        rep_index=read_number(given["repetition"]),
        path_prefix=given["prefix"] or "",
    )
    return SeededTransport(
        given["provider"],
        seeds=seeds,
        name=given["name"],
        task_from="content" if given["by_content"] else "generator",
        per_repetition=not given["constant"],
        on_own_seed="replace" if given["replace"] else "keep",
        recordings=recordings,
        log=log,
        transport=http.MockTransport(server),
    )


class _Number(str):
    """A JSON number as it was spelled."""


def _member(holder: Json, key: str) -> Json:
    return holder.get(key) if isinstance(holder, dict) else None


def _seed_in(row: Provider, content: bytes) -> str | None:
    """What the stand-in for the server finds in its seed field. It shares no code with the transport."""
    try:
        body = json.loads(content, parse_int=_Number, parse_float=_Number)
    except ValueError:
        return None
    is_aliased = row.wire_alias and _member(body, row.wire_alias.split(".")[0]) is not None
    field = row.wire_alias if is_aliased else row.wire_field
    seed = reduce(_member, field.split("."), body) if field else None
    return seed if seed is None or isinstance(seed, _Number) else json.dumps(seed, ensure_ascii=False)


def _run(given: Json) -> object:
    row, arrived, waiting = define_provider(given["provider"]), [], []

    def make(call: Json) -> None:
        waiting.append(call)
        _post(transport, call["path"], call["headers"], call["body"])

    def server(request: http.Request) -> http.Response:
        call = waiting.pop()
        headers = sorted({name.lower() for name in call["headers"] if name in request.headers})
        arrived.append({"seed": _seed_in(row, request.content), "headers": headers})
        for inner_call in call["during"]:
            make(inner_call)
        if call["status"] is None:
            raise http.ConnectError("The network fails.")
        return http.Response(call["status"], content=call["reply"])

    with _scratch() as folder:
        log = CallLog(folder / "calls.jsonl")
        transport = _carrier(given, server, Recordings(folder, mode="off", ignore=_ignore(given)), log)
        for call in given["calls"]:
            make(call)
        return {"lines": _lines(log), "arrived": arrived}


def _missed_key(given: Json, send: Callable[[_Server, Recordings], None]) -> str:
    """A replay from an empty folder names the file that it looked for."""
    with _scratch() as folder:
        try:
            send(lambda request: http.Response(500), Recordings(folder, mode="replay", ignore=_ignore(given)))
        except SeedingError as error:
            if error.code != "recording-missing":
                raise
            key: str = re.findall(r"([0-9a-f]{32})\.json", str(error))[-1]
            return key
    raise AssertionError("A request was answered from an empty folder.")


def _recording_key(given: Json) -> str:
    [call] = given["calls"]

    def send(server: _Server, recordings: Recordings) -> None:
        _post(_carrier(given, server, recordings), call["path"], call["headers"], call["body"])

    return _missed_key(given, send)


def _key(given: Json) -> str:
    def send(server: _Server, recordings: Recordings) -> None:
        seed, inner = read_number(given["seed"]), http.MockTransport(server)
        transport = SeededTransport(given["provider"], seed=seed, recordings=recordings, transport=inner)
        _post(transport, given["url"], given["headers"], given["body"])

    return _missed_key(given, send)


def _answering(reply: Json) -> http.MockTransport:
    body = reply["text"].encode() if "text" in reply else base64.b64decode(reply["base64"])
    return http.MockTransport(lambda request: http.Response(200, content=body))


def _succeeded(given: Json) -> bool:
    calls: list[SeededCall] = []
    transport = SeededTransport(
        given["provider"], seed=None, on_call=calls.append, transport=_answering(given["reply"])
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        _post(transport, given["path"], {}, json.dumps(given["request"]))
    return calls[0].ok


def _reply_digest(given: Json) -> object:
    with _scratch() as folder:
        log, inner = CallLog(folder / "calls.jsonl"), _answering(given["reply"])
        transport = SeededTransport(given["provider"], seeds=DefaultSeedGenerator(), name="a", log=log, transport=inner)
        _post(transport, given["path"], {}, json.dumps(given["request"]))
        return _lines(log)[0]["reply_digest"]


CALLS: dict[str, Operation] = {"run": _run, "recording_key": _recording_key, "reply_digest": _reply_digest}
RECORDINGS: dict[str, Operation] = {"key": _key, "succeeded": _succeeded}
