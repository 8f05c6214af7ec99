"""What a search returns."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _convert, _native
from ._native import InputError
from ._queries import Trip


@dataclass(frozen=True)
class Step:
    """One action of a plan, with the tick and pose at its end. ``at`` is the body's top-left cell, ``(x, y)``.

    With real units it has the body's centre in metres, the clock in seconds, and the yaw in radians. In a level
    that reacts it has the crates that it pushes, from and to; the tolls that it pays; and the flags that are then on.
    A ``"shift"`` has the name of the ``piece`` that it moves, and in ``to`` the top-left cell of that piece's box.
    In a fleet, ``agent`` is the name of the one that acts.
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
    piece: str | None = field(default=None, repr=False)
    to: tuple[int, int] | None = field(default=None, repr=False)
    agent: str | None = field(default=None, repr=False)

    def __repr__(self) -> str:
        shown = [own.name for own in fields(self) if own.repr] + ([] if self.piece is None else ["piece", "to"])
        shown += [] if self.agent is None else ["agent"]
        return f"Step({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"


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
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


def save_beside(level: _native.Level, path: str | os.PathLike[str], scene: Callable[[], _native.Scene]) -> None:
    """Saves a scene, but never over one of the level's own files. If that fails, the file keeps no earlier plan."""
    _native.Scene.make_way(path, level.files())
    scene().save(path)


def _step(entry: dict[str, Any], agent: str | None = None) -> Step:
    given: dict[str, Any] = {key: _frozen(value) for key, value in entry.items()}
    given.setdefault("action", "start")
    return Step(**given, agent=agent)


@dataclass(frozen=True)
class _Saved:
    """Stands in for a native outcome or plan once it has been pickled."""

    text: str
    cells: NDArray[np.int64]

    def to_json(self) -> str:
        return self.text

    def data(self) -> dict[str, Any]:
        return dict(json.loads(self.text))

    def poses(self) -> NDArray[np.int64]:
        return self.cells.copy()


class _Route:
    """What there is to read of a plan."""

    ticks: int | None
    _source: _native.Outcome | _native.Plan | _Saved
    _agent: str | None = None

    @cached_property
    def _data(self) -> dict[str, Any]:
        return self._source.data()

    @property
    def start(self) -> Step | None:
        """The tick, pose and items at the start of the plan. A fleet has no one start: see ``starts``."""
        entry = None if self.ticks is None else self._data.get("start")
        return None if entry is None else _step(entry, self._agent)

    @property
    def seconds(self) -> float | None:
        """Its ``ticks`` in seconds, if the level has units or any quantity with a time in it."""
        return None if self.ticks is None else self._data.get("seconds")

    @property
    def metres(self) -> float | None:
        """How far the body's centre travels, if the level has a size of cell as well. A fleet has the sum."""
        return None if self.ticks is None else self._data.get("metres")

    @property
    def lurd(self) -> str | None:
        """The key presses in Sokoban's letters, if the plan only steps. Forced moves are left out. A fleet has none."""
        return None if self.ticks is None else self._data.get("lurd")

    @cached_property
    def steps(self) -> list[Step]:
        """The plan's steps. With no plan there are none. A fleet has those of all agents, as they end."""
        return self._read_steps()

    def _read_steps(self) -> list[Step]:
        return [] if self.ticks is None else [_step(entry, self._agent) for entry in self._data["steps"]]

    @property
    def poses(self) -> NDArray[np.int64]:
        """The body's top-left cell at the start and after each step, as rows of ``(x, y)``.

        To index a board, swap them: ``board[poses[:, 1], poses[:, 0]]``. The facings are in ``steps``. A fleet has
        a row for each of its ``starts``, and then one for each of its ``steps``.
        """
        return self._read_poses()

    def _read_poses(self) -> NDArray[np.int64]:
        return self._source.poses().reshape(-1, 2)

    def to_json(self) -> str:
        """The plan's ``ticks``, ``start`` and ``steps``, as ``tickpath solve --json`` prints them."""
        return self._source.to_json()

    def _saved(self) -> _Saved:
        return _Saved(self.to_json(), self._source.poses())


