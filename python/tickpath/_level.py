"""Levels, and the calls that solve and verify them."""

import json
import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from numpy.typing import ArrayLike

from . import _convert, _costs, _native, _queries
from ._convert import Cell, Source
from ._design import Analysis, Check, bypasses
from ._game import Game
from ._maps import Origin
from ._native import InputError
from ._queries import Spots
from ._record import Record
from ._result import Result, _Route

_PlanSource = _Route | Record | Mapping[str, Any] | str | os.PathLike[str]


class LevelWarning(UserWarning):
    """Something in a level is legal, but may not be what its author meant."""


@dataclass(frozen=True)
class Verdict:
    """Whether a plan is legal, which is also its truth value. ``step`` counts from 1; ``cell`` is the one to blame.

    For a fleet, ``agents`` names the one whose step is illegal, or the two that collide at ``tick``.
    """

    legal: bool
    step: int | None = None
    cell: tuple[int, int] | None = None
    message: str = "legal"
    agents: tuple[str, ...] = field(default=(), repr=False)
    tick: int | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return self.legal


class Level:
    """A map, a clock, and a body with its task or several agents with theirs. It is checked when it is first used.

    Cells are ``(x, y)``: the column, then the row. The cell ``(x, y)`` is ``board[y, x]`` in numpy.

    Args:
        source: The path of a level or map file, a dict shaped like a level file, a drawing, a list of rows, a 2-D
            array in which anything but 0 is wall, a Pillow image, or another level. With ``costs`` it may be left out.
            In a dict, a DataFrame under any ``file`` is read as a CSV file is.
        costs: An array with the cost of each floor cell, a whole number from 1 to 1,000,000. With no other map, its
            inf, NaN, 0 and negatives are the walls.
        scale: Multiplies each of ``costs``, which is then rounded to the nearest whole number.
        origin: For an array with ``cell``: ``"top"`` if its row 0 is the top, as in a picture. ``"bottom"`` if it is
            the bottom, as in a ROS ``OccupancyGrid``, or the ``(x, y)`` in metres of that row's corner. The array is
            then turned over, since cells count from the top.
        start: The body's top-left cell. A string is read as the command line reads it: ``"1.5m,-2m"``, or a name.
        goal: The cell that the body must cover, or a string as for ``start``. With a list of those, the plan ends at
            whichever is reached first.
        cover: How much of the body must end on the goal. By default "center" for a point in metres, else "any".
        facing: The facing at the start.
        tick: The clock at the start, in ticks or as a time such as ``"5s"``.
        body: The body's shape, such as ``"3x2"`` or ``"1.2m x 0.8m"``.
        margin: Cells, or a length such as ``"10cm"``, to add on every side of the body.
        step, forward, backward, sideways: Ticks for a step, a speed such as ``"1m/s"``, or False for none.
        stride: The most cells that one step may go.
        accel: How hard the body speeds up and brakes, such as ``"0.5m/s2"``.
        ramp: Or the ticks, or the time, that it loses each time that it starts, and again as it stops.
        turn: Ticks for a quarter turn, or a rate such as ``"45deg/s"``.
        cell, tick_length: The real size of a cell and of a tick, such as ``"5cm"`` and ``"10ms"``.
        keepout, speed_mask: Nav2's filter masks, for a ROS map. The second may be a dict, as in a level.
        diagonal: Ticks or a speed for a diagonal step; True for the same as a step, or False for none.
        negate: Swaps wall and floor, in an array, an image or a ROS map.
        unknown: What the unknown cells of a ROS map or an image are, or an array's -1, NaN and masked cells.
        free_thresh, occupied_thresh, keepout_from, rotate, wall_layers, wall_tiles, floor_tiles, cost_property: How to
            read a map file.
    """

    _scale: float | None = None
    _is_costs_alone = False

    def __init__(
        self,
        source: "Source | Level | None" = None,
        *,
        costs: ArrayLike | None = None,
        scale: float | None = None,
        origin: Origin | None = None,
        start: Cell | str | None = None,
        goal: Spots | None = None,
        cover: Literal["any", "all", "center"] | None = None,
        facing: str | None = None,
        tick: int | str | None = None,
        body: str | None = None,
        margin: int | str | None = None,
        step: int | str | None = None,
        forward: int | str | None = None,
        backward: int | str | None = None,
        sideways: int | str | None = None,
        stride: int | None = None,
        accel: str | None = None,
        ramp: int | str | None = None,
        turn: int | str | None = None,
        diagonal: int | bool | str | None = None,
        cell: str | None = None,
        tick_length: str | None = None,
        negate: bool | None = None,
        unknown: Literal["wall", "floor"] | None = None,
        free_thresh: float | None = None,
        occupied_thresh: float | None = None,
        keepout: str | os.PathLike[str] | None = None,
        keepout_from: int | None = None,
        rotate: bool | None = None,
        speed_mask: str | os.PathLike[str] | Mapping[str, Any] | None = None,
        wall_layers: Sequence[str] | None = None,
        wall_tiles: Sequence[int] | None = None,
        floor_tiles: Sequence[int] | None = None,
        cost_property: str | None = None,
    ) -> None:
        if isinstance(source, Level) and costs is not None:
            raise InputError("costs= goes with an array, not with a level")
        if scale is not None and costs is None:
            raise InputError("scale= goes with costs=")
        self._scale = source._scale if isinstance(source, Level) else _costs.checked_scale(scale)
        self._is_costs_alone = source._is_costs_alone if isinstance(source, Level) else _has_no_map(source)
        for name, text in (("facing", facing), ("body", body), ("cell", cell), ("tick_length", tick_length)):
            if text is not None and not isinstance(text, str):
                raise InputError(f'{name} must be a string, such as facing="east" or body="3x2", not {text!r}')
        speeds = {
            "margin": margin,
            "step": step,
            "forward": forward,
            "backward": backward,
            "sideways": sideways,
            "stride": stride,
            "accel": accel,
            "ramp": ramp,
            "turn": turn,
            "diagonal": diagonal,
        }
        units = {"cell": cell, "tick": tick_length}
        options = {
            "negate": negate,
            "unknown": unknown,
            "free_thresh": free_thresh,
            "occupied_thresh": occupied_thresh,
            "keepout": _convert.mask(keepout),
            "keepout_from": keepout_from,
            "rotate": rotate,
            "speed": _convert.mask(speed_mask),
            "wall_layers": wall_layers,
            "wall_tiles": wall_tiles,
            "floor_tiles": floor_tiles,
            "cost_property": cost_property,
        }
        given = {name: value for name, value in options.items() if value is not None}
        if not isinstance(source, Level):
            level = _convert.level(source, costs, self._scale, origin, given)
        elif origin is None:
            level = source._level
        else:
            raise InputError("origin= goes with an array, not with a level")
        self._level: _native.Level = level.overridden(
            None if start is None else _queries.spot(start, "start"),
            [] if goal is None else _queries.goals(goal),
            _queries.time(tick, "tick"),
            (facing, body),
            (
                {name: _convert.amount(value, name) for name, value in speeds.items() if value is not None},
                None if cell is None and tick_length is None else units,
                _convert.plain(given, "a map option") if given else given,
                None if cover is None else str(cover),
            ),
        )

    def _warn(self, stacklevel: int) -> None:
        for warning in self._level.warnings():
            warnings.warn(warning, LevelWarning, stacklevel=stacklevel + 1)

    def _prepare(self, limits: _convert.Limits) -> None:
        """Builds the level and gives its warnings. A limit raises ``Stopped``."""
        self._level.prepare(limits)
        self._warn(stacklevel=3)

    def solve(
        self,
        *,
        time_limit: float | None = None,
        memory_limit: int | None = None,
        threads: int | None = None,
        within: str | None = None,
        any: bool = False,
        nearest: bool = False,
        moves: str | Sequence[str] | None = None,
        after: _PlanSource | None = None,
        until: int | None = None,
    ) -> Result:
        """Finds a fastest plan, or proves that there is none. The keywords are those of ``tickpath.solve``."""
        limits = _convert.limits(time_limit, memory_limit, threads, within, any)
        return self._search(limits, nearest, moves, after, until)

    def _search(
        self,
        limits: _convert.Limits,
        nearest: bool,
        moves: str | Sequence[str] | None,
        after: _PlanSource | None,
        until: int | None,
    ) -> Result:
        if bool(nearest) + (moves is not None) + (after is not None) > 1:
            raise InputError("give only one of nearest=, moves= and after=")
        if until is not None and after is None:
            raise InputError("until= goes with after=")
        outcome = self._level.solve(bool(nearest), _played(after, moves, until), limits)
        self._warn(stacklevel=3)
        return Result(outcome, lambda: self._level, limits)

    @property
    def par(self) -> int | Literal["unreachable"] | None:
        """The answer that the level says it has, if it says."""
        ticks, is_stated = self._level.par()
        return "unreachable" if is_stated and ticks is None else ticks

    @property
    def meta(self) -> dict[str, Any]:
        """The level's ``[meta]`` table."""
        return dict(json.loads(self._level.meta() or "{}"))

    def check(
        self, *, time_limit: float | None = None, memory_limit: int | None = None, threads: int | None = None
    ) -> Check:
        """Solves the level and holds it to its ``par`` and its ``must_use``, as ``tickpath check`` does."""
        self._level.check_par()
        limits = _convert.limits(time_limit, memory_limit, threads)
        self._prepare(limits)
        outcome = self._level.solve(False, None, limits)
        passed, message, found = self._level.verdict(outcome, limits)
        result = Result(outcome, lambda: self._level, limits)
        return Check(passed, self.par, result, bypasses(found, self._level), message)

    def analyze(
        self, *, time_limit: float | None = None, memory_limit: int | None = None, threads: int | None = None
    ) -> Analysis:
        """Counts the fastest plans, solutions and states, and finds the needless parts, bypasses and a dead end."""
        limits = _convert.limits(time_limit, memory_limit, threads)
        self._prepare(limits)
        return Analysis(self._level.analyze(limits), self._level, limits)

    def ticks(
        self, *, time_limit: float | None = None, memory_limit: int | None = None, threads: int | None = None
    ) -> int | None:
        """The answer alone, or None if there is no plan. It is quicker than ``solve``. A limit raises ``Stopped``."""
        limits = _convert.limits(time_limit, memory_limit, threads)
        self._prepare(limits)
        return self._level.ticks(limits)

    def verify(self, plan: _PlanSource | None = None, *, moves: str | Sequence[str] | None = None) -> Verdict:
        """Replays a result, a plan, orders or a shift's record, also as a dict, JSON text or a file; or ``moves``."""
        played = _played(plan, moves) if (plan is None) != (moves is None) else None
        if played is None:
            raise InputError("give either a plan or moves=")
        if self._level.is_shift() and isinstance(played, tuple):
            violation = self._level.shift(None, _convert.limits()).verify(played[0])
        else:
            self._prepare(_convert.limits())
            violation = self._level.verify(played)
        if violation is None:
            return Verdict(True)
        step, cell, message, agents, tick = violation
        return Verdict(False, step, cell, message, tuple(agents), tick)

    def play(
        self, *, time_limit: float | None = None, memory_limit: int | None = None, threads: int | None = None
    ) -> Game:
        """A game of this level, to be played a move at a time. Each of its searches has the whole of the limits."""
        limits = _convert.limits(time_limit, memory_limit, threads)
        self._prepare(limits)
        return Game(self._level, limits)

    def info(self) -> str:
        """What was read, as ``tickpath info`` prints it."""
        return self._level.info()

    def __getstate__(self) -> tuple[bytes, float | None, bool]:
        return self._level.to_bytes(), self._scale, self._is_costs_alone

    def __setstate__(self, state: tuple[bytes, float | None, bool]) -> None:
        data, self._scale, self._is_costs_alone = state
        self._level = _native.Level.from_bytes(data)


