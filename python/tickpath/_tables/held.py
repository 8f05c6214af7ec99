"""Takes the tables out of a level's keys, and leaves the names of files in their place."""

from collections.abc import Iterable, Mapping
from typing import Any

from .. import _native
from . import text

# A frame right under one of these is short for [{"file": frame}].
_LISTS = ("item", "job")
# The user's own keys, in which `file` means nothing to us.
_OPAQUE = ("meta", "legend")


class Held:
    """The tables of one level, as texts by the names that stand for them."""

    def __init__(self, taken_names: Iterable[str] = ()) -> None:
        self._texts: dict[str, str] = {}
        self._taken_names = set(taken_names)

    def taken_from(self, keys: Mapping[str, Any], path: str = "") -> dict[str, Any]:
        """The same keys, with a name for each table under a ``file``, however deep that lies."""
        return {key: self._value(key, value, f"{path}.{key}" if path else key) for key, value in keys.items()}

    def given_to(self, level: _native.Level) -> _native.Level:
        """The level, with the texts that its names stand for."""
        return level.holding(list(self._texts.items())) if self._texts else level

    def _value(self, key: object, value: Any, path: str) -> Any:
        if path in _OPAQUE:
            return value
        if key == "file" and text.is_table(value):
            return self._name_of(value, path)
        if key in _LISTS and text.is_frame(value):
            return [{"file": self._name_of(value, path)}]
        if key in _LISTS and isinstance(value, list | tuple) and any(map(text.is_frame, value)):
            value = [{"file": part} if text.is_frame(part) else part for part in value]
        if isinstance(value, Mapping):
            return self.taken_from(value, path)
        # Lists of cells may be long, and hold no table.
        if isinstance(value, list | tuple) and value and isinstance(value[0], Mapping):
            return [self._value(number, part, f"{path}[{number}]") for number, part in enumerate(value)]
        return value

    def _name_of(self, table: object, path: str) -> str:
        written = text.of_grid(table, path) if path == "map.file" else text.of_list(table, path)
        # A fleet that is given more agents counts them from 0 again.
        while text.file_name(path) in self._taken_names:
            path += "'"
        self._texts[text.file_name(path)] = written
        return text.file_name(path)
