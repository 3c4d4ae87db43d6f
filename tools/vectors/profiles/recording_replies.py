"""The `recordings` profile: which replies are finished and successful.

Each reply is written from its vendor's types, with the verdict that those imply. The reference must agree with it.
"""

import base64
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import reference_recordings as reference
from cases import Case, Files
from reference_recordings import Json, aws_message
from reference_schemes import SOURCE
from sample_replies import DONE, lines, sse

ERROR = {"message": "overloaded"}


@dataclass(frozen=True)
class Endpoint:
    protocol: str
    provider: str
    path: str
    stream_path: str | None = None

    def case(self, name: str, rule: int, is_ok: bool, body: object, streamed: bool = False, **request: object) -> Case:
        text = body if isinstance(body, str | bytes) else json.dumps(body)
        content = text.encode() if isinstance(text, str) else text
        if reference.is_successful(self.protocol, request, streamed, content) != is_ok:
            raise AssertionError(f"The reference disagrees about {self.protocol} {name}")
        given: Json = {
            "provider": self.provider,
            "path": (streamed and self.stream_path) or self.path,
            "request": request | ({"stream": True} if streamed and not self.stream_path else {}),
            "reply": {"text": text} if isinstance(text, str) else {"base64": base64.b64encode(text).decode()},
        }
        hunts = "refusing a finished reply" if is_ok else "storing a failure, to be replayed for ever"
        return Case(
            f"{self.protocol}-{name}", f"recordings-{rule}", hunts, SOURCE, "succeeded", given, {"value": is_ok}
        )

    def stream(self, name: str, rule: int, is_ok: bool, body: str | bytes, **request: object) -> Case:
        return self.case(f"stream-{name}", rule, is_ok, body, True, **request)

    def basics(self, whole: object, frames: list[str] | list[bytes]) -> Iterator[Case]:
        """What every protocol is asked. `frames` is a stream that needs its last frame."""
        streams = [b"".join(x if isinstance(x, bytes) else x.encode() for x in part) for part in (frames, frames[:-1])]
        full, cut = streams if isinstance(frames[0], bytes) else (stream.decode() for stream in streams)
        yield self.case("whole", 8, True, whole)
        yield self.case("empty-object", 8, False, {})
        yield self.case("error", 7, False, {"error": ERROR})
        yield self.case("cut", 6, False, json.dumps(whole)[:-1])
        yield self.stream("whole", 9, True, full)
        yield self.stream("cut", 9, False, cut)


