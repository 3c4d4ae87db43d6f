"""Where a call log is stored, and which lines it copies from an earlier log when Inspect continues a run."""

import json
from collections.abc import Collection
from pathlib import Path, PurePosixPath

from inspect_ai.log import EvalLog, EvalSampleSummary, read_eval_log_sample_summaries_async

from .._json_text import JsonObject
from ._names import task_id_of

# A task id and a repetition.
Row = tuple[str, int]

_SUFFIX = ".calls.jsonl"


def local_path(location: str) -> Path | None:
    """None for a log in S3 or the like."""
    path = location.removeprefix("file://")
    return None if "://" in path else Path(path)


def call_log_path(location: str) -> Path:
    """A call log must be a local file. If Inspect's log is remote, the call log goes in Inspect's default folder."""
    return (local_path(location) or Path("logs", PurePosixPath(location).name)).with_suffix(_SUFFIX)


def _lines_by_row(file: Path) -> dict[Row, list[JsonObject]]:
    rows: dict[Row, list[JsonObject]] = {}
    # What follows the last line end is nothing, or a line that a killed run did not finish.
    for text in file.read_bytes().split(b"\n")[:-1]:
        line = json.loads(text)
        rows.setdefault((line["task_id"], line["rep_index"]), []).append(line)
    return rows


async def _finished_samples(location: str, task_name: str) -> dict[Row, EvalSampleSummary]:
    summaries = await read_eval_log_sample_summaries_async(location)
    return {(task_id_of(task_name, each.id), each.epoch - 1): each for each in summaries if each.error is None}


async def reused_calls(log: EvalLog, attempted: Collection[Row]) -> tuple[list[JsonObject], list[Row]]:
    """The lines of the samples that Inspect copied from an earlier log, and the copied samples that have none."""
    spec, own = log.eval, local_path(log.location)
    if own and not own.exists():
        return [], []
    finished = await _finished_samples(log.location, spec.task)
    reused = {row: summary for row, summary in finished.items() if row not in attempted}
    lines: list[JsonObject] = []
    # Every try at a task has the task's id in its file's name.
    for earlier in sorted(own.parent.glob(f"*{spec.task_id}*{own.suffix}"), reverse=True) if own and reused else []:
        if earlier == own or not earlier.with_suffix(_SUFFIX).exists():
            continue
        theirs = await _finished_samples(str(earlier), spec.task)
        for row, found in _lines_by_row(earlier.with_suffix(_SUFFIX)).items():
            # A sample may have been run several times. Its uuid tells which of those was copied.
            if row in reused and row in theirs and theirs[row].uuid == reused[row].uuid:
                lines += found
                del reused[row]
    return lines, [row for row, summary in reused.items() if summary.model_usage]
