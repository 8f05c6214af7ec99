"""Calls a submitted `solution(board)` on each board."""

import runpy
import sys


def main() -> None:
    """Writes each answer at once, so that a crash shows which board it was on."""
    solution = runpy.run_path("solution.py", run_name="solution").get("solution")
    if solution is None:
        sys.exit(97)
    with open("boards.txt") as boards, open("answers.txt", "w", encoding="utf-8") as answers:
        for line in boards:
            side, *cells = map(int, line.split())
            board = [cells[row * side : (row + 1) * side] for row in range(side)]
            print(repr(solution(board)).replace("\n", " "), file=answers, flush=True)


main()
