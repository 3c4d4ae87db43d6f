from __future__ import annotations

import os
import secrets
from collections.abc import Generator
from typing import TYPE_CHECKING, Protocol

import pytest

from .._errors import SeedingError
from ._attempt import Attempt
from ._items import replay_command, task_of
from ._run import REPETITION_VARIABLE, SEED_VARIABLE

if TYPE_CHECKING:
    from pluggy import Result


class Worker(Protocol):
    workerinput: dict[str, object]


def _set_variable(name: str, value: str | None) -> None:
    if value is None:
        os.environ.pop(name, None)
    else:
        os.environ[name] = value


class RunHooks:
    """The state of one pytest run. It raises no error by itself, so it never affects tests that use no seeds."""

    def __init__(self, config: pytest.Config) -> None:
        self._before = {name: os.environ.get(name) for name in (SEED_VARIABLE, REPETITION_VARIABLE)}
        self._draws = not hasattr(config, "workerinput") and self._before[SEED_VARIABLE] == "random"
        # A worker on another machine does not inherit the environment, and would silently use the seed 0.
        self._variables: dict[str, str | None] = getattr(config, "workerinput", {}).get("seedpath", dict(self._before))
        if self._draws:
            self._variables[SEED_VARIABLE] = str(secrets.randbits(31))
        self._changed = [name for name, value in self._variables.items() if value != self._before[name]]
        for name in self._changed:
            _set_variable(name, self._variables[name])
        # A copy, so that a test which changes the environment cannot change another test's seeds.
        self.env = {name: value for name, value in self._variables.items() if value is not None}
        self.attempts: dict[pytest.Item, Attempt] = {}
        self._rows_by_name: dict[tuple[object, ...], set[tuple[int, ...]]] = {}

    def own_task(self, item: pytest.Item) -> str:
        if len(self._rows_by_name.get(self._name_of(item), ())) > 1:
            cause = f"More than one test is named {item.nodeid!r}, and they would share their seeds."
            raise SeedingError(
                "duplicate-test", f"{cause} Give each test its own id, or take the seeds from for_case(id)."
            )
        return task_of(item)

    @staticmethod
    def _name_of(item: pytest.Item) -> tuple[object, ...]:
        # Files outside the root folder, as on another drive, can have one node id.
        return item.path, item.parent.nodeid if item.parent else "", item.name

    def pytest_unconfigure(self) -> None:
        for name in self._changed:
            _set_variable(name, self._before[name])

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Worker) -> None:
        node.workerinput["seedpath"] = self._variables

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        # The seed is printed here and not in the report's header, because -q hides the header.
        terminal = session.config.pluginmanager.get_plugin("terminalreporter")
        if self._draws and terminal:
            terminal.write_line(f"seedpath: {SEED_VARIABLE}={self.env[SEED_VARIABLE]}")

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        # Stacked parameters can spell one name twice: "a-b" with "c", and "a" with "b-c".
        if hasattr(item, "callspec"):
            self._rows_by_name.setdefault(self._name_of(item), set()).add(tuple(item.callspec.indices.values()))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, Result[pytest.TestReport], None]:
        outcome = yield
        attempt = self.attempts.pop(item, None) if call.when == "teardown" else self.attempts.get(item)
        if attempt is None or not (report := outcome.get_result()).failed:
            return
        text = attempt.report(replay_command(item))
        # A section of the traceback also reaches JUnit files, and is not hidden with captured output.
        if add_section := getattr(report.longrepr, "addsection", None):
            add_section("seedpath", text)
        else:
            report.sections.append(("seedpath", text))
