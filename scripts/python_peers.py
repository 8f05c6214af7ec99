"""Prints the table of Python planners in docs/performance.md. It needs tickpath, tcod, pyastar2d and networkx.

Every call starts from a numpy array of walls, so converting it counts, and ends with the path.
"""

import time
from collections.abc import Callable
from functools import partial

import networkx
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray

import tickpath

Walls = NDArray[np.bool_]
Costs = NDArray[np.int32] | None


def ours(walls: Walls, costs: Costs) -> NDArray[np.int64]:
    """The path from corner to corner in four directions, as rows of (y, x)."""
    last = len(walls) - 1
    return tickpath.solve(walls, costs=costs, start=(0, 0), goal=(last, last), threads=1).poses[:, ::-1]


def by_tcod(walls: Walls, costs: Costs) -> NDArray[np.int64]:
    """The same, with tcod's A*."""
    cost = (~walls).view(np.int8) if costs is None else costs * ~walls
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=cost, cardinal=1, diagonal=0))
    finder.add_root((0, 0))
    return np.asarray(finder.path_to((len(walls) - 1,) * 2))


def by_pyastar2d(walls: Walls, costs: Costs) -> NDArray[np.int64]:
    """The same, with pyastar2d."""
    weights = np.where(walls, np.float32(np.inf), np.float32(1) if costs is None else costs.astype(np.float32))
    return np.asarray(pyastar2d.astar_path(weights, (0, 0), (len(walls) - 1,) * 2, allow_diagonal=False))


def by_networkx(walls: Walls, costs: Costs) -> NDArray[np.int64]:
    """The same, with networkx's bidirectional search."""
    graph = networkx.grid_2d_graph(*walls.shape)
    graph.remove_nodes_from(map(tuple, np.argwhere(walls).tolist()))
    end = (len(walls) - 1,) * 2
    if costs is None:
        return np.array(networkx.shortest_path(graph, (0, 0), end))
    return np.array(networkx.dijkstra_path(graph, (0, 0), end, weight=lambda _, to, __: costs[to]))


def board(side: int, share: float) -> Walls:
    """Random walls, on the first seed that leaves a way."""
    boards = (np.random.default_rng(seed).random((side, side)) < share for seed in range(100))
    return next(walls for walls in boards if not walls[0, 0] and len(ours(walls, None)))


def best_time(call: Callable[[], NDArray[np.int64]]) -> tuple[float, NDArray[np.int64]]:
    """The best of as many runs as fit in half a second, in milliseconds, and the path."""
    times: list[float] = []
    while sum(times) < 0.5:
        began = time.perf_counter()
        path = call()
        times.append(time.perf_counter() - began)
    return 1e3 * min(times), path


def main() -> None:
    """Checks that the paths are equally fast, and prints a row for each map."""
    print("| work | tickpath, ms | `tcod` | `pyastar2d` | `networkx` |\n|---|--:|--:|--:|--:|")
    for side in (100, 1000):
        weights = np.random.default_rng(0).integers(1, 10, (side, side), dtype=np.int32)
        for name, share, costs in (("2% walls", 0.02, None), ("25% walls", 0.25, None), ("costs 1-9", 0.1, weights)):
            walls = board(side, share)
            results = [best_time(partial(way, walls, costs)) for way in (ours, by_tcod, by_pyastar2d, by_networkx)]
            ticks = {len(path) if costs is None else int(costs[tuple(path[1:].T)].sum()) for _, path in results}
            assert len(ticks) == 1, f"the planners disagree: {ticks}"
            own = results[0][0]
            peers = " | ".join(f"{taken:,.{2 if taken < 100 else 0}f} ({taken / own:.1f}x)" for taken, _ in results[1:])
            print(f"| {side}x{side}, {name} | {own:.3g} | {peers} |", flush=True)


if __name__ == "__main__":
    main()
