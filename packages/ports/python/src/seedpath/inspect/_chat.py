"""Inspect's requests and replies in the form of OpenAI's chat protocol, which the rule of `calls` can read.

What differs between two runs of one conversation is left out: ids of messages, signatures, and a grader's random code.
"""

import re

from inspect_ai.hooks import BeforeModelGenerate
from inspect_ai.model import ChatMessage, ChatMessageAssistant, ChatMessageTool, Content, ContentReasoning, ModelOutput
from inspect_ai.tool import ToolFunction

from .._json_text import JsonObject, canonical
from ..llm._calls.ignored import Ignored, masked_body
from ..llm._wire.protocols import protocols_by_id
from ..llm._wire.reply_digest import reply_digest

PROTOCOL = protocols_by_id()["openai-chat"]

# These settings say how a request is sent, and not what it asks, so they are left out of its digest.
_DELIVERY_SETTINGS = {
    "adaptive_connections",
    "attempt_timeout",
    "batch",
    "cache",
    "cache_prompt",
    "extra_headers",
    "fail_on_refusal",
    "max_connections",
    "max_retries",
    "seed",
    "stream_idle_timeout",
    "timeout",
}
_OPAQUE_MEMBERS = {"id", "internal", "signature", "cache_breakpoint"}
_GRADER_CODE = re.compile(r"(?:\[BEGIN [A-Z ]+|User) \(([0-9a-f]{8})\)")


def _part(content: Content) -> JsonObject:
    is_encrypted = isinstance(content, ContentReasoning) and content.redacted
    left_out = _OPAQUE_MEMBERS | {"reasoning"} if is_encrypted else _OPAQUE_MEMBERS
    return content.model_dump(mode="json", exclude_none=True, exclude=left_out)


def _message(message: ChatMessage) -> JsonObject:
    content = message.content if isinstance(message.content, str) else [_part(part) for part in message.content]
    result: JsonObject = {"role": message.role, "content": content}
    if isinstance(message, ChatMessageAssistant) and message.tool_calls:
        result["tool_calls"] = [
            {"id": call.id, "function": {"name": call.function, "arguments": canonical(call.arguments)}}
            for call in message.tool_calls
        ]
    if isinstance(message, ChatMessageTool):
        result |= {"tool_call_id": message.tool_call_id, "error": message.error and message.error.message}
    return result


def body_of(request: BeforeModelGenerate) -> JsonObject:
    choice = request.tool_choice
    return {
        **request.config.model_dump(mode="json", exclude_none=True, exclude=_DELIVERY_SETTINGS),
        "model": request.model_name,
        "messages": [_message(message) for message in request.input],
        "tools": [tool.model_dump(mode="json", exclude_none=True) for tool in request.tools],
        "tool_choice": {"name": choice.name} if isinstance(choice, ToolFunction) else choice,
    }


def grader_codes(request: BeforeModelGenerate) -> set[str]:
    """The random codes that Inspect's model graders put in their prompts to defend against prompt injection."""
    return {code for message in request.input for code in _GRADER_CODE.findall(message.text)}


def without_codes(body: JsonObject, codes: set[str]) -> JsonObject:
    return masked_body(body, Ignored(patterns=[re.compile(code) for code in codes]))


def digest_of(output: ModelOutput) -> str:
    choices = [
        {"index": index, "message": _message(choice.message), "finish_reason": choice.stop_reason}
        for index, choice in enumerate(output.choices)
    ]
    return reply_digest(PROTOCOL, [{"choices": choices}])
