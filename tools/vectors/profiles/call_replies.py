"""The `calls` profile: the digest of a reply."""

import base64
import json
from collections.abc import Iterator

import reference_dialogue as reference
from cases import Case, Files
from reference_recordings import Json
from reference_schemes import SOURCE
from sample_replies import DONE, ENDPOINTS, chat, deltas, stop


def digest(protocol: str, name: str, hunts: str, body: object, streamed: bool = False, after_end: str = "") -> Case:
    at = ENDPOINTS[protocol]
    text = body if isinstance(body, str | bytes) else json.dumps(body)
    expected = reference.reply_digest(protocol, {}, streamed, text.encode() if isinstance(text, str) else text)
    given: Json = {
        "provider": at.provider,
        "path": (streamed and at.stream_path) or at.path,
        "request": {"stream": True} if streamed and not at.stream_path else {},
        "reply": {"text": text + after_end} if isinstance(text, str) else {"base64": base64.b64encode(text).decode()},
    }
    return Case(f"{protocol}-{name}", "calls-12", hunts, SOURCE, "reply_digest", given, {"value": expected})


def equal_then_other(first: Case, same: Case, other: Case) -> list[Case]:
    """The reference is held to what the rule is for."""
    if first.expected != same.expected or other.expected == first.expected or first.expected["value"] is None:
        raise AssertionError(f"The digests around {first.name} are not what the rule intends")
    return [first, same, other]


def every_protocol() -> Iterator[Case]:
    for protocol, at in ENDPOINTS.items():
        yield from equal_then_other(
            digest(protocol, "whole", "another layout of the channels", at.whole("Yes", "a")),
            digest(protocol, "other-id", "counting an id or a time", at.whole("Yes", "bb")),
            digest(protocol, "other-text", "missing the content", at.whole("No", "a")),
        )
        yield from equal_then_other(
            digest(protocol, "stream", "another layout of the channels", at.stream(["Ye", "s"], "a"), True),
            digest(protocol, "stream-cut-anew", "counting the cuts", at.stream(["Y", "e", "s"], "bb"), True),
            digest(protocol, "stream-other-text", "missing the content", at.stream(["N", "o"], "a"), True),
        )


def corners() -> Iterator[Case]:
    def using(identifier: str, arguments: object) -> Json:
        return {"content": [{"type": "tool_use", "id": identifier, "input": arguments}], "stop_reason": "tool_use"}

    yield from equal_then_other(
        digest("anthropic", "arguments", "visiting a tool's arguments", using("a", {"id": 1, "b": [True, 2.0]})),
        digest("anthropic", "arguments-respelled", "counting their spelling", using("b", {"b": [True, 2], "id": 1})),
        digest("anthropic", "argument-named-id", "skipping an argument", using("a", {"id": 2, "b": [True, 2]})),
    )
    yield digest("anthropic", "long-argument", "keeping every digit", using("a", [9007199254740993, 1e21]))

    def stream(name: str, hunts: str, body: str, after_end: str = "") -> Case:
        return digest("openai-chat", name, hunts, body + DONE, True, after_end)

    one, two = (deltas({"content": text}, index=index) for index, text in enumerate("ab"))
    swapped = deltas({"content": "b"}) + deltas({"content": "a"}, index=1)
    yield from equal_then_other(
        stream("two-answers", "one channel for two answers", one + two + stop() + stop(1)),
        stream("two-answers-interleaved", "counting the order of answers", two + stop(1) + one + stop()),
        stream("two-answers-swapped", "forgetting which answer said what", swapped + stop() + stop(1)),
    )

    def calls(*pieces: tuple[int, str]) -> str:
        return deltas(*({"tool_calls": [{"index": at, "function": {"arguments": x}}]} for at, x in pieces)) + stop()

    yield from equal_then_other(
        stream("two-tools", "one channel for two tool calls", calls((0, "{"), (0, "}"), (1, "[]"))),
        stream("two-tools-interleaved", "counting their order", calls((0, "{"), (1, "[]"), (0, "}"))),
        stream("two-tools-other-cut", "joining their arguments", calls((0, "{"), (1, "}"), (1, "[]"))),
    )
    yield from equal_then_other(
        stream("pair", "hashing another encoding", deltas({"content": "\U0001f600"}) + stop()),
        stream("pair-cut", "joining by code point", deltas({"content": "\ud83d"}, {"content": "\ude00"}) + stop()),
        stream("half-a-pair", "failing on a lone surrogate", deltas({"content": "\ud83d"}) + stop()),
    )
    yield stream("after-the-end", "counting what a client never reads", one + stop(), after_end=one)
    yield digest("openai-chat", "blanks", "a channel for nothing", chat({"content": "", "refusal": None, "a": True}))
    scored = {"index": 0, "text": "", "finish_reason": "length", "logprobs": {"token_logprobs": [None, -1.0, -1e-7]}}
    yield digest("openai-completions", "numbers", "skipping numbers, or misspelling them", {"choices": [scored]})
    yield digest("openai-chat", "failed", "a digest for a failure", {"choices": []})


def files() -> Files:
    return {"calls/replies": [*every_protocol(), *corners()]}
