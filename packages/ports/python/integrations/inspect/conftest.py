"""Tests against the real Inspect AI. They run in the environment `inspect`, from python-inspect.test.ts.

That file installs seedpath in a folder of its own, so the plug-in is found through its entry point.
"""

import logging
import os

import pytest
from mock_server import MockServer


@pytest.fixture(scope="session")
def mock():
    """One server serves all tests, because Inspect keeps its models, with their addresses, between runs."""
    with MockServer() as started:
        yield started
        started.shutdown()


@pytest.fixture(autouse=True)
def server(mock, monkeypatch, tmp_path):
    """Every provider that the tests use is pointed at it, and all that Inspect writes stays in a temporary folder."""
    mock.bodies, mock.status_for = [], lambda body: 200
    for name in [name for name in os.environ if name.startswith(("INSPECT_", "OPENAI_", "ANTHROPIC_", "AZURE"))]:
        monkeypatch.delenv(name)
    for service in ("MOCK", "OPENAI", "ANTHROPIC", "DEEPSEEK", "OPENROUTER", "OLLAMA"):
        monkeypatch.setenv(f"{service}_BASE_URL", mock.url if service == "ANTHROPIC" else f"{mock.url}/v1")
        monkeypatch.setenv(f"{service}_API_KEY", "dummy")
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME", "INSPECT_CACHE_DIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setenv("INSPECT_DISPLAY", "none")
    monkeypatch.setenv("SEEDPATH_INSPECT_SEED", "42")
    monkeypatch.chdir(tmp_path)
    return mock


@pytest.fixture(autouse=True)
def no_tokenizer(monkeypatch):
    """Inspect counts tokens with tiktoken for some features, which would download its tables."""
    monkeypatch.setattr("tiktoken.load.read_file", lambda url: pytest.fail(f"tiktoken wants to download {url}"))


@pytest.fixture
def notices():
    """The plug-in's warnings."""
    messages = []
    handler = logging.Handler()
    handler.emit = lambda record: messages.append(record.getMessage())
    logging.getLogger("seedpath.inspect").addHandler(handler)
    yield messages
    logging.getLogger("seedpath.inspect").removeHandler(handler)
