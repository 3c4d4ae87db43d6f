import json
import subprocess
from pathlib import Path

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from seedpath import DefaultSeedGenerator

ROOT = Path(__file__).parents[5]
MODEL = "openai-api/mock/small"


def quiz(ids="ab", **options):
    return Task(**{"name": "quiz", "dataset": [Sample(f"Question {id}", id=id, target="C") for id in ids], **options})


def run(task, model=MODEL, **options):
    """The one log of a run that must succeed."""
    [log] = eval(task, model=model, **options)
    assert log.status == "success", log.error
    return log


def expected(task_id, repetition, path, *, constant=False, seed=42):
    """The seed by the core's derivation, with nothing of the plug-in."""
    generator = DefaultSeedGenerator(seed).for_task(task_id).for_repetition(repetition)
    return generator.derive_seed(path, per_repetition=not constant)


def call_log(log):
    return Path(log.location).with_suffix(".calls.jsonl")


def calls(log):
    return [json.loads(line) for line in call_log(log).read_text(encoding="utf-8").splitlines()]


def paths(log):
    return sorted(call["path"] for call in calls(log))


def seedpath(command, *logs):
    """The real command's report."""
    program = ["node", ROOT / "packages/cli/dist/main.js", command, "--json", *map(call_log, logs)]
    done = subprocess.run(program, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


def assert_verifies(log):
    report = seedpath("verify", log)
    assert (report["ok"], report["warnings"]) == (True, []), report


def assert_same(first, second):
    report = seedpath("diff", first, second)
    assert (report["ok"], report["added"], report["removed"]) == (True, [], []), report


def assert_warned(notices, *phrases):
    """There was one warning for each phrase, and no other."""
    assert len(notices) == len(phrases), notices
    for phrase in phrases:
        assert any(phrase in notice for notice in notices), notices
