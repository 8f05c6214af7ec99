"""Data frames and mappings of columns. They are written as CSV, so that they mean what a file does."""

from .held import Held
from .points import is_plain_cells, read_points
from .text import Frame, Table, is_frame, is_table

__all__ = ["Frame", "Held", "Table", "is_frame", "is_plain_cells", "is_table", "read_points"]
