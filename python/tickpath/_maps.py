"""Reads a map that is held in memory: a board, an array of costs, both, or an image."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _costs, _images, _native
from ._native import InputError

Origin: TypeAlias = Literal["top", "bottom"] | Sequence[float]

# What a ROS OccupancyGrid holds for a cell that nobody has seen.
_UNKNOWN = -1
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,5}")


@dataclass(frozen=True)
class Grid:
    """A map as the native module takes it."""

    walls: NDArray[np.bool_]
    # Which values are wall and how to swap them, for the error of a start in a wall.
    wall_rule: str | None
    costs: NDArray[np.uint32] | None = None
    # The cells of each number that the level's legend names.
    marks: Mapping[str, NDArray[np.bool_]] = field(default_factory=dict)
    # A picture's first row is its top. An array's may be either.
    origin: Origin | None = None

    def under(self, rules: _native.Level, origin: Origin | None) -> _native.Level:
        """A level with this map in place of its own."""
        corner, is_bottom_first = _corner(self.origin if origin is None else origin)
        rows = slice(None, None, -1 if is_bottom_first else 1)
        walls = np.ascontiguousarray(self.walls[rows]).view(np.uint8)
        costs = None if self.costs is None else np.ascontiguousarray(self.costs[rows])
        marks = [(key, np.ascontiguousarray(~cells[rows]).view(np.uint8)) for key, cells in self.marks.items()]
        return rules.with_array(walls, costs, marks, self.wall_rule, corner)


def _corner(origin: Origin | None) -> tuple[tuple[float, float] | None, bool]:
    """Where the bottom-left corner lies in metres, and whether row 0 is the bottom."""
    if origin is None:
        return None, False
    if isinstance(origin, str) and origin in ("top", "bottom"):
        return (0.0, 0.0), origin == "bottom"
    try:
        x, y = map(float, origin)
    except (TypeError, ValueError):
        x = y = math.nan
    if isinstance(origin, str) or not math.isfinite(x + y):
        raise InputError(f'origin must be "top", "bottom" or the (x, y) in metres of the corner, not {origin!r}')
    return (x, y), True


def from_costs(costs: ArrayLike, scale: float | None) -> Grid:
    """A map that is nothing but its costs."""
    given = _arrays.numbers(_arrays.table(costs, "costs"), "costs")
    floor = _costs.is_floor(given)
    rule = "in costs= alone, inf, NaN, 0 and negatives are wall; if 0 is floor, pass the array as the first argument"
    return Grid(~floor, rule, _costs.floor_costs(given, floor, scale))


def with_costs(grid: Grid, costs: ArrayLike, scale: float | None) -> Grid:
    """The same walls, with a cost for each cell of floor."""
    if grid.marks:
        raise InputError("costs= does not go with a legend; give the costs in one or the other")
    given = _arrays.numbers(_arrays.table(costs, "costs"), "costs")
    if given.shape != grid.walls.shape:
        raise InputError(f"costs has the shape {given.shape}, but the map has {grid.walls.shape}")
    return replace(grid, costs=_costs.floor_costs(given, ~grid.walls, scale))


def read(source: object, legend: object, options: dict[str, Any]) -> Grid | str:
    """Reads an image or a board; a board of symbols is a drawing. It takes out of ``options`` those that it uses."""
    if _images.is_image(source):
        if legend:
            raise InputError("a legend is for a drawing or an array, and the map is an image")
        if "free_thresh" in options:
            raise InputError("free_thresh= goes with an image's file; pass its path, or an array of its walls")
        negate = _take_negate(options)
        walls = _images.walls(source, negate)
        if _take_unknown(options) != "floor" and not negate:
            walls = walls | _images.unknown(source, walls)
        return Grid(walls, _wall_rule(f"{'light' if negate else 'dark'} pixels are", negate), origin="top")
    masked = None
    if "unknown" in options and isinstance(source, np.ma.MaskedArray):
        masked = source.mask
        source = source.data
    board = _arrays.table(source, "the map")
    if board.dtype.kind in "US":
        return _drawing(board)
    board = _arrays.numbers(board, "the map")

    negate = _take_negate(options)
    walls = _board_walls(board, negate)
    marks = _marks(board, legend)
    unknown = _take_unknown(options)
    if unknown is not None:
        is_unknown = (board == _UNKNOWN) | np.isnan(board)
        if masked is not None:
            is_unknown |= masked
            marks = {key: cells & ~masked for key, cells in marks.items()}
        walls = walls | is_unknown if unknown == "wall" else walls & ~is_unknown
    elif board.dtype.kind == "f":
        _refuse_nan(board)

    if marks:
        return Grid(walls, None, marks=marks)
    if board.dtype.kind == "b":
        return Grid(walls, _wall_rule(f"{not negate} is", negate))
    return Grid(walls, _wall_rule("0 is" if negate else "anything but 0 is", negate))


def _take_unknown(options: dict[str, Any]) -> str | None:
    unknown = options.pop("unknown", None)
    if unknown is not None and (not isinstance(unknown, str) or unknown not in ("wall", "floor")):
        raise InputError(f'unknown must be "wall" or "floor", not {unknown!r}')
    return unknown


def _take_negate(options: dict[str, Any]) -> bool:
    negate = options.pop("negate", False)
    if not isinstance(negate, bool | np.bool_):
        raise InputError(f"negate must be True or False, not {negate!r}")
    return bool(negate)


def _wall_rule(values_are: str, negate: bool) -> str:
    remedy = "leave out negate=True" if negate else "pass negate=True with the map"
    return f"{values_are} wall; to swap wall and floor, {remedy}"


def _board_walls(board: NDArray[Any], negate: bool) -> NDArray[np.bool_]:
    if board.dtype.kind == "b":
        return ~board if negate else board
    walls: NDArray[np.bool_] = board == 0 if negate else board != 0
    return walls


def _refuse_nan(board: NDArray[Any]) -> None:
    is_nan = np.isnan(board)
    if is_nan.any():
        y, x = np.argwhere(is_nan)[0]
        raise InputError(
            f"the map is NaN at ({x}, {y}), which is neither floor nor wall\n"
            '  = help: pass unknown="wall" or unknown="floor"'
        )


def _marks(board: NDArray[Any], legend: object) -> dict[str, NDArray[np.bool_]]:
    """Passes over whatever is wrong with the legend, since the native module says so."""
    if legend is None or not isinstance(legend, Mapping):
        return {}
    marks = {key: board == int(key) for key in map(str, legend) if _WHOLE_NUMBER.fullmatch(key)}
    return {key: cells for key, cells in marks.items() if cells.any()}


def _drawing(board: NDArray[Any]) -> str:
    symbols = board.astype(str)
    if (np.char.str_len(symbols) != 1).any():
        raise InputError("a map of strings must have one symbol in each cell")
    return "\n".join("".join(row).replace(" ", ".") for row in symbols)
