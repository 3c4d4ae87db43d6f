"""Plays CartPole episodes with random actions on Dask, and prints one JSON line for each.

An episode's seeds depend only on its name and index. So the output is the same on any number of workers, and when Dask
plays an episode again because its worker died.

    pip install "./packages/ports/python[rl]" "dask[distributed]"
    python examples/dask/rollouts.py --workers 2
    python examples/dask/rollouts.py --scheduler tcp://HOST:8786    # its workers need the same packages
"""

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager

import gymnasium
from distributed import Client, LocalCluster
from seedpath import DefaultSeedGenerator, SeedGenerator, SeedingError, parse_seed
from seedpath.rl import GymEnvironment


def play(episode: int, seeds: SeedGenerator) -> dict[str, object]:
    with GymEnvironment(gymnasium.make("CartPole-v1"), seeds=seeds, name="train") as env:
        observation, info = env.reset(options={"episode": episode})
        steps, done = 0, False
        while not done:
            observation, _, terminated, truncated, _ = env.step(env.action_space.sample())
            steps, done = steps + 1, terminated or truncated
    return {**info, "steps": steps, "last_observation": observation.tolist()}


def local_cluster(workers: int) -> LocalCluster:
    # Even without a dashboard, the scheduler serves its health over HTTP.
    http = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(host="127.0.0.1", n_workers=workers, threads_per_worker=1, scheduler_kwargs=http)


@contextmanager
def connect(scheduler: str | None, workers: int) -> Iterator[Client]:
    if scheduler:
        with Client(scheduler) as client:
            yield client
    else:
        with local_cluster(workers) as cluster, Client(cluster) as client:
            yield client


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", default="42", help="the global seed (default: 42)")
    parser.add_argument("--episodes", type=int, default=100, help="how many to play (default: 100)")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--workers", type=int, default=2, help="the size of the local cluster (default: 2)")
    where.add_argument("--scheduler", help="the address of a running scheduler, in place of a local cluster")
    options = parser.parse_args()
    if min(options.episodes, options.workers) < 1:
        parser.error("--episodes and --workers must be at least 1")
    try:
        seeds = DefaultSeedGenerator(parse_seed(options.seed)).for_task("cartpole").for_repetition(0)
    except SeedingError as error:
        parser.error(str(error))
    with connect(options.scheduler, options.workers) as client:
        for result in client.gather(client.map(play, range(options.episodes), seeds=seeds)):
            print(json.dumps(result))


if __name__ == "__main__":
    main()
