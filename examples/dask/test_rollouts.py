import json
import os
import signal
import subprocess
import sys

import pytest
import rollouts
from distributed import Client, WorkerPlugin
from seedpath import DefaultSeedGenerator

EPISODES = 60

# Python loads this in every process that the example starts.
LOOPBACK_ONLY = """
import os, sys

def watch(event, arguments):
    address = arguments[1] if event in ("socket.bind", "socket.connect", "socket.sendto") else None
    if isinstance(address, tuple):
        with open(os.environ["HOSTS_FILE"], "a") as file:
            print(address[0], file=file)
        if address[0] != "127.0.0.1":
            raise RuntimeError(f"{event} to {address} is not on loopback")

sys.addaudithook(watch)
"""


@pytest.fixture(autouse=True)
def hosts(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(LOOPBACK_ONLY)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("HOSTS_FILE", str(tmp_path / "hosts"))
    yield
    assert set((tmp_path / "hosts").read_text().split()) == {"127.0.0.1"}


@pytest.fixture(scope="module")
def without_dask():
    seeds = DefaultSeedGenerator(42).for_task("cartpole").for_repetition(0)
    results = [rollouts.play(episode, seeds) for episode in range(EPISODES)]
    assert len({str(result["last_observation"]) for result in results}) == EPISODES
    return results


def run_example(*arguments):
    command = [sys.executable, rollouts.__file__, f"--episodes={EPISODES}", *arguments]
    return [json.loads(line) for line in subprocess.check_output(command, timeout=200).splitlines()]


@pytest.mark.parametrize("workers", [1, 3])
def test_any_number_of_workers_gives_the_same_results(workers, without_dask):
    assert run_example(f"--workers={workers}") == without_dask


class DiesMidway(WorkerPlugin):
    """The first worker to start a fifth episode is killed, and its four results are lost with it."""

    def __init__(self, marker):
        self.marker, self.started = marker, 0

    def transition(self, key, start, finish, **details):
        self.started += finish == "executing"
        if self.started == 5 and not self.marker.exists():
            self.marker.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)


def test_a_worker_killed_midway_changes_nothing(tmp_path, without_dask):
    marker = tmp_path / "killed"
    with rollouts.local_cluster(2) as cluster, Client(cluster) as client:
        workers = client.run(os.getpid).values()
        client.register_plugin(DiesMidway(marker))
        assert run_example(f"--scheduler={cluster.scheduler_address}") == without_dask
        assert int(marker.read_text()) in workers
