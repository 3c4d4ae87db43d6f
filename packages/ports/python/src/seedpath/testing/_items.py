"""What a pytest item says about its test: its name, its repeat, and how to run it alone."""

from __future__ import annotations

import os
import re
import sys

import pytest

from ._identity import project_file, task_id

_REPEAT_PARAMETER = "__pytest_repeat_step_number"


def _parameters(item: pytest.Item) -> dict[str, object]:
    return item.callspec.params if hasattr(item, "callspec") else {}


def _classes(item: pytest.Item) -> list[str]:
    return [node.name for node in item.listchain() if isinstance(node, pytest.Class)]


def repeat_of(item: pytest.Item) -> int:
    """The count of the plugin pytest-repeat, from 0."""
    repeat = _parameters(item).get(_REPEAT_PARAMETER)
    return repeat if isinstance(repeat, int) else 0


def task_of(item: pytest.Item) -> str:
    title = item.name
    if _REPEAT_PARAMETER in _parameters(item):
        # pytest-repeat adds "2-3" for the second of three, after the test's own parameters.
        count = rf"{repeat_of(item) + 1}-\d+"
        title = re.sub(rf"\[{count}\]$|-{count}(?=\]$)", "", title, count=1)
    return task_id(project_file(item.path), [*_classes(item), title])


def _path_from(folder: os.PathLike[str], path: os.PathLike[str]) -> str:
    try:
        return os.path.relpath(path, folder)
    except ValueError:
        # On Windows, no relative path leads to another drive.
        return os.fspath(path)


def replay_command(item: pytest.Item) -> list[str]:
    # The command is not built from `nodeid`, which is relative to another folder and which xdist may extend.
    path = _path_from(item.config.invocation_params.dir, item.path).replace(os.sep, "/")
    target = "::".join([f"./{path}" if path[0] in "-@" else path, *_classes(item), item.name])
    flags = []
    if configuration := item.config.getoption("inifilename"):
        flags += ["-c", str(configuration)]
    if _REPEAT_PARAMETER in _parameters(item) and (count := item.config.getoption("count")) > 1:
        flags.append(f"--count={count}")
    for setting in item.config.getoption("override_ini") or []:
        if setting.startswith("seedpath_"):
            flags += ["-o", setting]
    if (forced := item.config.getoption("hypothesis_seed", None)) is not None:
        flags.append(f"--hypothesis-seed={forced}")
    return [sys.executable, "-m", "pytest", *flags, target]
