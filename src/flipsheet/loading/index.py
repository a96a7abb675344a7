"""Finds the entries that have a name, without looking at those that do not."""

from bisect import bisect_left, insort
from collections.abc import Hashable, Iterable, Iterator, KeysView, Sequence
from operator import attrgetter
from typing import Generic, TypeVar

from flipsheet.loading.entry import Entry

_Name = TypeVar("_Name", bound=Hashable)

_order = attrgetter("order")


class Index(Generic[_Name]):
    def __init__(self) -> None:
        # Most names have one entry, and a list for each would keep the garbage collector busy.
        self._entries: dict[_Name, Entry | list[Entry]] = {}
        self._has_shared_names = False

    def __getitem__(self, name: _Name) -> Sequence[Entry]:
        """In the order of the sources."""
        found = self._entries.get(name, ())
        return (found,) if isinstance(found, Entry) else found

    @property
    def names(self) -> KeysView[_Name]:
        return self._entries.keys()

    def add(self, entry: Entry, names: Iterable[_Name]) -> None:
        added: dict[_Name, Entry | list[Entry]] = dict.fromkeys(names, entry)
        for name in self.names & added.keys():
            found = self._entries[name]
            added[name] = found = [found] if isinstance(found, Entry) else found
            insort(found, entry, key=_order)
            self._has_shared_names = True
        self._entries |= added

    def remove(self, entry: Entry, names: Iterable[_Name]) -> None:
        for name in names:
            found = self._entries[name]
            if isinstance(found, Entry) or len(found) == 1:
                del self._entries[name]
            else:
                del found[bisect_left(found, entry.order, key=_order)]

    def having_any(self, names: Iterable[_Name]) -> set[Entry]:
        return {entry for name in self.names & names for entry in self[name]}

    def before(self, entry: Entry, name: _Name) -> Iterator[Entry]:
        """The earlier entries with this name, nearest first."""
        found = self[name]
        return (found[at] for at in reversed(range(bisect_left(found, entry.order, key=_order))))

    def next_to(self, entry: Entry, names: Iterable[_Name], side: int) -> dict[_Name, Entry]:
        """For each of an entry's names, the nearest entry with it: before (-1) or after (1)."""
        nearest = {}
        for name in names if self._has_shared_names else ():
            if isinstance(found := self._entries[name], list):
                at = bisect_left(found, entry.order, key=_order) + side
                if 0 <= at < len(found):
                    nearest[name] = found[at]
        return nearest
