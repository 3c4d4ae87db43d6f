"""Each test starts the real pytest on a small project, which finds the plugin as an installed one."""

import re
import subprocess

import numpy as np
import pytest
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


@pytest.fixture
def project(pytester, monkeypatch):
    return Project(pytester, monkeypatch)


def test_values_follow_the_name_alone(project, monkeypatch):
    source = """
@pytest.fixture
def seed(seed):
    return f"{seed}"

def test_other(rng):
    os.environ["SEEDPATH_SEED"] = "9"
    rng.random()

class TestRefunds:
    @pytest.mark.parametrize("currency", ["eur"])
    def test_refund(self, currency, seed, seeds, rng, for_case):
        show(seed, seeds.derive_seed("agent"), rng.random(), for_case("t").seeds.derive_seed("agent"))
"""
    project.write(source, "sub/test_a")
    seeds = seeds_of("sub/test_a.py", "TestRefunds", "test_refund[eur]", global_seed=42)
    draw = np.random.default_rng(seeds.derive_seed("rng")).random()
    assert "seedpath" not in project.run(SEEDPATH_SEED="42").stdout.str()
    monkeypatch.chdir("sub")
    project.run("-k", "refund", "--rootdir=.")
    assert project.shown() == [f"{seeds.derive_seed('seed')} {seeds.derive_seed('agent')} {draw} 1353160734"] * 2


def test_workers_share_one_drawn_seed_whatever_their_own_environment(project):
    project.write("""
from seedpath.testing import file_seeds

@pytest.mark.parametrize("case", [file_seeds(__file__).seed])
def test_a(case, seeds):
    show(seeds.global_seed, case)
""")
    result = project.run("--dist=each", "--tx=popen", "--tx=popen//env:SEEDPATH_SEED=5", SEEDPATH_SEED="random")
    [drawn] = re.findall(r"SEEDPATH_SEED=(\d+)", result.stdout.str())
    assert project.shown() == [f"{drawn} {seeds_of('test_a.py', global_seed=int(drawn)).derive_seed('seed')}"] * 2


def test_a_failure_prints_its_seeds_and_a_command_that_replays_it(project):
    project.write("""
@pytest.mark.parametrize("text", ["it's \\"$(touch made)\\" :: [é] *", "other"])
def test_a(request, text, seed, for_case):
    show(seed)
    assert for_case(7).seed < 0 or text == "other" or not request.node.name.endswith("-2-2]")
""")
    output = project.run("-n2", "--count=2", "--show-capture=no", SEEDPATH_SEED="random").stdout.str()
    [command] = re.findall(r"^Replay: (SEEDPATH_SEED=\d+ SEEDPATH_REPETITION=1 .*)$", output, re.MULTILINE)
    [seed] = re.findall(r'^  "seed" = (\d+)\n  case "7": "seed" = \d+$', output, re.MULTILINE)
    assert len(set(project.shown())) == 4
    assert subprocess.run(command, shell=True, capture_output=True).returncode == 1
    assert project.shown() == [seed]
    assert not (project.pytester.path / "made").exists()


def test_a_repeat_is_a_repetition_and_a_retry_is_not(project):
    project.write("""
@pytest.mark.repeat(2)
def test_plain(seed):
    show(seed)

@pytest.mark.repeat(2)
@pytest.mark.parametrize("span", ["1-2"])
def test_with(span, seed):
    show(seed)

@pytest.mark.flaky(reruns=1)
def test_retried(rng):
    show(rng.random())
    assert False
""")
    project.run()
    *repeats, attempt, retry = project.shown()
    names = [(title, index) for title in ("test_plain", "test_with[1-2]") for index in (0, 1)]
    assert repeats == [str(seeds_of("test_a.py", title, repetition=at).derive_seed("seed")) for title, at in names]
    assert attempt == retry


def test_refuses_two_tests_of_one_name_but_not_their_cases(project):
    project.write("""
first = pytest.mark.parametrize("x", ["a", "a-b"])
second = pytest.mark.parametrize("y", ["b-c", "c"])

@second
@first
def test_own(x, y, seed): ...

@second
@first
def test_cases(x, y, for_case):
    for_case(f"{x}/{y}").seed
""")
    result = project.run()
    result.assert_outcomes(passed=6, errors=2)
    result.stdout.fnmatch_lines(["*More than one test is named*a-b-c*"])


def test_takes_a_custom_generator_that_keeps_the_global_seed(project):
    project.write("""
from seedpath import DefaultSeedGenerator

@pytest.fixture
def seedpath_generator():
    return lambda global_seed: DefaultSeedGenerator(global_seed, scheme="wide")

class TestIgnoringTheGlobalSeed:
    @pytest.fixture
    def seedpath_generator(self):
        return lambda global_seed: DefaultSeedGenerator(1)

    def test_b(self, seed): ...

def test_a(for_case):
    show(for_case("t").seeds.derive_seed("agent"))
""")
    project.run(SEEDPATH_SEED="42").assert_outcomes(passed=1, errors=1)
    assert project.shown() == ["508831635127526"]


def test_changes_nothing_for_tests_that_do_not_ask(project):
    project.write("@pytest.fixture\ndef rng():\n    return 'theirs'", "other_plugin")
    project.write("""
import sys

@pytest.fixture
def seeds():
    return "mine"

@pytest.mark.parametrize("seed", [7])
def test_a(seed, seeds, rng):
    show(seed, seeds, rng, "numpy" in sys.modules)
    assert False
""")
    # `-p` loads the other plugin before ours, so pytest would prefer our fixture.
    arguments = ["-p", "other_plugin", "-p", "no:cacheprovider"]
    outputs = [project.run(*arguments, *off, SEEDPATH_SEED="1e3").outlines[:-1] for off in ([], ["-pno:seedpath"])]
    assert outputs[0] == outputs[1]
    assert project.shown() == ["7 mine theirs False"] * 2


def test_a_bad_seed_fails_the_tests_that_ask(project):
    project.write("def test_a(seed): ...")
    result = project.run(SEEDPATH_SEED="42.0")
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines(["*SEEDPATH_SEED: '42.0' is not a seed*"])
