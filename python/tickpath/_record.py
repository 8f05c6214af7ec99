"""The record of a shift."""

import json
import os
from functools import cached_property
from typing import Any, Literal

from . import _convert, _native
from ._result import save_beside


class Record:
    """What happened in one run of a shift. ``print`` gives what ``tickpath simulate`` does.

    Times are in seconds, and rates in jobs an hour. With no real times, they are in ticks and in jobs for each 1,000.

    Attributes:
        status: ``"finished"``, ``"jammed"``, ``"unreachable"`` if a job is out of reach, or ``"stopped"`` by a limit.
        finished, backlog: How many jobs were dropped, and how many were released and not dropped.
        rate: The jobs that were dropped, as a rate.
        mean, p95: The mean and the 95th percentile of the time from release to drop, if any job was dropped.
        shares: The shares of the robots' time that are ``driving``, ``waiting``, ``working`` and ``idle``.
        waits: The three cells with the most waiting, each with that time.
        ceiling: A rate that no dispatcher could pass. It is ``ceiling_set_by`` the ``"stations"`` or the ``"robots"``.
    """

    def __init__(self, record: _native.Record, shift: _native.Shift, level: _native.Level) -> None:
        self._record = record
        self._shift = shift
        self._level = level
        self._text = record.text()
        status, counts = record.counts()
        self.status: Literal["finished", "jammed", "unreachable", "stopped"] = status
        self.robots, self.seed, self.ticks, self.finished, self.backlog = counts
        self.seconds: float | None = shift.seconds(self.ticks)
        summary = record.summary()
        self.rate: float = summary["rate"]
        self.mean: float | None = summary["mean"]
        self.p95: float | None = summary["p95"]
        self.shares: dict[str, float] = summary["shares"]
        self.waits: list[tuple[tuple[int, int], float]] = [((x, y), time) for (x, y), time in summary["waits"]]
        self.ceiling: float | None = summary["ceiling"]
        self.ceiling_set_by: Literal["stations", "robots"] | None = summary["ceiling_set_by"]

    def row(self) -> dict[str, Any]:
        """Its figures as one row of a table: ``pd.DataFrame(record.row() for record in records)``."""
        names = ("robots", "seed", "status", "finished", "backlog", "rate", "mean", "p95", "ceiling", "ceiling_set_by")
        return {name: getattr(self, name) for name in names} | self.shares

    def columns(self) -> dict[str, list[Any]]:
        """A row for each job, as ``save`` writes to ``.csv``: ``pd.DataFrame(record.columns())``."""
        return self._scene().columns()

    def to_json(self) -> str:
        """The object that ``tickpath simulate --json`` prints."""
        return self._json

    def to_dict(self) -> dict[str, Any]:
        """The same as Python's own values."""
        return dict(json.loads(self._json))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the replay (``.html``), the heat map of waiting (``.svg``), or a row for each job (``.csv``)."""
        save_beside(self._level, path, self._scene)

    @cached_property
    def _json(self) -> str:
        return self._record.to_json()

    def _scene(self) -> _native.Scene:
        return self._shift.scene(self._record)

    def _repr_svg_(self) -> str:
        return self._scene().to_svg()

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Record: {self._text.splitlines()[0]}>"

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: value for name, value in vars(self).items() if name not in ("_record", "_shift")}
        return {**kept, "_json": self._json, "_level": self._level.to_bytes()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._level = _native.Level.from_bytes(state["_level"])
        self._shift = self._level.shift(self.robots, _convert.limits())
        self._record = self._shift.record(self._json)
