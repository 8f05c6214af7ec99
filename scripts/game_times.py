"""Times the game loop of docs/games.md, and a change of a large map beside a rebuild."""

import doctest
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import tickpath

PAGE = Path(__file__).parents[1] / "docs/games.md"
FRAMES = 1000
SIDE = 4000
WALL_SHARE = 0.04
EDITS = 200
REBUILDS = 9
GOALS = 500


def median_ms(work: Callable[[], object], runs: int) -> float:
    """The median time of a call, in milliseconds."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


def page_frame() -> Callable[[], object]:
    """The page's own `frame`, before it has been called."""
    names: dict[str, Any] = {}
    for example in doctest.DocTestParser().get_examples(PAGE.read_text().replace("```", "\n")):
        exec(example.source, names)
        if "frame" in names:
            break
    frame: Callable[[], object] = names["frame"]
    return frame


def main() -> None:
    """Prints the rows of the table."""
    random = np.random.default_rng(1)
    print("| work | ms |\n|---|--:|")
    print(f"| a frame of 50 enemies, 512x512 | {median_ms(page_frame(), FRAMES):.2f} |")

    board = random.random((SIDE, SIDE)) < WALL_SHARE
    middle = SIDE // 2
    start = (middle, middle)
    goal = (middle + 20, middle + 10)
    board[middle : middle + 3, middle : middle + 3] = False
    board[goal[1] - 2 : goal[1] + 3, goal[0] - 2 : goal[0] + 3] = False

    def rebuild() -> tickpath.Planner:
        planner = tickpath.Planner(board, body="3x2", turn=1, threads=1)
        planner.solve(start, goal)
        return planner

    def edit() -> None:
        cell = (middle + 10, middle + 5)
        planner.update(cell, wall=not planner.is_wall(cell))
        planner.solve(start, goal)

    planner = rebuild()
    print(f"| a rebuild and a short query, 3x2 body, {SIDE}x{SIDE} | {median_ms(rebuild, REBUILDS):.2f} |")
    print(f"| an edit and that query | {median_ms(edit, EDITS):.3f} |")

    small = board[:512, :512].copy()
    small[0, 0] = False
    walker = tickpath.Planner(small, threads=1)
    goals = random.integers(0, 512, (GOALS, 2))
    print(f"| one start and {GOALS} goals, 512x512 | {median_ms(lambda: walker.ticks((0, 0), goals), REBUILDS):.2f} |")
    print(f"| that start's field | {median_ms(lambda: walker.field((0, 0)), REBUILDS):.2f} |")


if __name__ == "__main__":
    main()
