from contextlib import contextmanager

import pytest
from pytest_project import Project
from seedpath import SeedingError

pytest_plugins = ["pytester"]


@pytest.fixture
def project(pytester, monkeypatch):
    return Project(pytester, monkeypatch)


@pytest.fixture
def refused():
    @contextmanager
    def check(code, match=None):
        with pytest.raises(SeedingError, match=match) as caught:
            yield
        assert caught.value.code == code

    return check
