"""Each test starts the real pytest on a small project, which finds the plugin as an installed one."""

import os
import pickle
import re
import subprocess

import numpy as np
import pytest
from pytest_project import seeds_of
from seedpath import SeedingError
from seedpath.testing import node_id_seed
from seedpath.testing._shells import choose_shell, posix_line, powershell_line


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


def test_says_when_a_failed_test_used_no_seed_and_reports_from_another_drive(project):
    # What `relpath` does on Windows, for the drive that the tests are on.
    project.pytester.makeconftest("""
import ntpath, os, sys

real = os.path.relpath

def relpath(path, start=None):
    ours = sys._getframe(1).f_globals["__name__"].startswith("seedpath")
    return ntpath.relpath("D:/test_a.py", "C:/root") if ours else real(path, start)

os.path.relpath = relpath
""")
    project.write("def test_a(for_case):\n    assert False\n\ndef test_b(seed):\n    assert False")
    result = project.run()
    result.assert_outcomes(failed=2)
    assert result.stdout.str().count("This test used none of its seeds") == 1
    result.stdout.fnmatch_lines(["*none of its seeds*", f"Replay: * {project.pytester.path}/test_a.py::test_a"])


@pytest.mark.parametrize(
    ("platform", "env", "shell"),
    [
        ("linux", {}, posix_line),
        ("win32", {}, powershell_line),
        ("win32", {"MSYSTEM": "MINGW64"}, posix_line),
        ("win32", {"SEEDPATH_SHELL": "posix"}, posix_line),
    ],
)
def test_chooses_the_shell(platform, env, shell):
    assert choose_shell(env, platform) is shell


def test_refuses_an_unknown_shell(refused):
    with refused("invalid-options", "'cmd' is not a shell"):
        choose_shell({"SEEDPATH_SHELL": "cmd"})


# Found before a test moves the home folder.
CACHE = os.environ.get("XDG_CACHE_HOME", os.path.expanduser("~/.cache"))
POWERSHELL = os.path.join(os.environ.get("SEEDPATH_TOOLS", f"{CACHE}/seedpath"), "powershell/bin/pwsh")


def test_powershell_replays_any_id_and_keeps_its_own_variables(project):
    # One id has a double quote, which changes how the whole command is passed.
    text = "it's \u2018; touch made \u2019\u201d $(touch made) `n $HOME %PATH% & | # \\ \u00e9\U0001f331\n\U000e0001"
    project.pytester.makeini("[pytest]\ndisable_test_id_escaping_and_forfeit_all_rights_to_community_support = true")
    project.write(f"""
@pytest.mark.parametrize("text", {[text, '"a b" ' + text, "other"]!a})
def test_a(text, seed):
    show(seed)
    assert text == "other"
""")
    output = project.run(SEEDPATH_SEED="-7", SEEDPATH_SHELL="powershell").stdout.str()
    lines, seeds = re.findall(r"^Replay: (.*)$", output, re.MULTILINE), project.shown()[:2]
    assert [line.isascii() for line in lines] == [True, True]
    modes = [f"$PSNativeCommandArgumentPassing = '{mode}'" for mode in ("Legacy", "Standard")]
    script = [step for mode in modes for step in (mode, *lines)] + ['"status $LASTEXITCODE, seed $env:SEEDPATH_SEED"']
    env = {**os.environ, "SEEDPATH_SEED": "5", "POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    command = [POWERSHELL, "-NoProfile", "-NonInteractive", "-Command", "; ".join(script)]
    assert "status 1, seed 5" in subprocess.run(command, env=env, capture_output=True, text=True).stdout
    assert project.shown() == seeds * 2
    assert not (project.pytester.path / "made").exists()


def test_a_node_id_that_is_not_text_has_the_code_of_the_spec_and_still_equals_the_released_one():
    with pytest.raises(SeedingError) as caught:
        node_id_seed(7)
    for code in (caught.value.code, pickle.loads(pickle.dumps(caught.value)).code):
        assert (str(code), code == "invalid-task-id", code == "invalid-text") == ("invalid-task-id", True, False)
        assert (code == "invalid-options", code != "invalid-options", code in {"invalid-options"}) == (
            True,
            False,
            True,
        )
