"""A level that is played a move at a time."""

from typing import Any

from . import _convert, _native
from ._native import InputError
from ._result import Step, _step


class Game:
    """One body in a level, moved an action at a time by the verifier's rules. ``Level.play`` gives one.

    A game is for one thread at a time. ``copy.copy`` gives another that goes its own way.
    """

    def __init__(self, level: _native.Level, limits: _convert.Limits) -> None:
        self._level = level
        self._limits = limits
        self._game = level.game()

    def moves(self) -> list[str]:
        """The actions that are legal now, named as in a list of moves. Once it is won there are none."""
        return self._game.moves()

    def step(self, move: str) -> list[Step]:
        """Makes one move and all that it forces, and returns those steps. Unless it wins, the chasers then go.

        Raises:
            InputError: The move is illegal, or ends caught. Nothing has changed.
        """
        if not isinstance(move, str):
            raise InputError(f'a move is a string such as "east", not {move!r}')
        return [_step(entry) for entry in self._game.step(move).data()["steps"]]

    def undo(self) -> None:
        """Takes back the last ``step``. At the start it does nothing."""
        self._game.undo()

    def restart(self) -> None:
        """Takes back every ``step``."""
        self._game.restart()

    def hint(
        self, *, time_limit: float | None = None, memory_limit: int | None = None, threads: int | None = None
    ) -> str | None:
        """The first move of a fastest finish, or None if the level is won or cannot be. A limit raises ``Stopped``.

        Along that finish, later hints take no search. A limit that is given replaces the game's own for this call.
        """
        return self._game.hint(self._limits_with(time_limit, memory_limit, threads))

    def winnable(
        self, *, time_limit: float | None = None, memory_limit: int | None = None, threads: int | None = None
    ) -> bool | None:
        """Whether the level is won, or still can be. It is None if a limit comes first."""
        return self._game.winnable(self._limits_with(time_limit, memory_limit, threads))

    def _limits_with(self, time_limit: float | None, memory_limit: int | None, threads: int | None) -> _convert.Limits:
        own_time, own_memory, own_threads, _, _ = self._limits
        return _convert.limits(
            own_time if time_limit is None else time_limit,
            own_memory if memory_limit is None else memory_limit,
            own_threads if threads is None else threads,
        )

    @property
    def tick(self) -> int:
        """The clock."""
        return self._game.tick()

    @property
    def at(self) -> tuple[int, int]:
        """The top-left cell of the body's box, ``(x, y)``."""
        return self._game.at()

    @property
    def facing(self) -> str:
        """The name of the body's facing."""
        return self._game.facing()

    @property
    def won(self) -> bool:
        """Whether a plan may end here."""
        return self._game.won()

    @property
    def crates(self) -> list[tuple[int, int]]:
        """Where the crates are. One that has filled a hole is gone."""
        return self._game.crates()

    @property
    def pieces(self) -> dict[str, tuple[int, int]]:
        """The top-left cell of each piece's box, by its name."""
        return dict(self._game.pieces())

    @property
    def chasers(self) -> dict[str, tuple[int, int]]:
        """Each chaser's cell, by its name."""
        return dict(self._game.chasers())

    @property
    def tokens(self) -> list[int]:
        """How many tokens are held, for each ``[[token]]`` table."""
        return self._game.tokens()

    @property
    def flags(self) -> list[str]:
        """The names of the flags that are on."""
        return self._game.flags()

    @property
    def items(self) -> list[str]:
        """The names of the items held, in the order of their taking."""
        return self._game.items()

    @property
    def history(self) -> list[str]:
        """The moves so far, as ``moves=`` takes them."""
        return self._game.history()

    def to_text(self) -> str:
        """The map as things stand. Of a large one, it has the part around the body."""
        return self._game.to_text()

    def _repr_svg_(self) -> str:
        return self._game.scene().to_svg()

    def __repr__(self) -> str:
        return f"<Game: {'won at ' if self.won else ''}tick {self.tick}, at {self.at} facing {self.facing!r}>"

    def __copy__(self) -> "Game":
        other = type(self).__new__(type(self))
        vars(other).update(vars(self), _game=self._game.copy())
        return other

    def __deepcopy__(self, _memo: dict[int, Any]) -> "Game":
        # The level never changes, so the copies can share it.
        return self.__copy__()

    def __getstate__(self) -> tuple[bytes, _convert.Limits, list[str]]:
        return self._level.to_bytes(), self._limits, self.history

    def __setstate__(self, state: tuple[bytes, _convert.Limits, list[str]]) -> None:
        level, limits, history = state
        Game.__init__(self, _native.Level.from_bytes(level), limits)
        for move in history:
            self._game.step(move)
