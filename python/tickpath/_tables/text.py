"""Writes a table as CSV. Neither pandas nor polars is imported, since they may not be installed."""

import datetime
import re
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from typing import Any, Protocol, TypeAlias

import numpy as np

from .. import _arrays
from .._native import InputError


class Frame(Protocol):
    """A DataFrame of pandas or polars."""

    @property
    def columns(self) -> Any: ...

    @property
    def shape(self) -> tuple[int, ...]: ...


Table: TypeAlias = Frame | Mapping[str, Any]
_Column: TypeAlias = tuple[str, list[str]]

# It stands in for a header, so that the rows of any table begin on the second line.
_NO_HEADER = "sep=,"
_LINE_BREAK = re.compile(r"\r\n|[\r\n]")
# What pandas makes of a header's second 0, 1 or # when that line was really the first row of a grid.
_RENAMED_CELL = re.compile(r"(.|[01]\.0|True|False)\.1")


def is_frame(value: object) -> bool:
    """Whether it is a DataFrame. A Series may have any attribute, but its class has no columns."""
    return hasattr(type(value), "columns") and hasattr(type(value), "shape")


def is_table(value: object) -> bool:
    """Whether it is a DataFrame, or a mapping that is taken for columns."""
    return is_frame(value) or isinstance(value, Mapping)


def file_name(key: str) -> str:
    """What the table at a key is called as a file. The native module's errors know this form."""
    return f"<{key}>.csv"


def of_list(table: Any, key: str) -> str:
    """A header and the rows. A named index is a column."""
    columns = _columns(table, key)
    labels = [label for label, _ in columns]
    columns = [(label, fields) for label, fields in _index(table) if label not in labels] + columns
    # Columns that are only numbered have no names, and their numbers must not be read as a place.
    is_numbered = all(label.isdecimal() for label, _ in columns)
    header = _NO_HEADER if is_numbered else ",".join(_quoted(label) for label, _ in columns)
    return _lines(header, columns)


def of_grid(table: Any, key: str) -> str:
    """The cells alone, without the index or the names of the columns."""
    if is_frame(table):
        _arrays.check_size(table.shape[0], table.shape[1], "the map")
    columns = _columns(table, key)
    labels = {label for label, _ in columns}
    if any(_RENAMED_CELL.fullmatch(label) and label.removesuffix(".1") in labels for label in labels):
        raise InputError(
            "the names of the map's columns look like its first row\n  = help: read the file with header=None"
        )
    return _lines(_NO_HEADER, columns)


def _lines(header: str, columns: list[_Column]) -> str:
    rows = zip(*(fields for _, fields in columns), strict=True)
    return "\n".join([header, *map(",".join, rows), ""])


def _columns(table: Any, key: str) -> list[_Column]:
    named = table.items() if hasattr(table, "items") else ((label, table[label]) for label in table.columns)
    columns = []
    for label, values in named:
        if isinstance(values, str | bytes | Set) or not isinstance(values, Iterable) or getattr(values, "ndim", 1) == 0:
            raise InputError(f"the column {label!r} of {key} must have a value for each row, but is {values!r}")
        columns.append((str(label), _fields(values)))
        (first_label, first), (_, own) = columns[0], columns[-1]
        if len(own) != len(first):
            raise InputError(f"the column {label!r} of {key} has {len(own)} rows, but {first_label!r} has {len(first)}")
    return columns


def _index(table: Any) -> list[_Column]:
    names = getattr(table.index, "names", ()) if hasattr(type(table), "index") else ()
    levels = [(number, name) for number, name in enumerate(names) if name is not None]
    return [(str(name), _fields(table.index.get_level_values(number))) for number, name in levels]


def _fields(column: Iterable[Any]) -> list[str]:
    # A frame's to_dict() has each column as a mapping from the index.
    values = column.values() if isinstance(column, Mapping) else column
    # A frame hands out a float32 as a double, in which 0.1 is no longer 0.1.
    if str(getattr(column, "dtype", "")).lower().startswith(("float32", "float[")):
        values = (value if _is_missing(value) else np.float32(value) for value in values)
    # Quotes keep commas, and a # at the beginning, from meaning anything.
    return [_quoted(_text(value)) for value in values]


def _quoted(text: str) -> str:
    """It stays on one line, so that the line of an error tells the row."""
    return '"' + _LINE_BREAK.sub(" ", text).replace('"', '""') + '"'


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0:
        # The names of `after`, or a cell.
        return ",".join(map(_text, value))
    if _is_missing(value):
        return ""
    if isinstance(value, datetime.timedelta):
        return f"{_text(value / datetime.timedelta(seconds=1))}s"
    if isinstance(value, np.timedelta64):
        return f"{_text(value / np.timedelta64(1, 's'))}s"
    if isinstance(value, float | np.floating | Decimal):
        # A column of whole numbers turns into floats as soon as one is missing.
        return str(value).removesuffix(".0")
    return str(value)


def _is_missing(value: Any) -> bool:
    if value is None or value is np.ma.masked:
        return True
    try:
        return bool(value != value)
    except TypeError:
        # The NA of pandas is neither equal to itself nor unequal.
        return True