def chat() -> Iterator[Case]:
    at = Endpoint("openai-chat", "openai-chat", "/v1/chat/completions")

    def whole(reason: object, **more: object) -> Json:
        return {"choices": [{"index": 0, "message": {"content": "x"}, "finish_reason": reason, **more}]}

    def delta(reason: object = None, index: int = 0) -> Json:
        return {"choices": [{"index": index, "delta": {"content": "x"}, "finish_reason": reason}]}

    good = sse(delta(), delta("stop")) + DONE
    yield from at.basics(whole("stop"), [sse(delta(), delta("stop")), DONE])
    for reason in ("length", "content_filter", "tool_calls", "eos", "model_length"):
        yield at.case(reason.replace("_", "-"), 8, True, whole(reason))
    for reason in ("error", "abort", "insufficient_system_resource"):
        yield at.case(f"reason-{reason}".replace("_", "-"), 8, False, whole(reason))
    yield at.case("no-reason", 8, False, whole(None))
    yield at.case("no-message", 8, False, {"choices": [{"finish_reason": "stop"}]})
    yield at.case("null-choices", 8, False, {"choices": None})
    yield at.case("no-choices", 8, False, {"choices": []})
    answers: list[Json] = [{"index": 0, "message": {}, "finish_reason": reason} for reason in ("stop", None)]
    yield at.case("second-unfinished", 8, False, {"choices": answers})
    yield at.case("error-in-choice", 7, False, whole("stop", error=ERROR))
    yield at.case("blank-errors", 7, True, whole("stop", error={}) | {"error": None, "x_groq": {"error": ""}})
    yield at.case("error-object", 7, False, whole("stop") | {"object": "error"})
    yield at.case("padded", 6, True, f"\ufeff \n{json.dumps(whole('stop'), indent=1)}\r\n")
    yield at.case("page", 6, False, "<html>")
    yield at.case("nothing", 6, False, "")
    yield at.case("unasked-stream", 6, True, good)
    yield at.stream("in-one-piece", 6, False, json.dumps(whole("stop")))
    yield at.stream("as-lines", 6, False, lines(delta(), delta("stop")))
    yield at.stream("crlf", 6, True, good.replace("\n", "\r\n"))
    yield at.stream("no-last-line-end", 6, True, good.rstrip())
    yield at.stream("no-space", 6, True, good.replace("data: ", "data:"))
    yield at.stream("keep-alives", 6, True, f": wait\n\ndata:\n\nevent: ping\ndata: 12:00\n\n{good}")
    yield at.stream("split-event", 6, True, good.replace('"delta"', '\ndata: "delta"'))
    yield at.stream("broken-event", 6, False, f'data: {{"choices":\n\n{good}')
    yield at.stream("error-event", 7, False, f'event: error\ndata: {{"message":"no"}}\n\n{good}')
    yield at.stream("groq-error", 7, False, sse(delta(), delta("stop") | {"x_groq": {"error": "over_capacity"}}) + DONE)
    yield at.stream("reason-error", 8, False, sse(delta(), delta("error")) + DONE)
    yield at.stream("stop-after-error", 8, False, sse(delta("error"), delta("stop")) + DONE)
    yield at.stream("blank-reason", 8, True, sse(delta(""), delta("stop")) + DONE)
    yield at.stream("usage", 9, True, sse(delta("stop"), delta(), {"choices": [], "usage": {}}) + DONE)
    yield at.stream("done-alone", 9, False, DONE)
    yield at.stream("no-reason", 9, False, sse(delta()) + DONE)
    yield at.stream("one-of-two", 9, False, sse(delta(index=1), delta("stop")) + DONE)
    yield at.stream("two-of-two", 9, True, sse(delta(index=1), delta("stop"), delta("length", 1)) + DONE)
    yield at.stream("another-protocols-end", 9, False, sse(delta("stop"), {"type": "message_stop", "done": True}))

    at = Endpoint("openai-completions", "llamacpp", "/v1/completions")
    text = {"choices": [{"index": 0, "text": "", "finish_reason": "length"}]}
    yield from at.basics(text, [sse(text), DONE])
    yield at.case("chat-reply", 8, False, whole("stop"))


def responses() -> Iterator[Case]:
    at = Endpoint("openai-responses", "openai-responses", "/v1/responses")

    def event(kind: str, status: str) -> Json:
        return {"type": f"response.{kind}", "response": {"status": status, "error": None, "output": []}}

    start = sse(event("created", "in_progress"))
    yield from at.basics(
        {"status": "completed", "error": None, "output": []}, [start, sse(event("completed", "completed"))]
    )
    for status, is_ok in {"incomplete": True, "failed": False, "cancelled": False, "queued": False}.items():
        yield at.case(status, 8, is_ok, {"status": status, "output": []})
    yield at.stream("incomplete", 9, True, start + sse(event("incomplete", "incomplete")))
    yield at.stream("failed", 7, False, start + sse(event("failed", "failed")) + DONE)
    failed_tool = {"type": "response.mcp_call.failed"}
    yield at.stream("failed-tool", 7, True, start + sse(failed_tool, event("completed", "completed")))


