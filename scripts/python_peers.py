"""Prints the table of Python planners in docs/performance.md.

It needs tickpath, tcod, pyastar2d, dijkstra3d and networkx. Every call starts from a numpy array of walls, so
converting it counts, and ends with the path. No board has a way planted in it.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial

import dijkstra3d
import networkx
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray

import tickpath

Walls = NDArray[np.bool_]
Costs = NDArray[np.int32] | None
Planner = Callable[[Walls, Costs], NDArray[np.int64]]

# On a larger map, networkx takes over ten seconds to build its graph.
MOST_SIDE_FOR_NETWORKX = 100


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


def by_dijkstra3d(walls: Walls, costs: Costs, **mode: bool) -> NDArray[np.int64]:
    """The same, with dijkstra3d. Its arrays are in Fortran's order, so it is given the map transposed, with no copy."""
    weights = np.where(walls, np.float32(np.inf), np.float32(1) if costs is None else costs.astype(np.float32))
    return np.asarray(dijkstra3d.dijkstra(weights.T, (0, 0), (len(walls) - 1,) * 2, connectivity=4, **mode))[:, ::-1]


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


def maps() -> Iterator[tuple[str, Walls, Costs]]:
    """Each row's name, walls and floor costs."""
    for side in (100, 1000):
        yield "2% walls", board(side, 0.02), None
        yield "25% walls", board(side, 0.25), None
        yield "costs 1-9", board(side, 0.1), np.random.default_rng(0).integers(1, 10, (side, side), dtype=np.int32)
    costs = np.ones((1000, 1000), dtype=np.int32)
    walls = board(len(costs), 0.1)
    # The slow cell lies halfway along a way that would be fastest without it.
    path = ours(walls, None)
    costs[tuple(path[len(path) // 2])] = 9
    yield "one slow cell", walls, costs


def ticks(path: NDArray[np.int64], walls: Walls, costs: Costs) -> int:
    """The time that a path takes. It must keep off the walls."""
    entered = tuple(path[1:].T)
    assert not walls[entered].any(), "a path crosses a wall"
    return len(path) - 1 if costs is None else int(costs[entered].sum())


# A rival with several searches is timed with each, and its fastest counts.
RIVALS: dict[str, list[Planner]] = {
    "tcod": [by_tcod],
    "pyastar2d": [by_pyastar2d],
    "dijkstra3d": [by_dijkstra3d, partial(by_dijkstra3d, compass=True), partial(by_dijkstra3d, bidirectional=True)],
    "networkx": [by_networkx],
}


def row(walls: Walls, costs: Costs) -> list[str]:
    """The cells of one map: tickpath's time, each rival's, and the lead over the strongest."""
    own, own_path = best_time(partial(ours, walls, costs))
    answer = ticks(own_path, walls, costs)
    times: dict[str, float] = {}
    for rival, searches in RIVALS.items():
        if rival == "networkx" and len(walls) > MOST_SIDE_FOR_NETWORKX:
            continue
        results = [best_time(partial(search, walls, costs)) for search in searches]
        answers = [ticks(path, walls, costs) for _, path in results]
        assert min(answers) == answer, f"{rival} takes {answers} ticks, and tickpath {answer}"
        times[rival] = min(taken for (taken, _), found in zip(results, answers, strict=True) if found == answer)
    strongest = min(times, key=times.__getitem__)
    cells = [f"{times[rival]:,.{2 if times[rival] < 100 else 0}f}" if rival in times else "" for rival in RIVALS]
    return [f"{own:.3g}", *cells, f"{times[strongest] / own:.1f}x `{strongest}`"]


def main() -> None:
    """Checks that the paths are equally fast, and prints a row for each map."""
    print(f"| work | tickpath, ms | {' | '.join(f'`{rival}`' for rival in RIVALS)} | lead over the strongest |")
    print("|---|" + "--:|" * (len(RIVALS) + 2))
    for name, walls, costs in maps():
        print(f"| {len(walls)}x{len(walls)}, {name} | {' | '.join(row(walls, costs))} |", flush=True)


if __name__ == "__main__":
    main()
