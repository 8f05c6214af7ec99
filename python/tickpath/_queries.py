"""Turns a planner's queries and changes into what the native module takes."""

from collections.abc import Iterator, Sequence, Set
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _tables
from ._convert import Cell
from ._native import InputError

Spot: TypeAlias = tuple[int, int] | str
Spots: TypeAlias = Cell | str | Sequence[Cell | str] | NDArray[np.integer[Any]] | _tables.Table
Facings: TypeAlias = str | Sequence[str] | NDArray[np.str_] | None
# The start, the goals, the facing and the tick.
Trip: TypeAlias = tuple[Spot, list[Spot], str | None, int | str | None]

# In a packed row, this stands for a value that was not given.
_NONE = -1
_FARTHEST = 2**31 - 1


def spot(value: Cell | str, name: str) -> Spot:
    """One cell or place."""
    return value if isinstance(value, str) else _convert.cell(value, name)


def spots(value: Any, name: str) -> list[Spot]:
    """One cell or place, or several. They have no facings."""
    points = _points(value, name)
    if any(facing is not None for _, facing in points):
        raise InputError(f"a {name} has no facing, but this table gives one; leave that column out")
    return [place for place, _ in points]


def _points(value: Any, name: str) -> list[tuple[Spot, str | None]]:
    """The same, each with the facing that its row of a table gives."""
    if _tables.is_plain_cells(value):
        value = np.asarray(value)
    elif _tables.is_table(value):
        return _tables.read_points(value, f"{name}s")
    return [(place, None) for place in _listed(value, name)]


def _listed(value: Any, name: str) -> list[Spot]:
    if isinstance(value, str) or not hasattr(value, "__iter__"):
        return [spot(value, name)]
    parts = value.tolist() if isinstance(value, np.ndarray) else list(value)
    if isinstance(parts, list) and all(hasattr(part, "__iter__") for part in parts):
        return [spot(part, name) for part in parts]
    return [spot(value, name)]


def goals(value: Spots) -> list[Spot]:
    """One goal, or several of which the plan ends at whichever is reached first."""
    if type(value) is tuple and value and type(value[0]) is int:
        return [_convert.cell(value, "goal")]
    places = spots(value, "goal")
    if not places:
        raise InputError("there is no goal: the list is empty")
    return places


def time(value: int | str | None, name: str) -> int | str | None:
    """Ticks, or a time such as ``"5s"``."""
    return value if isinstance(value, str | None) else _convert.whole(value, name)


def trip(start: Spot, goals: list[Spot], facing: str | None, tick: int | str | None) -> Trip:
    """One query."""
    if not isinstance(facing, str | None):
        raise InputError(f'facing must be a string, such as facing="east", not {facing!r}')
    return start, goals, facing, time(tick, "tick")


def starts(value: Spots, name: str, facing: Facings, tick: ArrayLike | None) -> list[Trip]:
    """Trips with no goal. The facing and the tick are each one for all, or one for each."""
    return _trips(_points(value, name), name, facing, tick)


def _trips(points: list[tuple[Spot, str | None]], name: str, facing: Facings, tick: ArrayLike | None) -> list[Trip]:
    """A point's own facing wins."""
    try:
        facings = np.broadcast_to(np.asarray(facing, dtype=object), len(points))
        ticks = np.broadcast_to(np.asarray(tick, dtype=object), len(points))
    except ValueError as cause:
        raise InputError(f"facing and tick must each be one value, or one for each {name}") from cause
    rows = zip(points, facings, ticks, strict=True)
    return [trip(place, [], own or shared, clock) for (place, own), shared, clock in rows]


def has_table(*values: object) -> bool:
    """Whether any of them is a table that says more than an array of cells would."""
    return any(_tables.is_table(value) and not _tables.is_plain_cells(value) for value in values)


def has_text(*values: object) -> bool:
    """Whether any of them is a string, or a list or array that begins with one."""
    firsts = (value[0] if isinstance(value, list | tuple) and value else value for value in values)
    return any(
        isinstance(first, str) or (isinstance(first, np.ndarray) and first.dtype.kind == "U") for first in firsts
    )


