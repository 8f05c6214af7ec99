"""Several bodies on one map."""

import json
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsIndex

from . import _convert, _native
from ._convert import Cell, Source
from ._level import Level, LevelWarning, Verdict, _plan_text
from ._native import InputError
from ._result import Reason, _Beginning, _with_tuples, save_beside

_Agent = Mapping[str, Any] | Sequence[Cell]
_Path = str | os.PathLike[str]


class Fleet:
    """A level with several agents, each with a body, a goal and items of its own. It is checked at once.

    Args:
        source: What ``Level`` takes, or the path of a Moving AI scenario.
        agents: For a scenario, how many of its queries to take. Otherwise, agents to add to the source's: each is a
            pair of cells, ``(start, goal)``, or a dict shaped like an ``[[agent]]`` table.
        map: The map of a scenario, if it is not the one that the scenario names.
        gap: Two agents may not hold one cell at ticks that are at most this far apart. It may be a time: ``"0.5s"``.
        minimize: Whether the answer is the sum of the agents' times, or the longest of them.
        **options: ``body``, ``turn``, ``costs`` and the other keywords of ``Level``. They hold for every agent, but
            ``body`` only for those that have no shape of their own.
    """

    def __init__(
        self,
        source: Source | Level | None = None,
        agents: int | Iterable[_Agent] | None = None,
        *,
        map: _Path | None = None,
        gap: int | str | None = None,
        minimize: Literal["sum", "makespan"] | None = None,
        **options: Any,
    ) -> None:
        if isinstance(source, str | os.PathLike) and os.fspath(source).lower().endswith(".scen"):
            source, agents = _scenario(source, agents, map), None
        elif map is not None:
            raise InputError("map= goes with a scenario, whose file ends in .scen")
        if not isinstance(agents, Iterable | None):
            raise InputError("a number of agents goes with a scenario; give a list of (start, goal) pairs or of dicts")
        self._level = Level(source, **options)._level.with_agents(
            [_agent_text(agent, number) for number, agent in enumerate(() if agents is None else agents)],
            gap if isinstance(gap, str | None) else _convert.whole(gap, "gap"),
            None if minimize is None else json.dumps(str(minimize)),
        )
        self._fleet = self._level.fleet()
        for warning in self._fleet.warnings():
            warnings.warn(warning, LevelWarning, stacklevel=2)

    @property
    def names(self) -> list[str]:
        """The agents' names, in order."""
        return self._fleet.names()

    def solve(
        self,
        *,
        time_limit: float | None = None,
        memory_limit: int | None = None,
        threads: int | None = None,
        within: str | None = None,
    ) -> "FleetResult":
        """Finds the fastest plans that do not collide, or proves that there are none.

        The keywords are those of ``tickpath.solve``. A proof for a large fleet is out of reach, so give ``time_limit``
        or ``within``: a first plan comes soon, and is improved until then.
        """
        return FleetResult(self, self._fleet.solve(_convert.limits(time_limit, memory_limit, threads, within)))

    def verify(self, plan: "FleetResult | Mapping[str, Any] | _Path") -> Verdict:
        """Replays a result, or a plan as a dict, JSON text or a file. It names the first illegal step or collision."""
        violation = self._fleet.verify(plan.to_json() if isinstance(plan, FleetResult) else _plan_text(plan))
        if violation is None:
            return Verdict(True)
        step, cell, message, agents, tick = violation
        return Verdict(False, step, cell, message, tuple(agents), tick)

    def info(self) -> str:
        """What was read, as ``tickpath info`` prints it."""
        return self._level.info()

    def __getstate__(self) -> bytes:
        return self._level.to_bytes()

    def __setstate__(self, data: bytes) -> None:
        self._level = _native.Level.from_bytes(data)
        self._fleet = self._level.fleet()


def _scenario(path: _Path, agents: object, map_file: _Path | None) -> Level:
    if not isinstance(agents, SupportsIndex):
        raise InputError("a scenario needs the number of its queries to take, such as agents=100")
    level = Level.__new__(Level)
    level._level = _native.Level.from_scenario(path, _convert.whole(agents, "agents"), map_file)
    return level


def _agent_text(agent: _Agent, number: int) -> str:
    if isinstance(agent, Mapping):
        return _convert.to_json(agent)
    try:
        start, goal = agent
    except (TypeError, ValueError) as cause:
        raise InputError(
            f"agents[{number}] must be a pair of cells, (start, goal), or a dict, not {agent!r}"
        ) from cause
    places = {"start": start, "goal": goal}
    return json.dumps({key: {"at": _convert.cell(at, f"the {key} of agents[{number}]")} for key, at in places.items()})


class AgentPlan(_Beginning):
    """One agent's part of a fleet's plan, with ``ticks``, ``steps`` and ``poses`` as in a ``Result``."""


class FleetResult:
    """The result of the search for a fleet. No plan in it ever collides.

    Attributes:
        status: ``"solved"`` (proved fastest), ``"unreachable"`` (proved), or ``"stopped"`` by a limit.
        ticks: The sum or the makespan of the plan, whichever the level asks for, if there is a plan.
        sum: The sum of the ticks at which the agents' plans end.
        makespan: The tick at which the last of them ends.
        lower_bound: No plan takes fewer ticks than this.
        limit: What stopped the search, if anything did: time, memory, or within for a plan that is near enough.
        reason: Why there is no plan, if that is proved.
        agents: Each agent's plan, by its name.
    """

    def __init__(self, fleet: Fleet, outcome: _native.FleetOutcome) -> None:
        self._fleet = fleet
        self._outcome: _native.FleetOutcome | None = outcome
        self._text = outcome.to_json()
        self._sentence = outcome.sentence()
        data = json.loads(self._text)
        self.status: Literal["solved", "unreachable", "stopped"] = data["status"]
        self.ticks: int | None = data.get("ticks")
        self.sum: int | None = data.get("sum")
        self.makespan: int | None = data.get("makespan")
        self.lower_bound: int | None = data.get("lower_bound", self.ticks)
        self.limit: str | None = data.get("limit")
        self.reason = _reason(data["reason"]) if "reason" in data else None
        self.agents = {name: AgentPlan(plan) for name, plan in outcome.agents()}

    def to_json(self) -> str:
        """The result as ``tickpath solve --json`` prints it."""
        return self._text

    def _scene(self, pick: str | None = None) -> _native.Scene:
        fleet = self._fleet._fleet
        if self._outcome is None and self.ticks is not None:
            return fleet.scene_of_plan(self._text, pick)
        # The native outcome is not pickled, so a reason is found again. A stopped search is not run again.
        outcome = self._outcome or fleet.solve(_convert.limits(0 if self.status == "stopped" else None))
        return fleet.scene(outcome, pick)

    def save(self, path: _Path, *, pick: str | None = None) -> None:
        """Writes a picture or the routes, as ``Result.save`` does. ``pick`` names the agent to pick out."""
        save_beside(self._fleet._level, path, lambda: self._scene(pick))

    def to_text(self, *, pick: str | None = None) -> str:
        """The fleet drawn on the map, with the route of the agent that is picked out."""
        return self._scene(pick).to_text()

    def _repr_svg_(self) -> str:
        return self._scene().to_svg()

    def __repr__(self) -> str:
        return f"<FleetResult: {self._sentence}>"

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_outcome": None}


def _reason(entry: dict[str, Any]) -> Reason:
    """``agents`` says all that ``agent`` does."""
    return Reason(**{key: value for key, value in _with_tuples(entry).items() if key != "agent"})
