"""A crowd's events, which are noted cheaply and spelled out only if they are read."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flipsheet.playback.crowd.tables import Ints, Tables
from flipsheet.playback.track import Event
from flipsheet.playback.trail import MOST_EVENTS


class Notes:
    """Runs of `Tables.events` that members went through, in order of time."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.moves: list[tuple[int, Ints, Ints]] = []
        """Plain moves, which follow any runs: a block's first id, rows in it, and nodes left."""
        self.runs: list[tuple[Ints, Any, Any, Any]] = []

    def add(self, ids: Ints, start: Ints | int, end: Ints | int, times: Ints | int = 1) -> None:
        if len(ids):
            self.runs.append((ids, start, end, times))


class CrowdEvents:
    """The events of one update, as arrays of equal length: by member, and for each in order.

    Each member has its latest 10,000 at most. Iterating gives `(id, Event)` pairs.
    """

    def __init__(self, notes: Notes) -> None:
        self._notes = notes

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[tuple[int, Event]]:
        ids, numbers = self._spelled_out
        events = map(self._notes.tables.events.__getitem__, numbers.tolist())
        return zip(ids.tolist(), events, strict=True)

    def named(self, name: str) -> Ints:
        """The id of the member for each event of this name: a mark's, "looped" or "finished"."""
        return self.ids[self.name == name]  # type: ignore[no-any-return]

    @property
    def ids(self) -> Ints:
        return self._spelled_out[0]

    @cached_property
    def kind(self) -> NDArray[np.object_]:
        return self._column("kind")

    @cached_property
    def name(self) -> NDArray[np.object_]:
        return self._column("name")

    @cached_property
    def animation(self) -> NDArray[np.object_]:
        return self._column("animation")

    @cached_property
    def step(self) -> NDArray[np.object_]:
        return self._column("step")

    @cached_property
    def data(self) -> NDArray[np.object_]:
        return self._column("data")

    def _column(self, field: str) -> NDArray[np.object_]:
        numbers, uses = np.unique(self._spelled_out[1], return_inverse=True)
        values = (getattr(self._notes.tables.events[number], field) for number in numbers.tolist())
        return np.fromiter(values, object, len(numbers))[uses]

    @cached_property
    def _spelled_out(self) -> tuple[Ints, Ints]:
        """Each event's member, and its number in `Tables.events`."""
        node = self._notes.tables.node
        moves = [
            (first + rows, node["move_start"][was], node["move_end"][was], 1)
            for first, rows, was in self._notes.moves
        ]
        runs = [np.stack(np.broadcast_arrays(*run)) for run in self._notes.runs + moves]
        table = np.concatenate([np.empty((4, 0), np.int64), *runs], axis=1)
        table = table[:, table[2] > table[1]]
        ids, start, end, times = table[:, np.argsort(table[0], kind="stable")]

        length = end - start
        sent = np.cumsum(length * times)
        later = sent[np.searchsorted(ids, ids, "right") - 1] - sent  # The same member's.
        kept = np.clip(MOST_EVENTS - later, 0, length * times)
        run = np.repeat(np.arange(len(ids)), kept.astype(np.intp))
        from_end = np.cumsum(kept)[run] - np.arange(len(run))
        return ids[run], start[run] + -from_end % length[run]
