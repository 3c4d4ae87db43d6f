"""The settings that seed or forbid global generators, and that seed Hypothesis and Faker, in the real pytest."""

import random
import re
import subprocess

import numpy as np
from faker import Faker
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from pytest_project import seeds_of


def seed_of(title, path, **options):
    return seeds_of("test_a.py", title, **options).derive_seed(path)


def replay_commands(result):
    return re.findall(r"^Replay: (.*)$", result.stdout.str(), re.MULTILINE)


def test_seeds_the_global_generators_for_each_test_and_gives_them_back(project):
    project.write("""
import random
from concurrent.futures import ThreadPoolExecutor
from random import random as by_name

import numpy as np
from seedpath import DefaultSeedGenerator

random.seed(1)
np.random.seed(1)

@pytest.fixture(scope="module")
def shared():
    show("shared", random.random())
    yield
    show("after", random.random(), np.random.rand())

@pytest.fixture
def own():
    return random.random()

def test_draws(request, own):
    request.getfixturevalue("shared")
    with ThreadPoolExecutor() as pool:
        show(own, by_name(), pool.submit(random.random).result(), np.random.rand())

class TestWide:
    @pytest.fixture
    def seedpath_generator(self):
        return lambda global_seed: DefaultSeedGenerator(global_seed, scheme="wide")

    def test_wide(self, seeds):
        high, low = divmod(seeds.derive_seed("numpy.random"), 2**32)
        assert np.random.rand() == np.random.RandomState([low, high]).rand()

def test_fails():
    show(random.random())
    assert False

def test_unseeded():
    assert False

pool = ThreadPoolExecutor(1)

def test_leaves_a_thread():
    pool.submit(int).result()

def test_beside_the_thread():
    for draw in (lambda: random.choice("ab"), lambda: np.random.rand()):
        assert "started before the running test" in str(pool.submit(draw).exception())
    show(random.random())
""")
    result = project.run("-o", "seedpath_global_random=seed")
    result.assert_outcomes(passed=4, failed=2)
    outside, draws = random.Random(1), random.Random(seed_of("test_draws", "random"))
    from_numpy = np.random.RandomState(seed_of("test_draws", "numpy.random")).rand()
    fails, beside = (
        str(random.Random(seed_of(t, "random")).random()) for t in ("test_fails", "test_beside_the_thread")
    )
    assert project.shown() == [
        f"shared {outside.random()}",
        f"{draws.random()} {draws.random()} {draws.random()} {from_numpy}",
        fails,
        beside,
        f"after {outside.random()} {np.random.RandomState(1).rand()}",
    ]
    listed = re.findall(r'^  (".*" = \d+|This test used none)', result.stdout.str(), re.MULTILINE)
    assert listed == [f'"random" = {seed_of("test_fails", "random")}', "This test used none"]
    assert subprocess.run(replay_commands(result)[0], shell=True, capture_output=True).returncode == 1
    assert project.shown() == [fails]


def test_forbids_the_global_generators_and_names_the_line(project):
    project.write("""
import random
from random import random as by_name, shuffle

import numpy as np

before = random.random, np.random.normal

@pytest.fixture(scope="module", autouse=True)
def shared():
    yield random.random()
    assert (random.random, np.random.normal) == before

def test_random():
    random.random()  # drawn here

def test_imported():
    shuffle([1, 2])  # drawn here

def test_numpy():
    np.random.normal()  # drawn here

def test_past_the_guard():
    by_name()

def test_own_generators(rng):
    rng.random(), random.Random(1).random(), np.random.default_rng(1).random()
""")
    result = project.run("-o", "seedpath_global_random=forbid")
    result.assert_outcomes(passed=2, failed=3, errors=1)
    source = (project.pytester.path / "test_a.py").read_text().splitlines()
    named = re.findall(r"^E .* was used at .*test_a.py:(\d+), and", result.stdout.str(), re.MULTILINE)
    assert named == [str(number) for number, line in enumerate(source, 1) if "drawn here" in line]
    result.stdout.fnmatch_lines(["*ERROR at teardown of test_past_the_guard*", "*imported by name*"])


def test_refuses_an_unknown_mode(project):
    project.run("-o", "seedpath_global_random=yes").stderr.fnmatch_lines(["*is 'yes'. Write seed or forbid*"])


LIBRARIES = """
from faker import Faker
from hypothesis import given, seed as fixed, settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

few = settings(max_examples=5, deadline=None)

@pytest.mark.parametrize("row", ["p", "q"])
@few
@given(n=st.integers(0, 7))
def test_rows(row, seed, n):
    show("rows", row, n)

@fixed(3)
@few
@given(n=st.integers(0, 7))
def test_fixed(n):
    show("fixed", n)

@given(n=st.integers())
def test_stream(rng, n): ...

@settings(max_examples=200, deadline=None)
@given(n=st.integers())
def test_many(n):
    show("many", n)

class Machine(RuleBasedStateMachine):
    @rule(n=st.integers())
    def step(self, n):
        show("machine", n)

TestMachine = Machine.TestCase
TestMachine.settings = settings(few, stateful_step_count=3)

def test_faker(faker):
    show("faker", faker.name(), Faker().name())

class TestOwnSeed:
    @pytest.fixture(autouse=True)
    def faker_seed(self):
        return 3

    def test_faker(self, faker):
        show("own", faker.name())
"""


def examples_for(value):
    examples = []

    @seed(value)
    @settings(max_examples=5, deadline=None)
    @given(n=st.integers(0, 7))
    def collect(n):
        examples.append(n)

    collect()
    return examples


def name_for(value):
    fake = Faker()
    fake.seed_instance(value)
    return fake.name()


def test_hypothesis_and_faker_follow_the_seed_alone_and_on_workers(project):
    project.pytester.makeini("[pytest]\nseedpath_libraries = true\nseedpath_global_random = forbid")
    project.write(LIBRARIES)
    # Only the whole suite imports this module, whose literals Hypothesis would otherwise draw.
    project.pytester.makepyfile(shop=f"PRICES = {list(range(7001, 7050))}", test_b="import shop")

    def run(*arguments, global_seed):
        result = project.run(*arguments, PYTEST_ADDOPTS="", SEEDPATH_SEED=str(global_seed))
        shown = project.shown()
        return result, lambda label: [line[len(label) + 1 :] for line in shown if line.startswith(f"{label} ")]

    result, in_suite = run("-n2", global_seed=42)
    result.assert_outcomes(passed=7, failed=1)
    result.stdout.fnmatch_lines(["*test_stream' uses a function-scoped fixture 'rng'*"])
    for row in "pq":
        expected = examples_for(seed_of(f"test_rows[{row}]", "hypothesis", global_seed=42))
        assert in_suite(f"rows {row}") == list(map(str, expected))
    assert in_suite("fixed") == list(map(str, examples_for(3)))
    names = (name_for(seed_of("test_faker", path, global_seed=42)) for path in ("faker", "faker.generator"))
    assert (in_suite("faker"), in_suite("own")) == ([" ".join(names)], [name_for(3)])

    selection = ["test_a.py::test_many", "test_a.py::TestMachine"]
    (_, alone), (_, other) = (run(*selection, global_seed=value) for value in (42, 43))
    for label in ("many", "machine"):
        assert alone(label) == in_suite(label) != other(label)
