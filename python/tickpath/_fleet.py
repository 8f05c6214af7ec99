"""Several bodies on one map."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsIndex

from . import _convert, _native, _queries, _tables
from ._convert import Cell, Source
from ._level import Level
from ._native import InputError

_Agent = Mapping[str, Any] | Sequence[Cell]
_Path = str | os.PathLike[str]


class Fleet(Level):
    """A ``Level`` with several agents, each with a body, a goal and items of its own. It is checked at once.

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
        super().__init__(source, **options)
        held = _tables.Held(self._level.held_names())
        level = self._level.with_agents(
            [_agent_table(agent, number, held) for number, agent in enumerate(() if agents is None else agents)],
            _queries.time(gap, "gap"),
            None if minimize is None else str(minimize),
        )
        self._level = held.given_to(level)
        if not self._level.is_fleet():
            raise InputError("the level has no [[agent]] tables, so it is no fleet")
        self._prepare(_convert.limits())

    @property
    def names(self) -> list[str]:
        """The agents' names, in order."""
        return self._level.names()


def _scenario(path: _Path, agents: object, map_file: _Path | None) -> Level:
    if not isinstance(agents, SupportsIndex):
        raise InputError("a scenario needs the number of its queries to take, such as agents=100")
    level = Level.__new__(Level)
    level._level = _native.Level.from_scenario(path, _convert.whole(agents, "agents"), map_file)
    return level


def _agent_table(agent: _Agent, number: int, held: _tables.Held) -> object:
    if isinstance(agent, Mapping):
        key = f"agents[{number}]"
        return _convert.plain(held.taken_from(agent, key), key)
    try:
        start, goal = agent
    except (TypeError, ValueError) as cause:
        raise InputError(
            f"agents[{number}] must be a pair of cells, (start, goal), or a dict, not {agent!r}"
        ) from cause
    places = {"start": start, "goal": goal}
    return {key: {"at": _convert.cell(at, f"the {key} of agents[{number}]")} for key, at in places.items()}
