"""Tests of the transports. packages/ports/test/python-llm.test.ts runs them with httpx2 alone and with httpx alone."""

import json
import warnings
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec

import pytest
from loopback import Server
from seedpath import DefaultSeedGenerator, SeedingError
from seedpath.llm import CallLog


@pytest.fixture(autouse=True)
def strict(monkeypatch):
    """A warning that a test does not expect fails it, and the caller's own settings play no part."""
    monkeypatch.delenv("SEEDPATH_RECORDINGS_MODE", raising=False)
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        yield


@pytest.fixture
def http():
    return import_module("httpx2" if find_spec("httpx2") else "httpx")


@pytest.fixture
def run():
    return DefaultSeedGenerator(42).for_task("t").for_repetition(0)


@pytest.fixture
def server():
    with Server() as started:
        yield started


@pytest.fixture
def log(tmp_path):
    return CallLog(tmp_path / "calls.jsonl")


@pytest.fixture
def logged(log):
    def read(*members):
        lines = [json.loads(line) for line in log.file.read_bytes().splitlines()]
        return [tuple(line[member] for member in members) for line in lines]

    return read


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "recordings"


@pytest.fixture
def refused():
    @contextmanager
    def check(code, match=None):
        with pytest.raises(SeedingError, match=match) as caught:
            yield
        assert caught.value.code == code

    return check
