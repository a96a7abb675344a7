"""Reads little-endian fields in order, and refuses to run past their end."""

from __future__ import annotations

import struct
from typing import Any

from flipsheet.sources.report import Place


class Cursor:
    __slots__ = ("_data", "_position", "label", "place")

    def __init__(self, data: memoryview, place: Place, label: str) -> None:
        self._data = data
        self._position = 0
        self.place = place
        self.label = label
        """What a message calls these bytes."""

    def take(self, count: int) -> memoryview:
        start, self._position = self._position, self._position + count
        if count < 0 or self._position > len(self._data):
            raise self.place.error(f"{self.label} ends too soon; the file is cut short or damaged")
        return self._data[start : self._position]

    def rest(self) -> memoryview:
        return self.take(len(self._data) - self._position)

    def part(self, count: int, label: str) -> Cursor:
        """A cursor over the next `count` bytes, which this one skips."""
        return Cursor(self.take(count), self.place, label)

    def fields(self, layout: str) -> tuple[Any, ...]:
        """Values in the notation of the `struct` module."""
        layout = "<" + layout
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def integer(self, layout: str) -> int:
        return int(self.fields(layout)[0])

    def text(self) -> str:
        return str(self.take(self.integer("H")), "utf-8", "replace")
