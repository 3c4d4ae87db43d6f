"""A small project for the real pytest, which finds the plugin as an installed one."""

from seedpath import DefaultSeedGenerator

SHOW = """
import os
import pytest

def show(*values):
    with open(os.environ["SHOWN"], "a") as file:
        print(*values, file=file)
"""


def seeds_of(*parts, global_seed=0, repetition=0):
    task = "".join(f"{len(part)}:{part}," for part in parts)
    return DefaultSeedGenerator(global_seed).for_task(task).for_repetition(repetition)


class Project:
    def __init__(self, pytester, monkeypatch):
        self.pytester, self.monkeypatch = pytester, monkeypatch
        self.file = pytester.path / "shown.txt"
        monkeypatch.setenv("SHOWN", str(self.file))
        for name in ("SEEDPATH_SEED", "SEEDPATH_REPETITION"):
            monkeypatch.delenv(name, raising=False)
        # Each of these plugins takes time to load, so only the tests that need them have them.
        monkeypatch.setenv("PYTEST_ADDOPTS", "-p no:faker -p no:hypothesispytest")
        pytester.makeini("[pytest]")

    def write(self, source, name="test_a"):
        self.pytester.makepyfile(**{name: SHOW + source})

    def run(self, *arguments, **variables):
        for name, value in variables.items():
            self.monkeypatch.setenv(name, value)
        return self.pytester.runpytest_subprocess("-q", *arguments)

    def shown(self):
        lines = self.file.read_text().splitlines()
        self.file.unlink()
        return lines
