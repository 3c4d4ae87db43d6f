"""A successful reply in each protocol, whole and streamed, for the cases of several profiles."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from reference_recordings import Json, aws_message

DONE = "data: [DONE]\n\n"


def sse(*events: object) -> str:
    return "".join(f"data: {json.dumps(event)}\n\n" for event in events)


def lines(*events: object) -> str:
    return "".join(f"{json.dumps(event)}\n" for event in events)


@dataclass(frozen=True)
class Endpoint:
    provider: str
    path: str
    whole: Callable[[str, str], object]
    """A reply with a text and an id."""
    stream: Callable[[list[str], str], str | bytes]
    """The same in pieces."""
    stream_path: str | None = None


def chat(message: Json, identifier: str = "1") -> Json:
    choices = [{"index": 0, "message": {"role": "assistant", **message}, "finish_reason": "stop"}]
    return {
        "id": identifier,
        "created": len(identifier),
        "model": "m-1",
        "system_fingerprint": "fp",
        "choices": choices,
    }


def deltas(*pieces: Mapping[str, object], index: int = 0) -> str:
    return sse(*({"choices": [{"index": index, "delta": {"role": "assistant", **piece}}]} for piece in pieces))


def stop(index: int = 0) -> str:
    return sse({"choices": [{"index": index, "delta": {}, "finish_reason": "stop"}]})


def response(text: str, identifier: str) -> Json:
    content = [{"type": "output_text", "text": text}]
    return {
        "id": identifier,
        "status": "completed",
        "output": [{"id": identifier, "type": "message", "content": content}],
    }


def candidate(text: str, **more: object) -> Json:
    return {"candidates": [{"content": {"role": "model", "parts": [{"text": text}]}, **more}]}


ENDPOINTS = {
    "openai-chat": Endpoint(
        "openai-chat",
        "/v1/chat/completions",
        lambda text, id: chat({"content": text}, id),
        lambda pieces, id: deltas(*({"content": text, "id": id} for text in pieces)) + stop() + DONE,
    ),
    "openai-completions": Endpoint(
        "openai-completions",
        "/v1/completions",
        lambda text, id: {"id": id, "choices": [{"index": 0, "text": text, "finish_reason": "stop"}]},
        lambda pieces, id: sse(*({"id": id, "choices": [{"index": 0, "text": x}]} for x in pieces)) + stop() + DONE,
    ),
    "openai-responses": Endpoint(
        "xai-responses",
        "/v1/responses",
        response,
        lambda pieces, id: sse(
            *({"type": "response.output_text.delta", "item_id": id, "delta": text} for text in pieces),
            {"type": "response.completed", "response": response("".join(pieces), id)},
        ),
    ),
    "anthropic": Endpoint(
        "anthropic",
        "/v1/messages",
        lambda text, id: {"id": id, "content": [{"thinking": text, "signature": id}], "stop_reason": "end_turn"},
        lambda pieces, id: sse(
            {"type": "message_start", "message": {"id": id}},
            *({"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": x}} for x in pieces),
            {"type": "message_stop"},
        ),
    ),
    "gemini": Endpoint(
        "gemini",
        "/v1beta/models/g:generateContent",
        lambda text, id: candidate(text, finishReason="STOP") | {"responseId": id},
        lambda pieces, id: sse(*map(candidate, pieces), candidate("", finishReason="STOP") | {"responseId": id}),
        "/v1beta/models/g:streamGenerateContent",
    ),
    "gemini-interactions": Endpoint(
        "gemini-interactions",
        "/v1beta/interactions",
        lambda text, id: {"id": id, "status": "completed", "steps": [{"content": [{"text": text}], "signature": id}]},
        lambda pieces, id: sse(
            *({"event_type": "step.delta", "event_id": id, "delta": {"type": "text", "text": x}} for x in pieces),
            {"event_type": "interaction.completed"},
        ),
    ),
    "ollama": Endpoint(
        "ollama",
        "/api/chat",
        lambda text, id: {"created_at": id, "message": {"role": "assistant", "content": text}, "done": True},
        lambda pieces, id: lines(
            *({"created_at": id, "message": {"role": "assistant", "content": x}, "done": False} for x in pieces),
            {"done": True, "total_duration": len(id)},
        ),
    ),
    "cohere": Endpoint(
        "cohere",
        "/v2/chat",
        lambda text, id: {"id": id, "message": {"content": [{"text": text}]}, "finish_reason": "COMPLETE"},
        lambda pieces, id: sse(
            *({"type": "content-delta", "delta": {"message": {"content": {"text": text}}}} for text in pieces),
            {"type": "message-end", "id": id, "delta": {"finish_reason": "COMPLETE"}},
        ),
    ),
    "cohere-v1": Endpoint(
        "cohere-v1",
        "/v1/chat",
        lambda text, id: {"generation_id": id, "text": text, "finish_reason": "COMPLETE"},
        lambda pieces, id: lines(*({"text": text} for text in pieces), {"event_type": "stream-end", "id": id}),
    ),
    "mistral-conversations": Endpoint(
        "mistral-conversations",
        "/v1/conversations",
        lambda text, id: {"object": "conversation.response", "outputs": [{"created_at": id, "content": text}]},
        lambda pieces, id: sse(*({"id": id, "content": x} for x in pieces), {"type": "conversation.response.done"}),
    ),
    "bedrock-converse": Endpoint(
        "bedrock-converse",
        "/model/b/converse",
        lambda text, id: {"output": {"message": {"content": [{"text": text}]}}, "stopReason": "end_turn", "p": id},
        lambda pieces, id: (
            b"".join(aws_message("event", "contentBlockDelta", {"delta": {"text": x}, "p": id}) for x in pieces)
            + aws_message("event", "messageStop", {"stopReason": "end_turn"})
        ),
        "/model/b/converse-stream",
    ),
    "ai-sdk-gateway": Endpoint(
        "vercel-gateway",
        "/v3/ai/language-model",
        lambda text, id: {"content": [{"text": text, "providerMetadata": {"a": id}}], "finishReason": "stop"},
        lambda pieces, id: sse(*({"id": id, "delta": text} for text in pieces), {"type": "finish"}),
    ),
    "llamacpp": Endpoint(
        "llamacpp",
        "/completion",
        lambda text, id: {"content": text, "stop": True, "timings": {"predicted_ms": len(id)}},
        lambda pieces, id: sse(*({"content": x, "stop": False} for x in pieces), {"stop": True, "id_slot": len(id)}),
    ),
    "sglang": Endpoint(
        "sglang-generate",
        "/generate",
        lambda text, id: {"text": text, "meta_info": {"id": id, "finish_reason": {"type": "stop"}}},
        lambda pieces, id: (
            sse(*({"text": x} for x in pieces), {"meta_info": {"id": id, "finish_reason": {"type": "stop"}}}) + DONE
        ),
    ),
    "tgi": Endpoint(
        "tgi-generate",
        "/generate",
        lambda text, id: {"generated_text": text, "details": {"seed": len(id)}},
        lambda pieces, id: sse(*({"token": {"text": x}} for x in pieces), {"generated_text": "".join(pieces), "a": id}),
        "/generate_stream",
    ),
}
