"""The tasks that are running. Each has a call log of its own, as it has an Inspect log of its own."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from inspect_ai.hooks import SampleAttemptEnd
from inspect_ai.log import EvalLog, EvalSpec
from inspect_ai.log._samples import ActiveSample

from .._checks import global_seed_to_json
from ..llm import CallLog
from ._attempt import Attempt
from ._log_files import call_log_path, local_path, reused_calls
from ._names import task_id_of
from ._notices import Notices
from ._positions import POSITION_ADVICE, look_like_positions
from ._variable import SEED_VARIABLE, global_seed


class TaskRun:
    def __init__(self) -> None:
        self.global_seed = global_seed()
        self.notices = Notices()
        self.attempts: dict[str, Attempt] = {}
        self.attempted_ids: set[tuple[object, int]] = set()
        self._log: CallLog | None = None

    def log_beside(self, location: str) -> CallLog:
        if self._log is None:
            self._log = CallLog(call_log_path(location))
            if local_path(location) is None:
                self.notices.warn(f"Inspect's log is not a local file, so the call log is {self._log.file}.")
        return self._log

    def attempt_of(self, sample: ActiveSample) -> Attempt:
        attempt = self.attempts.get(sample.sample_uuid)
        if attempt is None or attempt.id != sample.id:
            if attempt:
                # Inspect reports no end for an attempt that failed while it was set up.
                attempt.end(is_discarded=True)
            write = self.log_beside(sample.log_location)._append
            attempt = self.attempts[sample.sample_uuid] = Attempt(sample, self.global_seed, self.notices, write)
        return attempt


_tasks: dict[str, TaskRun] = {}
_failures: list[Exception] = []


def task_run(eval_id: str) -> TaskRun:
    if eval_id not in _tasks:
        _tasks[eval_id] = TaskRun()
    return _tasks[eval_id]


@contextmanager
def failing_the_run() -> Iterator[None]:
    """Remembers an error of ours, because Inspect or a solver may swallow it. After such an error, no call is made."""
    try:
        yield
    except Exception as error:
        _failures.append(error)
        raise


def raise_earlier_failure() -> None:
    if _failures:
        raise _failures[0].with_traceback(None)


def start_task(spec: EvalSpec) -> None:
    if os.environ.get("SEEDPATH_RECORDINGS_MODE"):
        cause = "SEEDPATH_RECORDINGS_MODE does not apply to Inspect's models, so their calls go to the server."
        task_run(spec.eval_id).notices.warn(f"{cause} To replay a run offline, use Inspect's --cache.")
    if look_like_positions(spec.dataset.sample_ids or [], spec.dataset.samples or 0):
        cause = f"The samples of {spec.task} seem to be numbered by position, so a new row changes the seeds after it."
        task_run(spec.eval_id).notices.warn(f"{cause} {POSITION_ADVICE}")


def end_attempt(data: SampleAttemptEnd) -> None:
    with failing_the_run():
        run = task_run(data.eval_id)
        run.attempted_ids.add((data.summary.id, data.summary.epoch))
        if attempt := run.attempts.pop(data.sample_id, None):
            attempt.end(is_discarded=data.will_retry)


async def end_task(eval_id: str, log: EvalLog) -> None:
    with failing_the_run():
        run = _tasks.pop(eval_id, None) or TaskRun()
        for attempt in run.attempts.values():
            attempt.end(is_discarded=False)
        attempted = {(task_id_of(log.eval.task, id), epoch - 1) for id, epoch in run.attempted_ids}
        lines, unlogged = await reused_calls(log, attempted)
        for line in lines:
            run.log_beside(log.location)._append(line)
    cause = f"Inspect kept samples of {log.eval.task} from an earlier run"
    if unlogged:
        run.notices.warn(f"{cause}, and {len(unlogged)} of them are in no call log. They may have had no seeds.")
    if any(line["global_seed"] != global_seed_to_json(run.global_seed) for line in lines):
        run.notices.warn(f"{cause} that had another {SEED_VARIABLE}, so its results mix two seeds.")


def end_run() -> None:
    failures = _failures[:]
    _failures.clear()
    _tasks.clear()
    if failures:
        # Inspect would reduce any ordinary exception to a warning, and exit with 0.
        raise SystemExit(f"seedpath could not seed or log this run: {failures[0]}") from failures[0]
