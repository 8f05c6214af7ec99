"""What a designer learns of a level: whether it keeps its par, and its analysis."""

import os
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _convert, _native
from ._result import Result, _Part, save_beside


class _Drawn(ABC):
    """Something that has a picture on its level's map. It is pickled with that level."""

    _level: _native.Level

    @abstractmethod
    def _scene(self) -> _native.Scene: ...

    def to_text(self) -> str:
        """It, drawn on the map."""
        return self._scene().to_text()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the same picture as ``.html``, ``.svg`` or ``.gif``."""
        save_beside(self._level, path, self._scene)

    def _repr_svg_(self) -> str:
        return self._scene().to_svg()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _level=_native.Level.from_bytes(state["_level"]))


class _DrawnPlan(_Part, _Drawn):
    def __init__(self, plan: _native.Plan, level: _native.Level) -> None:
        super().__init__(plan)
        self._level = level

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_level": self._level.to_bytes()}


class Solution(_DrawnPlan):
    """A fastest plan that uses other parts than the level's answer does, or uses them otherwise."""

    def _scene(self) -> _native.Scene:
        return self._level.scene_of_plan(self.to_json(), None)


class Bypass(_DrawnPlan):
    """The fastest plan that does not use ``part``, such as ``"portal[0]"`` or ``"crate@2,4"``."""

    def __init__(self, part: str, plan: _native.Plan, level: _native.Level) -> None:
        super().__init__(plan, level)
        self.part = part

    def _scene(self) -> _native.Scene:
        return self._level.scene_of_bypass(self.part, self.to_json())

    def __repr__(self) -> str:
        return f"<Bypass: part={self.part!r}, ticks={self.ticks}>"

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "part": self.part}


def bypasses(found: list[tuple[str, _native.Plan]] | None, level: _native.Level) -> list[Bypass] | None:
    return None if found is None else [Bypass(part, plan, level) for part, plan in found]


@dataclass(frozen=True)
class Check:
    """Whether a level has the answer that its ``par`` states, or any if it has none, and keeps its ``must_use``.

    Attributes:
        passed: It is also its truth value, and is None if a limit has left that open.
        result: The level's answer, with any shortcut.
        bypass: A plan for each part in ``must_use`` that can be bypassed. It is None if that is not known.
        message: Why it has passed or failed, as ``tickpath check`` says it.
    """

    passed: bool | None
    par: int | Literal["unreachable"] | None
    result: Result
    bypass: list[Bypass] | None = field(default=None, hash=False)
    message: str = ""

    def __bool__(self) -> bool:
        return bool(self.passed)


class DeadEnd(_Part):
    """A quickest legal beginning after which the level cannot be finished, even without its clock."""


class Analysis(_Drawn):
    """What ``tickpath analyze`` finds. If ``limit`` is not None, a part that is None was cut off by it.

    Its picture is of the dead end, or else of the fastest plan, with the needless parts marked.

    Attributes:
        result: The level's answer.
        plans: How many fastest plans there are, up to 2**53 - 1.
        solutions: How many of them differ in what they use or in its order, up to 1,000.
        another_solution: One that differs so from the answer, if there is one.
        needless: The optional items, gates, guards, switches, portals, crates, pieces and chasers without any one of
            which the answer is the same.
        bypass: For each part that some plan does not use, however slow, the fastest such plan.
        states: How many states can be reached, the clock aside. It is None beyond 5,000,000.
        dead_share: The share of those, from 0 to 1, from which the level cannot be finished.
        dead_end: The quickest way to get stuck, if there is one.
    """

    def __init__(self, analysis: _native.Analysis, level: _native.Level, limits: _convert.Limits) -> None:
        beginning, another = analysis.dead_end(), analysis.another_solution()
        self.result = Result(analysis.outcome(), lambda: level, limits)
        self.plans, self.needless, self.limit = analysis.findings()
        self.solutions, self.states, self.dead_share = analysis.counts()
        self.another_solution = None if another is None else Solution(another, level)
        self.bypass = bypasses(analysis.bypass(), level)
        self.dead_end = None if beginning is None else DeadEnd(beginning)
        self._analysis: _native.Analysis | _SavedAnalysis = analysis
        self._level = level
        self._limits = limits

    def to_json(self) -> str:
        """The analysis as ``tickpath analyze --json`` prints it."""
        return self._analysis.to_json()

    def _scene(self) -> _native.Scene:
        # What the picture marks is not pickled, so it is worked out again.
        analysis = self._level.analyze(self._limits) if isinstance(self._analysis, _SavedAnalysis) else self._analysis
        return analysis.scene(self._limits)

    def __str__(self) -> str:
        return self._analysis.sentence()

    def __repr__(self) -> str:
        shown = {
            "ticks": self.result.ticks,
            "plans": self.plans,
            "solutions": self.solutions,
            "needless": self.needless,
            "bypass": None if self.bypass is None else [bypass.part for bypass in self.bypass],
            "states": self.states,
            "dead_end": self.dead_end and self.dead_end.ticks,
        }
        return f"<Analysis: {', '.join(f'{name}={value}' for name, value in shown.items())}>"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_analysis": _SavedAnalysis(self.to_json(), str(self)), "_level": self._level.to_bytes()}


@dataclass(frozen=True)
class _SavedAnalysis:
    """Stands in for a native analysis once it has been pickled."""

    json: str
    text: str

    def to_json(self) -> str:
        return self.json

    def sentence(self) -> str:
        return self.text