def _has_no_map(source: object) -> bool:
    return source is None or (isinstance(source, Mapping) and source.get("map") is None)


def _played(
    plan: _PlanSource | None, moves: str | Sequence[str] | None, until: int | None = None
) -> str | tuple[str, int | None] | None:
    """A list of moves; or a plan's text, and the last tick of it to play."""
    if plan is None:
        return None if moves is None else _convert.moves(moves)
    return _plan_text(plan), None if until is None else _convert.whole(until, "until")


def _plan_text(plan: _PlanSource) -> str:
    if isinstance(plan, _Route | Record):
        return plan.to_json()
    if isinstance(plan, Mapping):
        return _convert.to_json(plan)
    return plan if isinstance(plan, str) and plan.lstrip().startswith("{") else _native.read_text(plan)


def _read(path: str | os.PathLike[str]) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as cause:
        raise InputError(f"cannot read {path}: {cause.strerror}") from cause


def solve(
    source: Source | Level | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    within: str | None = None,
    any: bool = False,
    nearest: bool = False,
    moves: str | Sequence[str] | None = None,
    after: _PlanSource | None = None,
    until: int | None = None,
    **options: Any,
) -> Result:
    """Finds a fastest plan, or proves that there is none and says why. The level may have one body, or agents.

    A proof for a large fleet is out of reach, so give it ``time_limit``, ``within`` or ``any``.

    Cells are ``(x, y)``: the column, then the row. The cell ``(x, y)`` is ``board[y, x]`` in numpy.

    Args:
        source: A path, a dict shaped like a level file, a drawing, a list of rows, a 2-D array where 0 is floor, or a
            Pillow image. With ``costs`` it may be left out.
        time_limit: Seconds after which the result is "stopped".
        memory_limit: Bytes beyond which the result is "stopped". By default, half of what the process may use.
        threads: How many to use. By default, all cores.
        within: A percentage such as ``"5%"``. The search ends once a plan is proved at most that much above the
            fastest; the result is then "stopped", with the limit "within" and that plan.
        any: Ends the search at its first plan. Unless that is also proved fastest, the result is as for ``within``.
        nearest: Gives an unreachable result the plan that gets closest to the goal, as ``result.nearest``.
        moves: Moves to make first, such as ``"west west east"`` or LURD letters. The result is the whole plan.
        after: A plan to play first, as ``verify`` takes it.
        until: Plays only those steps of ``after`` that are over by this tick.
        **options: ``start``, ``goal``, ``body``, ``turn``, ``costs`` and the other keywords of ``Level``.

    Raises:
        InputError: The level is wrong. Unreachable and stopped are results, not errors.
    """
    level = Level(source, **options)
    limits = _convert.limits(time_limit, memory_limit, threads, within, any)
    return level._search(limits, nearest, moves, after, until)


def verify(
    source: Source | Level | None,
    plan: _PlanSource | None = None,
    *,
    moves: str | Sequence[str] | None = None,
    **options: Any,
) -> Verdict:
    """Replays a plan under a level's rules, and names the first illegal step or collision.

    The keywords are those of ``Level``.
    """
    return Level(source, **options).verify(plan, moves=moves)


def read_judge(problem: Literal["robot", "maze", "sokoban"], source: str | bytes | os.PathLike[str]) -> list[Level]:
    """The levels in a judge's input, which is given as its text or as a file."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and os.path.isfile(source)):
        source = _read(source)
    levels = []
    for native in _native.Level.from_judge(problem, source.encode() if isinstance(source, str) else source):
        levels.append(Level.__new__(Level))
        levels[-1]._level = native
    return levels


def judge(problem: Literal["robot", "maze", "sokoban"], source: str | bytes | os.PathLike[str]) -> list[int]:
    """The answer to each case of a judge's input, or -1 where there is no route."""
    answers = (level.ticks() for level in read_judge(problem, source))
    return [-1 if ticks is None else ticks for ticks in answers]
