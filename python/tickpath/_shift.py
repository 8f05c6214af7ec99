"""A fleet that is given jobs as they come: simulated, or led a step at a time."""

import warnings
from typing import Any, Literal

from . import _convert, _native, _queries
from ._convert import Source
from ._level import Level, LevelWarning
from ._native import InputError
from ._record import Record

# A place as a level file has it: a cell, a symbol, {"metres": [x, y]}, {"from": ..., "to": ...}, or a list of those.
Place = Any


def _shift(level: Level, robots: int | None, limits: _convert.Limits) -> _native.Shift:
    shift = level._level.shift(None if robots is None else _convert.whole(robots, "robots"), limits)
    for warning in shift.warnings():
        warnings.warn(warning, LevelWarning, stacklevel=3)
    return shift


def _time(time: int | str | None, name: str) -> str | None:
    return None if time is None else str(_queries.time(time, name))


def simulate(
    source: Source | Level | None,
    time: int | str | None = None,
    *,
    robots: int | None = None,
    seed: int = 0,
    late: str | None = None,
    effort: int | None = None,
    think: float | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    **options: Any,
) -> Record:
    """Runs a shift, on one thread.

    Args:
        source: A level with a fleet and jobs, as ``Level`` takes it.
        time: How long, such as ``"1h"``. By default, until the last job is dropped.
        robots: So many, in place of the level's own number.
        seed: Chooses the jobs that come at a rate, and the moves that are late.
        late: Holds each move up with a chance for a time, such as ``"5%:2s"``.
        effort: Counted work for each decision. The same seed and effort give the same record.
        think: Or the seconds to spend, on average, on each second of the shift, or on each tick if it has no units.
        time_limit, memory_limit: Seconds and bytes after which the record is "stopped", and has what happened so far.
        **options: The keywords of ``Level``.

    Raises:
        InputError: The level is wrong. A jam and a job that no robot can reach are results, not errors.
    """
    if not isinstance(late, str | None):
        raise InputError(f'late must be a string, such as late="5%:2s", not {late!r}')
    level = Level(source, **options)
    limits = _convert.limits(time_limit, memory_limit, 1)
    shift = _shift(level, robots, limits)
    effort = None if effort is None else _convert.whole(effort, "effort")
    asked = (_time(time, "time"), _convert.whole(seed, "seed"), late, effort, think)
    return Record(shift.simulate(asked, limits), shift, level._level)


class Dispatcher:
    """The engine of ``simulate``, for a fleet that you drive.

    In a loop: add the jobs that have come, report how many legs each robot has finished, advance the clock, and send
    each robot its orders. A leg that has been given is never taken back. It is for one thread at a time.

    Args:
        source: A level with a fleet, as ``Level`` takes it. Its own jobs come at their releases.
        robots: So many, in place of the level's own number.
        horizon: Robots are told what they are to begin within this time, by default 5 s or 5 ticks. It should be longer
            than the time between two calls of ``advance``.
        **options: The keywords of ``Level``.
    """

    def __init__(
        self,
        source: Source | Level | None,
        *,
        robots: int | None = None,
        horizon: int | str | None = None,
        **options: Any,
    ) -> None:
        self._shift = _shift(Level(source, **options), robots, _convert.limits())
        self._dispatcher = self._shift.dispatcher(_time(horizon, "horizon"))

    @property
    def robots(self) -> list[str]:
        """The names of the robots."""
        return self._shift.robots()

    @property
    def tick(self) -> int:
        """The clock."""
        return self._dispatcher.tick()

    @property
    def seconds(self) -> float | None:
        """The clock in seconds, if the level has real times."""
        return self._shift.seconds(self.tick)

    def add_job(
        self,
        source: Place,
        to: Place = None,
        *,
        name: str | None = None,
        release: int | str | None = None,
        pick: int | str | None = None,
        drop: int | str | None = None,
        load: int | None = None,
        reach: int | str | None = None,
        cover: Literal["any", "all", "center"] | None = None,
        facing: str | None = None,
    ) -> str:
        """Adds a job from one place to another, and gives its name. The keywords are the keys of ``[[job]]``.

        Raises:
            InputError: The job is wrong, or no robot can reach it.
        """
        places = {"from": source, "to": to, "reach": reach, "cover": cover, "facing": facing}
        keys = places | {"name": name, "release": release, "pick": pick, "drop": drop, "load": load}
        given = {key: value for key, value in keys.items() if value is not None}
        return self._dispatcher.add_job(_convert.plain(given, "the job"))

    def report(self, robot: str, finished: int) -> None:
        """Says where a robot really is along its orders: it has finished so many legs in all, and no more.

        From then on the others give way if it is late. One that never reports is taken to be on time.
        """
        self._dispatcher.report(str(robot), _convert.whole(finished, "finished"))

    def place(self, robot: str, at: Place, facing: str) -> None:
        """Says that a robot with no legs left stands somewhere else, as after it was moved by hand."""
        self._dispatcher.place(str(robot), _convert.plain(at, "the place"), facing)

    def close(self, place: Place) -> None:
        """Keeps robots off some cells. One that has been told to drive over them still does."""
        self._dispatcher.set_closed(_convert.plain(place, "the place"), True)

    def open(self, place: Place) -> None:
        """Opens cells that ``close`` has closed."""
        self._dispatcher.set_closed(_convert.plain(place, "the place"), False)

    def advance(self, time: int | str) -> None:
        """Advances the clock by a time such as ``"1s"``, or by 0, and makes every decision that falls due."""
        self._dispatcher.advance(str(_queries.time(time, "time")))

    def orders(self, robot: str) -> list[dict[str, Any]]:
        """A robot's legs that are not finished, as in a file of orders. Each has its number in the shift as ``leg``."""
        first, legs = self._dispatcher.orders(str(robot))
        return [{"leg": number, **leg} for number, leg in enumerate(legs, first)]

    def jobs(self) -> list[dict[str, Any]]:
        """The jobs that have been released, as in a record. One has its ``robot`` as soon as it is given out."""
        return self._dispatcher.jobs()

    def __repr__(self) -> str:
        return f"<Dispatcher: {len(self.robots)} robots at tick {self.tick}>"
