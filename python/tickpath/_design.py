"""What a designer learns of a level: whether it keeps its par, and its analysis."""

import os
from dataclasses import dataclass
from typing import Literal

from . import _convert, _native
from ._result import Result, _Part, save_beside


@dataclass(frozen=True)
class Check:
    """Whether a level has the answer that its ``par`` states, or with no par, whether it is solvable.

    ``passed`` is also its truth value, and is None if a limit has left that open. ``result`` has any shortcut.
    """

    passed: bool | None
    par: int | Literal["unreachable"] | None
    result: Result

    def __bool__(self) -> bool:
        return bool(self.passed)


class DeadEnd(_Part):
    """A quickest legal beginning after which the level cannot be finished, even without its clock."""


class Analysis:
    """What ``tickpath analyze`` finds. If ``limit`` is not None, a part that is None was cut off by it.

    Attributes:
        result: The level's answer.
        plans: How many fastest plans there are, up to 2**53 - 1.
        needless: The optional items, gates, guards, switches, portals and crates without any one of which the answer
            is the same.
        dead_end: The quickest way to get stuck, if there is one.
    """

    def __init__(self, analysis: _native.Analysis, level: _native.Level, limits: _convert.Limits) -> None:
        beginning = analysis.dead_end()
        self.result = Result(analysis.outcome(), lambda: level, limits)
        self.plans, self.needless, self.limit = analysis.findings()
        self.dead_end = None if beginning is None else DeadEnd(beginning)
        self._analysis = analysis
        self._level = level
        self._limits = limits

    def to_json(self) -> str:
        """The analysis as ``tickpath analyze --json`` prints it."""
        return self._analysis.to_json()

    def to_text(self) -> str:
        """The dead end, or else the fastest plan, drawn on the map with the needless parts marked."""
        return self._analysis.scene(self._limits).to_text()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the same picture as ``.html``, ``.svg`` or ``.gif``."""
        save_beside(self._level, path, lambda: self._analysis.scene(self._limits))

    def _repr_svg_(self) -> str:
        return self._analysis.scene(self._limits).to_svg()

    def __str__(self) -> str:
        return self._analysis.sentence()

    def __repr__(self) -> str:
        stuck = self.dead_end and self.dead_end.ticks
        return f"<Analysis: ticks={self.result.ticks}, plans={self.plans}, needless={self.needless}, dead_end={stuck}>"
