"""Checks the size, shape and type of an array before anything is made of it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import InputError

# The limits on a map. The native module checks them too, but only once it has been given a copy.
MOST_SIDE = 32_768
MOST_CELLS = 2**28


def check_size(rows: int, columns: int, name: str) -> None:
    """Refuses what is past the limits on a map."""
    if max(rows, columns) > MOST_SIDE:
        raise InputError(f"{max(rows, columns):,} cells along a side of {name} is past the limit of {MOST_SIDE:,}")
    if rows * columns > MOST_CELLS:
        raise InputError(f"{rows * columns:,} cells in {name} is past the limit of {MOST_CELLS:,}")


def _check_rows(value: object, name: str) -> None:
    """Goes by the first row of a list, since many rows may be one and the same object."""
    if isinstance(value, list | tuple) and value:
        row = value[0]
        if isinstance(row, Sequence) or (isinstance(row, np.ndarray) and row.ndim > 0):
            check_size(len(value), len(row), name)


def plain(value: object, name: str) -> NDArray[Any]:
    """An array of any shape, with no masked cells."""
    _check_rows(value, name)
    if np.ma.is_masked(value):
        raise InputError(f"{name} has masked cells; say what they are with .filled()")
    try:
        return np.asarray(value)
    except ValueError as cause:
        raise InputError(f"the rows of {name} are not all the same length") from cause


def table(value: object, name: str) -> NDArray[Any]:
    """An array of rows and columns, no larger than a map may be."""
    array = plain(value, name)
    if array.ndim != 2:
        raise InputError(f"{name} must have two dimensions, rows and then columns, but its shape is {array.shape}")
    check_size(array.shape[0], array.shape[1], name)
    return array


def numbers(array: NDArray[Any], name: str) -> NDArray[Any]:
    """The same array, as booleans, integers or floats."""
    try:
        array = array.astype(float) if array.dtype.kind == "O" else array
    except (TypeError, ValueError, OverflowError) as cause:
        raise InputError(f"{name} must hold numbers") from cause
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} must hold numbers, not {array.dtype}")
    return array
