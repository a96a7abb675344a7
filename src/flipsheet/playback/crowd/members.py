"""The members' state: an array for each of Playhead's fields, and for how each is drawn."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from flipsheet.playback.crowd.tables import NONE, Ints

# Little spare room, since a million members are meant to fit in 100 MB.
_GROWTH = 1.125


class Members:
    """Indexed by id. A removed member keeps its row, on node NONE, until `claim` hands it out."""

    def __init__(self) -> None:
        self.node: Ints = np.empty(0, np.intp)  # `take` refuses wider indices on 32 bits.
        self.left = np.empty(0, np.float64)  # Infinite for the finished and the removed.
        self.passes = np.empty(0, np.int64)
        self.steps_before = np.empty(0, np.uint32)
        self.unsent = np.empty(0, np.int32)
        self.next = np.empty(0, np.int32)
        self.before = np.empty(0, np.int32)
        self.before_choice = np.empty(0, np.int32)
        self.heading = np.empty(0, np.int8)
        self.facing = np.empty(0, np.int8)  # An index into FACINGS.
        self.finishing = np.empty(0, np.bool_)
        self.finished = np.empty(0, np.bool_)
        self.paused = np.empty(0, np.bool_)
        self.speed = np.empty(0, np.float64)
        self.position = np.empty((0, 2), np.float32)
        self.scale = np.empty((0, 2), np.float32)
        self.rotation = np.empty(0, np.float32)
        self.flip_x = np.empty(0, np.bool_)
        self.flip_y = np.empty(0, np.bool_)
        self.tint = np.empty((0, 3), np.uint8)
        self.opacity = np.empty(0, np.uint8)
        # The arrays above are the used part of these.
        self._storage: dict[str, NDArray[Any]] = dict(vars(self))
        self.count = 0

    def __getstate__(self) -> tuple[dict[str, NDArray[Any]], int]:
        return {name: getattr(self, name) for name in self._storage}, self.count

    def __setstate__(self, state: tuple[dict[str, NDArray[Any]], int]) -> None:
        """Copied one by one, the arrays would no longer be parts of the storage."""
        arrays, self.count = state
        self._storage = {name: array.copy() for name, array in arrays.items()}
        self._resize(len(arrays["node"]))

    def claim(self, count: int) -> Ints:
        """Ids for new members: those of removed ones first. The caller fills in their rows."""
        rows = len(self.node)
        reused = np.flatnonzero(self.node == NONE)[:count] if self.count < rows else np.arange(0)
        self._resize(rows + count - len(reused))
        self.count += count
        return np.concatenate([reused, np.arange(rows, len(self.node))])

    def release(self, ids: Ints) -> None:
        self.node[ids] = self.unsent[ids] = self.next[ids] = self.before[ids] = NONE
        self.left[ids] = np.inf
        self.speed[ids] = 1
        self.finishing[ids] = self.finished[ids] = self.paused[ids] = False
        self.count -= len(ids)

    def _resize(self, rows: int) -> None:
        for name, stored in self._storage.items():
            if rows > len(stored):
                room = max(rows, int(len(stored) * _GROWTH) + 16)
                grown = self._storage[name] = np.empty((room, *stored.shape[1:]), stored.dtype)
                grown[: len(stored)] = stored
            setattr(self, name, self._storage[name][:rows])