class _Part(_Route):
    """A plan that is not the whole answer to its level."""

    ticks: int

    def __init__(self, plan: _native.Plan) -> None:
        self.ticks = plan.ticks()
        self._source = plan

    def __repr__(self) -> str:
        x, y = self.poses[-1]
        return f"<{type(self).__name__}: to ({x}, {y}), ticks={self.ticks}>"

    def __getstate__(self) -> dict[str, Any]:
        return {"ticks": self.ticks, "_source": self._saved()}


class Nearest(_Part):
    """The fastest plan to the reachable pose that is closest to an unreachable goal."""


class AgentPlan(_Part):
    """One agent's part of a fleet's plan, with ``ticks``, ``seconds``, ``steps`` and the rest as in a ``Result``.

    Attributes:
        name: The agent's name.
        status, limit: Those of the fleet. It is the fleet's plan that is proved fastest, and not each part of it.
    """

    def __init__(self, name: str, plan: _native.Plan, fleet: "Result") -> None:
        super().__init__(plan)
        self.name = self._agent = name
        self.status = fleet.status
        self.limit = fleet.limit
        self._fleet = fleet

    def columns(self) -> dict[str, list[Any]]:
        """Its own rows of the fleet's columns."""
        rows = self._fleet._rows_by_agent[self.name]
        return {name: values[rows] for name, values in self._fleet._columns.items()}

    def save(self, path: str | os.PathLike[str]) -> None:
        """As the fleet's ``save``, with this agent picked out."""
        self._fleet.save(path, pick=self.name)

    def to_text(self) -> str:
        """Its route drawn on the map."""
        return self._fleet.to_text(pick=self.name)

    def _repr_svg_(self) -> str:
        return self._fleet._scene(self.name).to_svg()

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: vars(self)[name] for name in ("name", "_agent", "status", "limit", "_fleet")}
        return {**super().__getstate__(), **kept}


