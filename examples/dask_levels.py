"""Checks many generated levels on a Dask cluster: how many are solvable, and which is the hardest?

python examples/dask_levels.py --levels 100000 --workers 2
python examples/dask_levels.py --levels 100000 --scheduler tcp://scheduler:8786
"""

import argparse

import numpy as np
from dask.distributed import Client, LocalCluster

import tickpath

SIDE = 24
# A level takes microseconds and a task a millisecond, so each task makes and checks many.
LEVELS_IN_A_TASK = 1000


def generate(seed: int) -> tickpath.Level:
    """A board of random walls, for a 2x1 robot that turns."""
    walls = np.random.default_rng(seed).random((SIDE, SIDE)) < 0.2
    walls[0, :2] = walls[-1, -1] = False
    return tickpath.Level(walls, start=(0, 0), goal=(SIDE - 1, SIDE - 1), body="2x1", turn=1)


def check(seeds: range) -> list[tuple[int, int]]:
    """The ticks and the seed of each solvable level. Dask supplies the parallelism, so each search gets one thread."""
    answers = ((generate(seed).ticks(threads=1), seed) for seed in seeds)
    return [(ticks, seed) for ticks, seed in answers if ticks is not None]


def main() -> None:
    """Spreads the seeds over a cluster, and sums up what comes back."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--levels", type=int, default=100_000)
    parser.add_argument("--workers", type=int, default=2, help="processes of a local cluster")
    parser.add_argument("--scheduler", help="the address of a running cluster, in place of a local one")
    args = parser.parse_args()

    cluster = args.scheduler or LocalCluster(  # type: ignore[no-untyped-call]
        n_workers=args.workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    seeds = range(args.levels)
    with Client(cluster) as client:  # type: ignore[no-untyped-call]
        tasks = client.map(check, [seeds[i : i + LEVELS_IN_A_TASK] for i in seeds[::LEVELS_IN_A_TASK]])
        solvable = [answer for answers in client.gather(tasks) for answer in answers]
    print(f"{len(solvable)} of {args.levels} levels are solvable")
    if solvable:
        ticks, seed = max(solvable)
        print(f"the hardest takes {ticks} ticks: seed {seed}")


if __name__ == "__main__":
    main()