def anthropic() -> Iterator[Case]:
    def events(reason: str) -> list[Json]:
        start: Json = {"type": "message_start", "message": {"content": [], "stop_reason": None}}
        return [start, {"type": "message_delta", "delta": {"stop_reason": reason}}, {"type": "message_stop"}]

    at = Endpoint("anthropic", "anthropic", "/v1/messages")
    yield from at.basics({"content": [], "stop_reason": "end_turn"}, [sse(event) for event in events("end_turn")])
    for reason, is_ok in {"max_tokens": True, "refusal": True, "server_timeout": False}.items():
        yield at.case(reason.replace("_", "-"), 8, is_ok, {"content": [], "stop_reason": reason})
        yield at.stream(reason.replace("_", "-"), 8, is_ok, sse(*events(reason)))
    yield at.stream("error", 7, False, sse({"type": "error"}, *events("end_turn")))
    yield at.stream("ended-by-done", 9, False, sse(*events("end_turn")[:-1]) + DONE)

    model = "/model/us.anthropic.claude"
    at = Endpoint("anthropic", "anthropic-bedrock", f"{model}/invoke", f"{model}/invoke-with-response-stream")
    wrapped = [{"bytes": base64.b64encode(json.dumps(event).encode()).decode()} for event in events("end_turn")]
    frames = [aws_message("event", "chunk", event) for event in wrapped]
    yield at.stream("on-bedrock", 6, True, b"".join(frames))
    yield at.stream("on-bedrock-cut", 9, False, b"".join(frames[:-1]))


def gemini() -> Iterator[Case]:
    def event(reason: str | None, **more: object) -> Json:
        return {"candidates": [{"content": {"parts": [{"text": "x"}]}, "finishReason": reason, **more}]}

    at = Endpoint("gemini", "gemini", "/v1/models/m:generateContent", "/v1/models/m:streamGenerateContent")
    yield from at.basics(event("STOP"), [sse(event(None)), sse(event("STOP"))])
    for reason, is_ok in {"MAX_TOKENS": True, "SAFETY": True, "OTHER": False, "MALFORMED_RESPONSE": False}.items():
        yield at.case(reason.lower().replace("_", "-"), 8, is_ok, event(reason))
    blocked = {"promptFeedback": {"blockReason": "SAFETY"}}
    two = {"candidateCount": 2}
    yield at.case("blocked-prompt", 8, True, blocked)
    yield at.stream("blocked-prompt", 9, True, sse(blocked))
    yield at.stream("as-a-list", 6, True, json.dumps([event(None), event("STOP")], indent=1))
    yield at.stream("one-of-two-begun", 9, False, sse(event(None, index=1), event("STOP")))
    yield at.stream("one-of-two-asked", 9, False, sse(event("STOP")), generationConfig=two)
    yield at.stream("two-of-two", 9, True, sse(event("STOP"), event("STOP", index=1)), generationConfig=two)

    at = Endpoint("gemini-interactions", "gemini-interactions", "/v1/interactions")
    last = {"event_type": "interaction.completed", "interaction": {"status": "completed"}}
    yield from at.basics({"status": "requires_action"}, [sse({"event_type": "interaction.created"}), sse(last)])
    yield at.stream("failed", 8, False, sse(last | {"interaction": {"status": "failed"}}))


def cohere() -> Iterator[Case]:
    def end(reason: str, **more: object) -> Json:
        return {"type": "message-end", "delta": {"finish_reason": reason, **more}}

    at = Endpoint("cohere", "cohere", "/v2/chat")
    yield from at.basics(
        {"message": {}, "finish_reason": "COMPLETE"}, [sse({"type": "message-start"}), sse(end("COMPLETE"))]
    )
    for reason, is_ok in {"MAX_TOKENS": True, "ERROR": False, "TIMEOUT": False}.items():
        yield at.case(f"reason-{reason}".lower().replace("_", "-"), 8, is_ok, {"message": {}, "finish_reason": reason})
        yield at.stream(f"reason-{reason}".lower().replace("_", "-"), 8, is_ok, sse(end(reason)))
    yield at.stream("error-beside-reason", 7, False, sse(end("COMPLETE", error="no")))

    at = Endpoint("cohere-v1", "cohere", "/v1/chat")
    last = {"event_type": "stream-end", "finish_reason": "COMPLETE"}
    yield from at.basics(
        {"text": "x", "finish_reason": "COMPLETE"}, [lines({"event_type": "stream-start"}), lines(last)]
    )
    yield at.case("toxic", 8, True, {"text": "", "finish_reason": "ERROR_TOXIC"})
    yield at.stream("limit", 8, False, lines({}, last | {"finish_reason": "ERROR_LIMIT"}))


