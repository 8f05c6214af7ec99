"""Runs a shift for each layout, size of fleet and seed on a Dask cluster, and prints the mean over the seeds.

python examples/shift/sweep.py examples/shift/site.toml examples/shift/one-way.toml --robots 8 10 12 --seeds 5
"""

import argparse
import itertools
from typing import Any

import pandas as pd
from dask.distributed import Client, LocalCluster

import tickpath


def run(layout: str, robots: int, seed: int, late: str, time: str | None) -> dict[str, Any]:
    """Only the figures go back, since a record has every step. Each worker must be able to read the layout's files."""
    return {"layout": layout, **tickpath.simulate(layout, time, robots=robots, seed=seed, late=late).row()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("layouts", nargs="+", help="levels with a fleet and jobs")
    parser.add_argument("--robots", type=int, nargs="+", required=True)
    parser.add_argument("--seeds", type=int, default=5, help="runs of each layout and size")
    parser.add_argument("--late", default="5%:2s")
    parser.add_argument("--for", dest="time", help="how long a shift is, such as 1h")
    parser.add_argument("--workers", type=int, default=2, help="processes of a local cluster")
    parser.add_argument("--scheduler", help="the address of a running cluster, in place of a local one")
    args = parser.parse_args()

    cluster = args.scheduler or LocalCluster(  # type: ignore[no-untyped-call]
        n_workers=args.workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    cases = itertools.product(args.layouts, args.robots, range(args.seeds))
    with Client(cluster) as client:  # type: ignore[no-untyped-call]
        tasks = [client.submit(run, *case, args.late, args.time) for case in cases]
        runs = pd.DataFrame(client.gather(tasks))
    means = runs.groupby(["layout", "robots", "status"])[["rate", "mean", "p95", "backlog"]].mean()
    print(means.round().to_string())


if __name__ == "__main__":
    main()
