"""What a search returns."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _convert, _native
from ._queries import Trip


@dataclass(frozen=True)
class Step:
    """One action of a plan, with the tick and pose at its end. ``at`` is the body's top-left cell, ``(x, y)``.

    With real units it has the body's centre in metres, the clock in seconds, and the yaw in radians. In a level
    that reacts it has the crates that it pushes, from and to; the tolls that it pays; and the flags that are then on.
    """

    action: str
    tick: int
    at: tuple[int, int]
    facing: str
    collected: tuple[str, ...] = ()
    item: str | None = None
    center_m: tuple[float, float] | None = None
    seconds: float | None = field(default=None, repr=False)
    yaw: float | None = field(default=None, repr=False)
    pushed: tuple[tuple[tuple[int, int], tuple[int, int]], ...] = field(default=(), repr=False)
    paid: tuple[tuple[int, int], ...] = field(default=(), repr=False)
    flags: tuple[str, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Reason:
    """Why a level has no plan. ``kind`` is clock, locks, order, body, walls, puzzle, fleet or unknown.

    ``cell`` is where the body comes closest, or the lock or gate in the way. In a fleet, ``agents`` names the one
    that cannot finish even alone, or those that are in each other's way.
    """

    kind: str
    message: str
    target: str | None = None
    cell: tuple[int, int] | None = field(default=None, compare=False)
    agents: tuple[str, ...] = field(default=(), repr=False)

    def __str__(self) -> str:
        return self.message


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _with_tuples(entry: dict[str, Any]) -> dict[str, Any]:
    return {key: _frozen(value) for key, value in entry.items()}


def save_beside(level: _native.Level, path: str | os.PathLike[str], scene: Callable[[], _native.Scene]) -> None:
    """Saves a scene, but never over one of the level's own files. If that fails, the file keeps no earlier plan."""
    _native.Scene.make_way(path, level.files())
    scene().save(path)


def _step(entry: dict[str, Any]) -> Step:
    return Step(**{"action": "start", **_with_tuples(entry)})


@dataclass(frozen=True)
class _Saved:
    """Stands in for the native outcome once a result has been pickled."""

    text: str
    words: str
    cells: bytes

    def to_json(self) -> str:
        return self.text

    def sentence(self) -> str:
        return self.words

    def poses(self) -> bytes:
        return self.cells


class _Route:
    """What there is to read of a plan."""

    ticks: int | None
    _outcome: _native.Outcome | _Saved

    @cached_property
    def _data(self) -> dict[str, Any]:
        return dict(json.loads(self.to_json()))

    @property
    def start(self) -> Step | None:
        """The tick, pose and items at the start of the plan."""
        return None if self.ticks is None else _step(self._data["start"])

    @property
    def seconds(self) -> float | None:
        """How long the plan takes, if the level has units or any quantity with a time in it."""
        return None if self.ticks is None else self._data.get("seconds")

    @property
    def metres(self) -> float | None:
        """How far the body's centre travels, if the level has a size of cell as well."""
        return None if self.ticks is None else self._data.get("metres")

    @property
    def lurd(self) -> str | None:
        """The moves in Sokoban's letters, if the level has crates and the plan only steps."""
        return None if self.ticks is None else self._data.get("lurd")

    @cached_property
    def steps(self) -> list[Step]:
        """The plan's steps. With no plan there are none."""
        return [] if self.ticks is None else [_step(entry) for entry in self._data["steps"]]

    @property
    def poses(self) -> NDArray[np.int64]:
        """The body's top-left cell at the start and after each step, as rows of ``(x, y)``.

        To index a board, swap them: ``board[poses[:, 1], poses[:, 0]]``. The facings are in ``steps``.
        """
        return np.frombuffer(self._outcome.poses(), dtype=np.int64).reshape(-1, 2).copy()

    def to_json(self) -> str:
        """The result as ``tickpath solve --json`` prints it."""
        return self._outcome.to_json()

    def _saved(self) -> _Saved:
        return _Saved(self.to_json(), self._outcome.sentence(), self._outcome.poses())