def listed_pairs(start_spots: Any, goal_spots: Any, facing: Facings, tick: ArrayLike | None) -> list[Trip]:
    """A trip for each pair of a start and a goal. Either may be a single one."""
    froms = _points(start_spots, "start")
    tos = spots(goal_spots, "goal")
    count = max(len(froms), len(tos), np.size(np.asarray(facing)), np.size(np.asarray(tick)))
    if {len(froms), len(tos)} - {1, count}:
        raise InputError("starts and goals must be equally many, or else a single one")
    trips = _trips(froms * (count // len(froms)), "start", facing, tick)
    ends = tos * (count // len(tos))
    return [(start, [goal], way, clock) for (start, _, way, clock), goal in zip(trips, ends, strict=True)]


def _cells(value: Any, name: str) -> NDArray[np.int64]:
    """An array whose last axis is x and y. Whatever is off every map stays off it."""
    if has_table(value):
        value = spots(value, "cell")
    try:
        array = np.asarray(list(value) if isinstance(value, Set | Iterator) else value)
    except ValueError as cause:
        raise InputError(f"{name} must be (x, y) cells") from cause
    if array.shape == (0,):
        return np.zeros((0, 2), dtype=np.int64)
    if array.shape[-1:] != (2,) or array.dtype.kind not in "iu":
        raise InputError(f"{name} must be (x, y) cells of whole numbers; from a mask, take np.argwhere(mask)[:, ::-1]")
    if array.itemsize >= np.dtype(np.int32).itemsize:
        array = np.minimum(array, _FARTHEST)
    return np.maximum(array.astype(np.int64), -_FARTHEST)


def _pack(columns: Sequence[ArrayLike], mismatch: str) -> NDArray[np.int64]:
    try:
        return np.stack(np.broadcast_arrays(*columns), axis=-1).astype(np.int64, copy=False)
    except ValueError as cause:
        raise InputError(mismatch) from cause


def pairs(
    start_cells: Any, goal_cells: Any, facing: Facings, tick: ArrayLike | None
) -> tuple[NDArray[np.int64], list[str]]:
    """Rows of a start, a goal, the number of a facing and a tick; and the facings' names."""
    froms = _cells(start_cells, "starts and goals")
    tos = _cells(goal_cells, "starts and goals")
    names: list[str] = []
    numbers: ArrayLike = _NONE
    if facing is not None:
        given = np.asarray(facing, dtype=str)
        distinct, inverse = np.unique(given, return_inverse=True)
        names = distinct.tolist()
        numbers = inverse.reshape(given.shape)
    ticks = np.asarray(_NONE if tick is None else tick)
    if tick is not None and (ticks.dtype.kind not in "iu" or (ticks.astype(np.int64) < 0).any()):
        raise InputError("tick must hold whole numbers, 0 or more")
    columns = [froms[..., 0], froms[..., 1], tos[..., 0], tos[..., 1], numbers, ticks.astype(np.int64)]
    return _pack(columns, "starts, goals, facings and ticks must be equally many, or else a single one"), names


def changes(
    cells: Any, wall: ArrayLike | None, cost: ArrayLike | None, scale: float | None, costs_say_walls: bool
) -> NDArray[np.int64]:
    """Rows of a cell, 1 for wall or 0 for floor, and a cost."""
    if wall is None and cost is None:
        raise InputError("say what the cells become, with wall= or cost=")
    places = _cells(cells, "cells")
    walls = np.asarray(_NONE)
    if wall is not None:
        given = np.asarray(wall)
        if given.dtype.kind not in "biu":
            raise InputError(f"wall must be True or False, or one of those for each cell, not {given.dtype}")
        walls = np.asarray(given != 0, dtype=np.int64)
    costs = np.asarray(_NONE)
    if cost is not None:
        try:
            costs = _convert.cost_values(cost, scale).astype(np.int64)
        except InputError as error:
            raise InputError(f"{error}. A scale is given when the Planner is made, beside costs=") from None
        if wall is None and costs_say_walls:
            walls = np.asarray(costs == 0, dtype=np.int64)
    mismatch = "wall and cost must each be one value, or one for each cell"
    rows = _pack([places[..., 0], places[..., 1], walls, costs], mismatch)
    if rows.shape[:-1] != places.shape[:-1]:
        raise InputError(mismatch)
    rows = rows.reshape(-1, rows.shape[-1])
    x, y, is_wall, own_cost = rows.T
    has_no_cost = own_cost == 0
    if (bad := np.flatnonzero(has_no_cost & (is_wall != 1))).size:
        raise InputError(f"the cost of ({x[bad[0]]}, {y[bad[0]]}) is not a number above 0; for a wall, pass wall=True")
    own_cost[has_no_cost] = _NONE
    return rows