def bedrock() -> Iterator[Case]:
    at = Endpoint("bedrock-converse", "bedrock-converse", "/model/m/converse", "/model/m/converse-stream")
    start = aws_message("event", "messageStart", {"role": "assistant"})
    stop = aws_message("event", "messageStop", {"stopReason": "end_turn"})
    yield from at.basics({"output": {}, "stopReason": "max_tokens"}, [start, stop])
    yield at.case("malformed", 8, False, {"output": {}, "stopReason": "malformed_model_output"})
    yield at.stream("metadata", 9, True, start + stop + aws_message("event", "metadata", {"usage": {}}))
    yield at.stream("exception", 7, False, start + aws_message("exception", "throttlingException", ERROR) + stop)
    yield at.stream("cut-in-a-message", 6, False, start + stop[:-1])
    yield at.stream("bad-checksum", 6, False, start.replace(b"assistant", b"Assistant") + stop)


def others() -> Iterator[Case]:
    piece: Mapping[str, object]
    last: Mapping[str, object]
    at = Endpoint("ollama", "ollama", "/api/chat")
    piece, last = ({"message": {"content": "x"}, "done": done} for done in (False, True))
    yield from at.basics(last, [lines(piece, piece), lines(last)])
    yield at.case("not-done", 8, False, piece)
    yield at.case("done-as-text", 8, False, {**last, "done": "true"})
    yield at.case("streams-by-default", 6, True, lines(piece, last))
    yield at.stream("error", 7, False, lines(piece, {"error": "no"}, last))

    at = Endpoint("mistral-conversations", "mistral", "/v1/conversations")
    started, failed, done = (sse({"type": f"conversation.response.{kind}"}) for kind in ("started", "error", "done"))
    yield from at.basics({"object": "conversation.response", "outputs": []}, [started, done])
    yield at.stream("error", 7, False, started + failed + done)

    at = Endpoint("ai-sdk-gateway", "vercel-gateway", "/v3/ai/language-model")
    stop, error = ({"type": "finish", "finishReason": {"unified": reason}} for reason in ("stop", "error"))
    yield from at.basics(
        {"content": [], "finishReason": {"unified": "length"}}, [sse({"type": "text-delta"}), sse(stop)]
    )
    yield at.case("reason-as-text", 8, True, {"content": [], "finishReason": "stop"})
    yield at.stream("reason-error", 8, False, sse(error))

    at = Endpoint("llamacpp", "llamacpp", "/completion")
    piece, last = ({"index": 0, "content": "x", "stop": stop} for stop in (False, True))
    yield from at.basics(last, [sse(piece), sse(last)])
    yield at.case("second-prompt-unfinished", 8, False, [last, piece])
    yield Endpoint("llamacpp", "llamacpp", "/completions").case("plural-path", 8, True, last)

    at = Endpoint("sglang", "sglang-generate", "/generate")
    last, aborted = ({"text": "x", "meta_info": {"finish_reason": {"type": kind}}} for kind in ("stop", "abort"))
    yield from at.basics(last, [sse(last), DONE])
    yield at.case("aborted", 8, False, aborted)

    at = Endpoint("tgi", "tgi-generate", "/generate", "/generate_stream")
    yield from at.basics({"generated_text": ""}, [sse({"generated_text": None}), sse({"generated_text": "x"})])


def files() -> Files:
    groups = (chat, responses, anthropic, gemini, cohere, bedrock, others)
    return {"recordings/replies": [case for group in groups for case in group()]}
