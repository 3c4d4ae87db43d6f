import json
import shlex
from collections.abc import Callable
from functools import cached_property
from typing import SupportsIndex

from .._checks import check_task_id
from ._run import REPETITION_VARIABLE, SEED_VARIABLE, Run
from ._seeded import Seeded

# A test that loops over a dataset would otherwise bury its own error.
_MAX_LISTED_SEEDS = 50


class Attempt:
    """One execution of a test. A retry is a new attempt, which is what restarts its stream."""

    def __init__(self, run: Run, repeat: int, own_task: Callable[[], str]) -> None:
        self._root = run.root
        self._repetition = repeat if run.replayed is None else run.replayed
        self._own_task = own_task
        self._used: list[tuple[str, Seeded]] = []

    @cached_property
    def own(self) -> Seeded:
        return self._enter(self._own_task(), "")

    def for_case(self, case_id: str | SupportsIndex) -> Seeded:
        task = check_task_id(case_id)
        return self._enter(task, f"case {json.dumps(task)}: ")

    def report(self, command: list[str]) -> str:
        """What a failure prints, given the words of a command that runs this test alone."""
        lines = {
            f"  {owner}{json.dumps(path)} = {seed}": None
            for owner, seeded in self._used
            for path, seed in seeded.seeds.seed_log.items()
        }
        listed = list(lines)[-_MAX_LISTED_SEEDS:]
        if len(lines) > len(listed):
            listed.insert(0, f"  ({len(lines) - len(listed)} earlier seeds)")
        variables = f"{SEED_VARIABLE}={self._root.global_seed}"
        if self._repetition != 0:
            variables += f" {REPETITION_VARIABLE}={self._repetition}"
        header = f"seedpath: global seed {self._root.global_seed}, repetition {self._repetition}"
        return "\n".join([header, *listed, f"Replay: {variables} {shlex.join(command)}"])

    def _enter(self, task: str, owner: str) -> Seeded:
        seeded = Seeded(self._root.for_task(task).for_repetition(self._repetition))
        self._used.append((owner, seeded))
        return seeded
