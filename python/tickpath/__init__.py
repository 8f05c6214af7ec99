"""The provably fastest way across a grid, for a body that has a shape and turns, in a world that runs on a clock.

Cells are ``(x, y)``: the column, then the row. The cell ``(x, y)`` is ``board[y, x]`` in numpy.

>>> import tickpath
>>> board = [[0, 0, 0, 1, 1], [0, 0, 0, 1, 0], [0, 1, 0, 1, 1], [1, 1, 0, 0, 1], [0, 0, 0, 0, 0]]
>>> tickpath.solve(board, start=(0, 0), goal=(4, 4), body="2x1", turn=1)
<Result: solved in 7 ticks (7 steps)>
"""

from ._design import Analysis, Bypass, Check, DeadEnd, Solution
from ._fleet import Fleet
from ._game import Game
from ._level import Level, LevelWarning, Verdict, judge, read_judge, solve, verify
from ._native import VERSION as __version__
from ._native import InputError, Stopped
from ._planner import Planner
from ._record import Record
from ._result import AgentPlan, Nearest, Reason, Result, Step
from ._shift import Dispatcher, simulate

__all__ = [
    "AgentPlan",
    "Analysis",
    "Bypass",
    "Check",
    "DeadEnd",
    "Dispatcher",
    "Fleet",
    "Game",
    "InputError",
    "Level",
    "LevelWarning",
    "Nearest",
    "Planner",
    "Reason",
    "Record",
    "Result",
    "Solution",
    "Step",
    "Stopped",
    "Verdict",
    "__version__",
    "judge",
    "read_judge",
    "simulate",
    "solve",
    "verify",
]
