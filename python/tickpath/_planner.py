"""One map, many queries."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _queries
from ._convert import Cell, Source
from ._level import Level, LevelWarning, Verdict
from ._native import InputError
from ._queries import Facings, Spots
from ._result import Result
from ._tables import Table


class Planner:
    """A level that is prepared once and then answers many queries, from any number of threads.

    It takes what ``Level`` takes, but needs no start and no goal. Cells are ``(x, y)``, and a start is the body's
    top-left cell. A query's ``facing`` and ``tick`` are those at its start; by default, the level's. With real
    units, a place may be ``"2m,2m"``, a facing ``"90deg"`` and a tick ``"5s"``. The limits are as
    for ``solve``, and hold for each call; ``ticks``, ``field`` and ``matrix`` ignore ``within`` and ``any``.
    """

    def __init__(
        self,
        source: Source | Level | None = None,
        *,
        time_limit: float | None = None,
        memory_limit: int | None = None,
        threads: int | None = None,
        within: str | None = None,
        any: bool = False,
        **options: Any,
    ) -> None:
        level = Level(source, **options)
        self.__setstate__((level, _convert.limits(time_limit, memory_limit, threads, within, any)))
        for warning in self._planner.warnings():
            warnings.warn(warning, LevelWarning, stacklevel=2)

    def update(self, cells: ArrayLike | Table, *, wall: ArrayLike | None = None, cost: ArrayLike | None = None) -> None:
        """Changes the map, in time that follows the change. After an error, nothing has changed.

        Args:
            cells: One ``(x, y)`` cell, or many.
            wall: Whether they are now walls: one value, or one for each. Floor comes back with the cost that it had.
            cost: What their floor now costs, likewise, times the level's ``scale``. A wall stays a wall, unless the map
                was ``costs`` alone: then the cost says what is wall, as it did there.
        """
        level = self._source
        self._planner.update(_queries.changes(cells, wall, cost, level._scale, level._is_costs_alone))

    def is_wall(self, cell: Cell) -> bool:
        """Whether a cell is now a wall, or off the map."""
        return self._planner.is_wall(_convert.cell(cell, "cell"))

    @property
    def level(self) -> Level:
        """The level with the map as it is now."""
        level = Level(self._source)
        level._level = level._level.updated(self._planner.updates())
        return level

    def solve(
        self,
        start: Cell | str,
        goal: Spots,
        *,
        facing: str | None = None,
        tick: int | str | None = None,
        nearest: bool = False,
    ) -> Result:
        """A fastest plan to a goal cell, or to the first that can be reached of several.

        With ``nearest``, an unreachable result has the plan that gets closest, as ``result.nearest``. A result always
        describes the map as it was at the call.
        """
        trip = _queries.trip(_queries.spot(start, "start"), _queries.goals(goal), facing, tick)
        outcome, updates = self._planner.solve(trip, bool(nearest), self._limits)
        level = self._source._level
        return Result(outcome, lambda: level.updated(updates), self._limits, trip)

    def verify(self, result: Result) -> Verdict:
        """Replays one of this planner's results on the map as it is now: whether its plan is still good."""
        if result._trip is None:
            raise InputError("this result is not from a planner; verify it with its level")
        level = self.level
        level._level = level._level.making(result._trip)
        return level.verify(result)

    def ticks(
        self,
        starts: ArrayLike | Table,
        goals: ArrayLike | Table,
        *,
        facing: Facings = None,
        tick: ArrayLike | None = None,
        invalid: int | None = None,
    ) -> NDArray[np.int64]:
        """The answer for each pair of a start and a goal, or -1 where there is no plan.

        Each is an array of ``(x, y)`` rows. They broadcast, with the facings and ticks too, so one start can go with
        many goals. A bad query, such as one that starts in a wall, raises ``InputError``; or with ``invalid``, such as
        -2, it gets that number.
        """
        if not isinstance(invalid, int | np.integer | None):
            raise InputError(f"invalid must be a whole number, such as -2, not {invalid!r}")
        if _queries.has_text(starts, goals, tick) or _queries.has_table(starts, goals):
            trips = _queries.listed_pairs(starts, goals, facing, tick)
            return self._planner.ticks(trips, invalid, self._limits)
        queries, facings = _queries.pairs(starts, goals, facing, tick)
        answers = self._planner.ticks((queries.reshape(-1, queries.shape[-1]), facings), invalid, self._limits)
        return answers.reshape(queries.shape[:-1])

    def field(self, start: Spots, *, facing: Facings = None, tick: ArrayLike | None = None) -> NDArray[np.int64]:
        """The ticks until the body covers each cell, or -1. It is indexed like the board: ``field[y, x]``.

        With several starts, each cell has its time from the quickest.
        """
        width, height = self._planner.size()
        ticks = self._planner.field(_queries.starts(start, "start", facing, tick), self._limits)
        return ticks.reshape(height, width)

    def matrix(self, points: Spots, *, facing: Facings = None, tick: ArrayLike | None = None) -> NDArray[np.int64]:
        """The ticks from each point to each other, or -1: ``matrix[from, to]``.

        A point is the same pose as a goal as it is as a start: the body's top-left cell, in the same facing. The
        points may be a DataFrame or a mapping of columns, which is read as ``tickpath matrix`` reads its file.
        """
        trips = _queries.starts(points, "point", facing, tick)
        return self._planner.matrix(trips, self._limits).reshape(len(trips), len(trips))

    def __repr__(self) -> str:
        return "<Planner: {}x{}>".format(*self._planner.size())

    def __getstate__(self) -> tuple[Level, _convert.Limits]:
        return self.level, self._limits

    def __setstate__(self, state: tuple[Level, _convert.Limits]) -> None:
        self._source, self._limits = state
        self._planner = self._source._level.planner(self._limits)
