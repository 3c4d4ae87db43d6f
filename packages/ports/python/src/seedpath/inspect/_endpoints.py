"""Which row of the provider table serves one of Inspect's models, and what a raw request really carried."""

from collections.abc import Mapping

from ..llm._providers import Provider, find_provider, read_table
from ..llm._wire.fields import first_at

# Inspect's providers whose row has another name. The others have the row of their own name, or the generic one.
_ROWS = {
    "azureai": "azure-openai",
    "bedrock": "bedrock-converse",
    "google": "gemini",
    "grok": "xai",
    "hf-inference-providers": "huggingface",
    "ollama": "ollama-openai",
    "openai": "openai-chat",
    "openai-api-completions": "openai-completions",
    "vllm-completions": "vllm",
}
# Some providers choose among several APIs for each request. A member of the raw request tells which it was.
_OTHER_APIS = {
    "mistral": ("inputs", "mistral-conversations"),
    "openai-chat": ("input", "openai-responses"),
    "openai-compatible": ("input", "openai-responses"),
    "openrouter": ("input", "openrouter-responses"),
}


def row_of(model_name: str) -> Provider:
    table = read_table()
    provider, _, rest = model_name.partition("/")
    if provider != "openai-api":
        return table.get(_ROWS.get(provider, provider), table["openai-compatible"])
    # The name is `openai-api/SERVICE/MODEL`, and the service is reached through its imitation of OpenAI's API.
    service = rest.partition("/")[0]
    service = _ROWS.get(service, service)
    rows = (table.get(f"{service}-openai"), table.get(service))
    return next((row for row in rows if row and row.protocol == "openai-chat"), table["openai-compatible"])


def row_that_served(row: Provider, raw_request: Mapping[str, object]) -> Provider:
    member, other = _OTHER_APIS.get(row.id, ("", row.id))
    return find_provider(other) if member in raw_request else row


def sent_value(raw_request: Mapping[str, object], *fields: str | None) -> object:
    """Inspect records the arguments that it gives an SDK, whose `extra_body` overrides the others on the wire."""
    places = [prefix + field for prefix in ("extra_body.", "") for field in fields if field]
    return first_at(raw_request, places)