class _Beginning(_Route):
    """A plan that does not finish its level."""

    def __init__(self, outcome: _native.Outcome) -> None:
        self.ticks = outcome.ticks()
        self._outcome = outcome

    def __repr__(self) -> str:
        x, y = self.poses[-1]
        return f"<{type(self).__name__}: to ({x}, {y}), ticks={self.ticks}>"

    def __getstate__(self) -> dict[str, Any]:
        return {"ticks": self.ticks, "_outcome": self._saved()}


class Nearest(_Beginning):
    """The fastest plan to the reachable pose that is closest to an unreachable goal."""


class Result(_Route):
    """The result of a search.

    Attributes:
        status: ``"solved"`` (the plan is proved fastest), ``"unreachable"`` (proved), or ``"stopped"`` by a limit.
        ticks: The length of the plan, if there is one. A stopped search may have a plan that is not the fastest.
        nearest: For an unreachable goal, the plan that gets closest, if that was asked for.
    """

    status: Literal["solved", "unreachable", "stopped"]
    nearest: Nearest | None

    def __init__(
        self,
        outcome: _native.Outcome,
        level: Callable[[], _native.Level],
        limits: _convert.Limits,
        trip: Trip | None = None,
    ) -> None:
        self.status = outcome.status()
        self.ticks = outcome.ticks()
        nearest = outcome.nearest()
        self.nearest = None if nearest is None else Nearest(nearest)
        self._outcome = outcome
        self._level = level
        self._limits = limits
        self._trip = trip

    @property
    def reason(self) -> Reason | None:
        """Why the level is unreachable, if it is. A planner works that out when it is first asked."""
        return Reason(**_with_tuples(self._data["reason"])) if self.status == "unreachable" else None

    @property
    def limit(self) -> str | None:
        """What stopped the search, if anything did: time, memory, ticks, or within for a plan that is near enough."""
        return str(self._data["limit"]) if self.status == "stopped" else None

    @property
    def lower_bound(self) -> int | None:
        """No plan takes fewer ticks than this."""
        return int(self._data["lower_bound"]) if self.status == "stopped" else self.ticks

    def _explained(self) -> _native.Outcome | _Saved:
        if isinstance(self._outcome, _native.Outcome):
            self._outcome.work_out(self._limits)
        return self._outcome

    def to_json(self) -> str:
        """The result as ``tickpath solve --json`` prints it."""
        return self._explained().to_json()

    def _scene(self) -> _native.Scene:
        level = self._level() if self._trip is None else self._level().making(self._trip)
        outcome = self._explained()
        if isinstance(outcome, _native.Outcome):
            return level.scene(outcome, self._limits)
        if self.ticks is not None:
            return level.scene_of_plan(self.to_json())
        # Where the body can go is not pickled, so it is worked out again. A stopped search is not run again.
        limits = _convert.limits(0 if self.status == "stopped" else None)
        return level.scene(level.solve(self.nearest is not None, limits), self._limits)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a picture, or the route.

        A picture is a page that plays the plan (``.html``), a still (``.svg``) or an animation (``.gif``). The route is
        a table of steps (``.csv``) or a ROS ``nav_msgs/Path`` (``.yaml``). With no plan it is empty. A path is
        refused if the plan is more than its poses, as when it has a wait.
        """
        save_beside(self._level(), path, self._scene)

    def to_text(self) -> str:
        """The route drawn on the map."""
        return self._scene().to_text()

    def _repr_svg_(self) -> str:
        return self._scene().to_svg()

    def __repr__(self) -> str:
        return f"<Result: {self._explained().sentence()}>"

    def __getstate__(self) -> tuple[Any, ...]:
        return self.status, self.ticks, self.nearest, self._saved(), self._level().to_bytes(), self._limits, self._trip

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.status, self.ticks, self.nearest, self._outcome, data, self._limits, self._trip = state
        self._level = lambda: _native.Level.from_bytes(data)
