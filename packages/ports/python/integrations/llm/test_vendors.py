"""`seed_params` through each vendor's real SDK. The environment `llm-vendors` has these, and both HTTP libraries."""

import cohere
import groq
import httpx
import httpx2
import huggingface_hub
import ollama
import openai
import pytest
import together
from cerebras.cloud.sdk import Cerebras
from google import genai
from loopback import ASK, CHAT, Answer
from mistralai.client import Mistral
from seedpath.llm import apply_seed, define_provider, seed_params
from seedpath.llm._providers import find_provider, read_table
from seedpath.llm.transport import SeededTransport

PROMPT = {"model": "m", "prompt": "Hi"}


def through_openai(url, provider, params):
    client, protocol = openai.OpenAI(base_url=url, api_key="dummy"), find_provider(provider).protocol
    if protocol == "openai-responses":
        client.responses.create(model="m", input="Hi", **params)
    elif protocol == "openai-completions":
        client.completions.create(**PROMPT, **params)
    else:
        client.chat.completions.create(**ASK, **params)


def through_google(url, provider, params):
    client = genai.Client(vertexai=provider == "vertex", api_key="dummy", http_options={"base_url": url})
    if provider == "gemini-interactions":
        client.interactions.create(model="m", input="Hi", **params)
    else:
        client.models.generate_content(model="m", contents="Hi", **params)


def through_mistral(url, provider, params):
    client = Mistral(server_url=url, api_key="dummy")
    if provider == "mistral-conversations":
        client.beta.conversations.start(model="m", inputs="Hi", **params)
    elif provider == "mistral-fim":
        client.fim.complete(**PROMPT, **params)
    else:
        client.chat.complete(**ASK, **params)


def through_cohere(url, provider, params):
    if provider == "cohere-v1":
        cohere.Client(base_url=url, api_key="dummy").chat(message="Hi", **params)
    else:
        cohere.ClientV2(base_url=url, api_key="dummy").chat(**ASK, **params)


def like_openai(kind, **options):
    return lambda url, provider, params: kind(base_url=url, api_key="dummy", **options).chat.completions.create(
        **ASK, **params
    )


# By the name of the vendor's JavaScript SDK in the provider table.
SENDERS = {
    "openai": through_openai,
    "@google/genai": through_google,
    "@mistralai/mistralai": through_mistral,
    "cohere-ai": through_cohere,
    "groq-sdk": like_openai(groq.Groq),
    "together-ai": like_openai(together.Together),
    "@cerebras/cerebras_cloud_sdk": like_openai(Cerebras, warm_tcp_connection=False),
    "@huggingface/inference": like_openai(huggingface_hub.InferenceClient),
    "ollama": lambda url, provider, params: ollama.Client(host=url).chat(**ASK, **params),
}
# The AI SDK has no counterpart in Python.
ROWS = [row for row in read_table().values() if row.wire_field and row.sdk not in (None, "ai")]


def holds(body, part):
    return all(
        holds(body.get(key, {}), value) if isinstance(value, dict) else body.get(key) == value
        for key, value in part.items()
    )


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.id)
def test_the_seed_arrives_in_the_wire_field(server, row):
    server.answer, failure = lambda path, body: Answer(['{"error":{"message":"enough"}}'], 400), None
    try:
        SENDERS[row.sdk](server.url, row.id, seed_params(row.id, 7))
    except Exception as error:
        failure = error  # Each SDK has its own error for that reply.
    assert len(server.requests) == 1, repr(failure)
    assert holds(server.requests[0][1], apply_seed(row, {}, 7).body)


def test_a_field_of_ones_own_travels_and_a_callers_seed_is_never_overridden(server):
    mine = define_provider("vllm", wire_field="sampling.mySeed")
    through_openai(server.url, mine, seed_params(mine, 7))
    assert server.requests[0][1] == {**ASK, "sampling": {"mySeed": 7}}
    with pytest.raises(TypeError, match="multiple values"):
        openai.OpenAI(base_url=server.url, api_key="dummy").chat.completions.create(
            **ASK, seed=1, **seed_params("openrouter", 7)
        )


def test_one_transport_serves_clients_of_both_libraries(server, run, logged, log):
    transport = SeededTransport("vllm", seeds=run, name="agent", log=log)
    for library in (httpx, httpx2):
        response = library.Client(transport=transport).post(server.url + CHAT, json={**ASK, "stream": True})
        assert isinstance(response, library.Response)
    assert logged("sample", "ok") == [(0, True), (1, True)]


def test_an_inner_transport_of_the_other_library_is_refused(server, run, refused):
    transport = SeededTransport("vllm", seeds=run, name="agent", transport=httpx.HTTPTransport())
    with refused("invalid-options", "Pass a transport of httpx2"):
        httpx2.Client(transport=transport).post(server.url + CHAT, json=ASK)