class Result(_Route):
    """The result of a search, for one body or for a fleet.

    Attributes:
        status: ``"solved"`` (the plan is proved fastest), ``"unreachable"`` (proved), or ``"stopped"`` by a limit.
        ticks: The length of the plan, if there is one. A stopped search may have a plan that is not the fastest. For a
            fleet it is the ``sum`` or the ``makespan``, whichever the level asks for.
        lower_bound: No plan takes fewer ticks than this.
        limit: What stopped the search, if anything did: time, memory, ticks, or within for a plan that is near enough.
        stuck: If a fleet was stopped with no plan, ``(name, (x, y))`` for each agent that was stuck, the worst first.
        nearest: For an unreachable goal, the plan that gets closest, if that was asked for.
        agents: In a fleet, each agent's plan by its name.
    """

    def __init__(
        self,
        outcome: _native.Outcome,
        level: Callable[[], _native.Level],
        limits: _convert.Limits,
        trip: Trip | None = None,
    ) -> None:
        self.status = outcome.status()
        self.ticks = outcome.ticks()
        self.lower_bound = outcome.lower_bound()
        self.limit = outcome.limit()
        self.stuck = outcome.stuck()
        nearest = outcome.nearest()
        self.nearest = None if nearest is None else Nearest(nearest)
        self.agents = {name: AgentPlan(name, plan, self) for name, plan in outcome.agents()}
        self._source = outcome
        self._level = level
        self._limits = limits
        self._trip = trip

    def _read_steps(self) -> list[Step]:
        if not self.agents:
            return super()._read_steps()
        return sorted((step for plan in self.agents.values() for step in plan.steps), key=lambda step: step.tick)

    def _read_poses(self) -> NDArray[np.int64]:
        if not self.agents:
            return super()._read_poses()
        return np.array([step.at for step in self.starts + self.steps], dtype=np.int64)

    @property
    def starts(self) -> list[Step]:
        """The start of each agent, or that of the one body. With no plan there are none."""
        starts = [plan.start for plan in self.agents.values()] or [self.start]
        return [start for start in starts if start is not None]

    @property
    def sum(self) -> int | None:
        """The sum of the ticks that the agents take. For one body, that is its ticks."""
        return sum(plan.ticks for plan in self.agents.values()) if self.agents else self.ticks

    @property
    def makespan(self) -> int | None:
        """The ticks until the last agent is done. For one body, that is its ticks."""
        return max(plan.ticks for plan in self.agents.values()) if self.agents else self.ticks

    @property
    def sum_seconds(self) -> float | None:
        """The ``sum`` in seconds, if the level has units or any quantity with a time in it."""
        return self._data.get("sum_seconds") if self.agents else self.seconds

    @property
    def makespan_seconds(self) -> float | None:
        """The ``makespan`` in seconds, likewise: the time until the last agent is done."""
        return self._data.get("makespan_seconds") if self.agents else self.seconds

    def columns(self) -> dict[str, list[Any]]:
        """The table that ``save`` writes as ``.csv``, with a list for each column: ``pd.DataFrame(result.columns())``.

        A missing number is NaN, and missing text is None. A fleet's first column is ``agent``.
        """
        return {name: values.copy() for name, values in self._columns.items()}

    @cached_property
    def _columns(self) -> dict[str, list[Any]]:
        return self._scene().columns()

    @cached_property
    def _rows_by_agent(self) -> dict[str, slice]:
        ends = accumulate(len(plan.poses) for plan in self.agents.values())
        return {name: slice(*rows) for name, rows in zip(self.agents, pairwise([0, *ends]), strict=True)}

    @cached_property
    def reason(self) -> Reason | None:
        """Why the level is unreachable, if it is. A planner works that out when it is first asked."""
        reason = self._explained().reason()
        return None if reason is None else Reason(*map(_frozen, reason))

    @cached_property
    def _sentence(self) -> str:
        return self._explained().sentence()

    def _explained(self) -> _native.Outcome:
        """What needs this is worked out before pickling, since the native outcome is not pickled."""
        assert isinstance(self._source, _native.Outcome)
        self._source.work_out(self._limits)
        return self._source

    def to_json(self) -> str:
        """The result as ``tickpath solve --json`` prints it."""
        return self._source.text if isinstance(self._source, _Saved) else self._explained().to_json()

    def _scene(self, pick: str | None = None) -> _native.Scene:
        level = self._level() if self._trip is None else self._level().making(self._trip)
        if not isinstance(self._source, _Saved):
            return level.scene(self._explained(), pick, self._limits)
        if self.ticks is not None:
            return level.scene_of_plan(self.to_json(), pick)
        # Where the body can go is not pickled, so it is worked out again. A stopped search is not run again.
        limits = _convert.limits(0 if self.status == "stopped" else None)
        return level.scene(level.solve(self.nearest is not None, None, limits), pick, self._limits)

    def save(self, path: str | os.PathLike[str], *, pick: str | None = None) -> None:
        """Writes a picture, or the route. ``pick`` names the agent of a fleet to pick out.

        A picture is a page that plays the plan (``.html``), a still (``.svg``) or an animation (``.gif``). The route is
        a table of steps (``.csv``), a ROS ``nav_msgs/Path`` (``.yaml``) or orders (``.orders.json``). With no plan it
        is empty. A path is refused if the plan is more than its poses, as when it has a wait.
        """
        save_beside(self._level(), path, lambda: self._scene(pick))

    def orders(self) -> dict[str, Any]:
        """The plan as orders, which stay safe however late any robot runs: the data of a ``.orders.json`` file."""
        if self.ticks is None:
            raise InputError(f"there is no plan to give orders for: {self._sentence}")
        level = self._level() if self._trip is None else self._level().making(self._trip)
        return dict(json.loads(level.orders(self.to_json())))

    def to_text(self, *, pick: str | None = None) -> str:
        """The route drawn on the map. In a fleet it is that of the agent that is picked out."""
        return self._scene(pick).to_text()

    def _repr_svg_(self) -> str:
        return self._scene().to_svg()

    def __repr__(self) -> str:
        return f"<Result: {self._sentence}>"

    def __getstate__(self) -> dict[str, Any]:
        # The steps are read again from the saved text.
        kept = {name: value for name, value in vars(self).items() if name not in ("steps", "_data", "_columns")}
        worked_out = {"reason": self.reason, "_sentence": self._sentence}
        return {**kept, **worked_out, "_source": self._saved(), "_level": self._level().to_bytes()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._level = lambda: _native.Level.from_bytes(state["_level"])
