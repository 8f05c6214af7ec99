"""Turns Python values into what the native module takes."""

import json
import math
import operator
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _maps, _native, _tables
from ._costs import cost_values as cost_values
from ._native import InputError


class Image(Protocol):
    """A Pillow image, named by its shape since Pillow may not be installed."""

    def getbands(self) -> tuple[str, ...]: ...


Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Any] | Sequence[str] | ArrayLike | Image | _tables.Frame
Cell: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
Limits: TypeAlias = tuple[float | None, int | None, int, str | None, bool]

_NO_RULES = _native.Level.from_drawing("")
_FILE_NAME = re.compile(r"[/\\]|\.(toml|json|txt|[ct]sv|map|ya?ml|png|p[bgpn]m|tm[xj]|xsb|sok)$", re.IGNORECASE)


def level(
    source: Source | None,
    costs: ArrayLike | None,
    scale: float | None,
    origin: _maps.Origin | None,
    options: dict[str, Any],
) -> _native.Level:
    """Reads any source. It takes out of ``options`` those that it uses, for an array or an image."""
    # An array is told at once, where each test of an abstract class is slow beside a short search.
    is_array = isinstance(source, np.ndarray)
    if not is_array and isinstance(source, str | os.PathLike):
        _refuse_costs(costs)
        _refuse_origin(origin)
        if isinstance(source, str) and ("\n" in source or not (os.path.isfile(source) or _FILE_NAME.search(source))):
            return _native.Level.from_drawing(source)
        return _native.Level.load(source)
    if not is_array and isinstance(source, Mapping):
        held = _tables.Held()
        return held.given_to(_from_dict(held.taken_from(source), costs, scale, origin, options))
    own_map = _map(source, None, costs, scale, options)
    if isinstance(own_map, str):
        _refuse_origin(origin)
        return _native.Level.from_drawing(own_map)
    return own_map.under(_NO_RULES, origin)


def _from_dict(
    rules: Mapping[str, Any],
    costs: ArrayLike | None,
    scale: float | None,
    origin: _maps.Origin | None,
    options: dict[str, Any],
) -> _native.Level:
    source = rules.get("map")
    legend = rules.get("legend")
    if isinstance(legend, Mapping):
        # JSON has no way to write a numpy integer as a key.
        rules = {**rules, "legend": {str(key): meaning for key, meaning in legend.items()}}
    if isinstance(source, str | os.PathLike | Mapping) or (source is None and costs is None):
        _refuse_costs(costs)
        _refuse_origin(origin)
        return _native.Level.from_json(to_json(rules))
    if "extends" in rules:
        legend = dict.fromkeys(_without_map(rules).legend_keys())
    own_map = _map(source, legend, costs, scale, options)
    if isinstance(own_map, str):
        _refuse_origin(origin)
        return _native.Level.from_json(to_json({**rules, "map": own_map}))
    return own_map.under(_without_map(rules), origin)


def _without_map(rules: Mapping[str, Any]) -> _native.Level:
    return _native.Level.from_json(to_json({**rules, "map": "<array>"}))


def _map(
    source: object, legend: object, costs: ArrayLike | None, scale: float | None, options: dict[str, Any]
) -> _maps.Grid | str:
    """A grid, or the text of a drawing."""
    if source is None:
        if costs is None:
            raise InputError("there is no map; pass one as the first argument, or pass costs= alone")
        if "negate" in options or "unknown" in options:
            raise InputError(
                "negate= and unknown= go with a board; in costs= alone, inf, NaN, 0 and negatives are wall"
            )
        return _maps.from_costs(costs, scale)
    if isinstance(source, list | tuple) and source and all(isinstance(row, str) for row in source):
        own_map: _maps.Grid | str = "\n".join(source) + "\n"
    else:
        own_map = _maps.read(source, legend, options)
    if isinstance(own_map, str):
        _refuse_costs(costs)
        return own_map
    return own_map if costs is None else _maps.with_costs(own_map, costs, scale)


def _refuse_costs(costs: ArrayLike | None) -> None:
    if costs is not None:
        raise InputError("costs= goes with an array; a drawing gives costs in its legend")


def _refuse_origin(origin: object) -> None:
    if origin is not None:
        raise InputError("origin= goes with an array; the first row of a drawing or a file is its top")


def _builtin(part: object) -> object:
    """The built-in value that an object of another type stands for."""
    if isinstance(part, np.ndarray | np.generic):
        if part.size > _arrays.MOST_CELLS:
            raise InputError(f"a level or plan cannot hold an array of {part.size:,} numbers")
        return part.tolist()
    if isinstance(part, Mapping):
        return dict(part)
    if isinstance(part, os.PathLike):
        return os.fspath(part)
    raise InputError(f"a level or plan cannot hold a {type(part).__name__}")


def to_json(value: Mapping[str, Any]) -> str:
    """The text of a level or a plan, with a line for each key, so that an error quotes the part that it is about."""
    return json.dumps(value, default=_builtin, ensure_ascii=False, indent=0)


def plain(value: object, name: str) -> object:
    """A table, with only built-in values and finite numbers in it."""
    if isinstance(value, dict):
        return {key: plain(part, key) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [plain(part, name) for part in value]
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError(f"{name} must be a finite number, not {value}")
    return value if isinstance(value, str | int | float | None) else plain(_builtin(value), name)


def whole(value: Any, name: str) -> int:
    """A whole number that is 0 or more."""
    try:
        number = operator.index(value)
    except TypeError:
        number = -1
    if not 0 <= number < 2**63 or isinstance(value, bool):
        raise InputError(f"{name} must be a whole number, 0 or more, not {value!r}")
    return number


def amount(value: Any, name: str) -> int | bool | str | None:
    """A key of the body: a whole number, a quantity, or True or False."""
    if isinstance(value, bool | np.bool_) and (name == "diagonal" or not value):
        return bool(value)
    return value if isinstance(value, str | None) else whole(value, name)


def mask(value: Any) -> object:
    """A mask's file or table. The file is relative to the working directory, and not to the level."""
    if isinstance(value, Mapping) and "file" in value:
        return {**value, "file": mask(value["file"])}
    return os.path.abspath(value) if isinstance(value, str | os.PathLike) else value


def cell(value: Cell, name: str) -> tuple[int, int]:
    """An ``(x, y)`` pair."""
    try:
        x, y = map(operator.index, value)
    except (TypeError, ValueError) as cause:
        raise InputError(f"{name} must be two whole numbers, (x, y), not {value!r}") from cause
    if max(abs(x), abs(y)) >= 2**31:
        raise InputError(f"{name} ({x}, {y}) is off the map")
    return x, y


def moves(value: str | Sequence[str]) -> str:
    """A list of moves as the command line writes it."""
    if not isinstance(value, Sequence) or not all(isinstance(move, str) for move in value):
        raise InputError(f'moves must be a string such as "west west east", or a list of strings, not {value!r}')
    return value if isinstance(value, str) else " ".join(value)


def limits(
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    within: str | None = None,
    any: bool = False,
) -> Limits:
    """Seconds, bytes, threads, a percentage, and whether any plan will do."""
    # A bare 5 could be 5% or 500%.
    if not isinstance(within, str | None):
        raise InputError(f'within must be a string with its % sign, such as within="5%", not {within!r}')
    memory = None if memory_limit is None else whole(memory_limit, "memory_limit")
    return time_limit, memory, 0 if threads is None else whole(threads, "threads"), within, bool(any)
