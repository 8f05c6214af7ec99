"""Tables of points, as ``tickpath matrix`` reads them."""

import re
from typing import Any

import numpy as np

from .. import _native
from . import text

# Such as y, x_m or X (mm).
_COORDINATE = re.compile(r"[xy]([\W_].*)?", re.IGNORECASE)


def read_points(table: object, key: str) -> list[tuple[tuple[int, int] | str, str | None]]:
    """The place of each row, and its facing if it has one."""
    points = _native.read_points(text.file_name(key), text.of_list(table, key))
    return [(_spot(place), facing) for place, facing in points]


def is_plain_cells(table: Any) -> bool:
    """Whether it is two columns of integers, whose names do not say anything but x and then y, in cells."""
    if not text.is_frame(table):
        return False
    labels = [str(label) for label in table.columns]
    says_more = labels != ["x", "y"] and any(map(_COORDINATE.fullmatch, labels))
    return len(labels) == 2 and not says_more and np.asarray(table).dtype.kind in "iu"


def _spot(place: Any) -> tuple[int, int] | str:
    if isinstance(place, dict):
        return "{!r}m,{!r}m".format(*place["metres"])
    x, y = place
    return x, y
