import json
from collections.abc import Callable
from functools import cached_property
from typing import SupportsIndex

from .._checks import check_derived_seed, check_task_id
from ._run import REPETITION_VARIABLE, SEED_VARIABLE, Run
from ._seeded import Seeded
from ._shells import Shell, posix_line

# A test that loops over a dataset would otherwise bury its own error.
_MAX_LISTED_SEEDS = 50

# Without this note, the replay command would seem to promise the same failure again.
_NO_SEEDS = [
    "  This test used none of its seeds. The command runs it again, but does not repeat",
    "  randomness from elsewhere, such as the clock or a generator that seedpath does not seed.",
]


class Attempt:
    """One execution of a test. A retry is a new attempt, so its random stream starts again."""

    def __init__(self, run: Run, repeat: int, own_task: Callable[[], str], shell: Shell = posix_line) -> None:
        self._root = run.root
        self._repetition = repeat if run.replayed is None else run.replayed
        self._own_task = own_task
        self._shell = shell
        self._used: list[tuple[str, Seeded]] = []
        self._for_others: dict[str, int] = {}
        self._was_used: dict[str, Callable[[], bool]] = {}

    @cached_property
    def own(self) -> Seeded:
        return self._enter(self._own_task(), "")

    def for_case(self, case_id: str | SupportsIndex) -> Seeded:
        task = check_task_id(case_id)
        return self._enter(task, f"case {json.dumps(task)}: ")

    def seed_for(self, library: str) -> int:
        """The test's seed for another library's generator. It is not added to the log of the fixture `seeds`."""
        seeds = self._root.for_task(self._own_task()).for_repetition(self._repetition)
        self._for_others[library] = check_derived_seed(seeds.derive_seed(library), library)
        return self._for_others[library]

    def list_if(self, library: str, was_used: Callable[[], bool]) -> None:
        """Lists a library's seed in the report only if `was_used` says so, since every test is given that seed."""
        self._was_used[library] = was_used

    def report(self, command: list[str]) -> str:
        """What a failure prints, given the words of a command that runs this test alone."""
        seeds = [
            *(("", path, seed) for path, seed in self._for_others.items() if self._was_used.get(path, lambda: True)()),
            *((owner, path, seed) for owner, seeded in self._used for path, seed in seeded.seeds.seed_log.items()),
        ]
        lines = {f"  {owner}{json.dumps(path)} = {seed}": None for owner, path, seed in seeds}
        listed = list(lines)[-_MAX_LISTED_SEEDS:]
        if len(lines) > len(listed):
            listed.insert(0, f"  ({len(lines) - len(listed)} earlier seeds)")
        variables = {SEED_VARIABLE: str(self._root.global_seed)}
        if self._repetition != 0:
            variables[REPETITION_VARIABLE] = str(self._repetition)
        header = f"seedpath: global seed {self._root.global_seed}, repetition {self._repetition}"
        return "\n".join([header, *(listed or _NO_SEEDS), f"Replay: {self._shell(variables, command)}"])

    def _enter(self, task: str, owner: str) -> Seeded:
        seeded = Seeded(self._root.for_task(task).for_repetition(self._repetition))
        self._used.append((owner, seeded))
        return seeded
