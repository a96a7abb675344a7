"""Gives an atlas that has no animations those of its numbered frames."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable

from flipsheet.formats.reading.contents import Definition
from flipsheet.formats.reading.numbered import SEPARATORS, numbered_animations
from flipsheet.loading.entry import Entry
from flipsheet.loading.index import Index
from flipsheet.model.animation import Animation, frames_shown
from flipsheet.model.frame import Texture

_NUMBER = re.compile(r"\d+")

_Grouping = tuple[list[Animation], list[str]]
"""Numbered animations, and a message for each that is in doubt."""


class Numbering:
    """A run may go on in another atlas. An atlas whose frames another source animates has none."""

    def __init__(self) -> None:
        self._runs: Index[Hashable] = Index()
        self._runs_of: dict[Entry, set[Hashable]] = {}
        self._atlases: Index[Texture] = Index()
        self._users: Index[Texture] = Index()
        self._frames_of: dict[Entry, dict[Texture, set[str]]] = {}
        """The names of the frames that an atlas has, or that another source's animations show."""
        self._alone: dict[Entry, _Grouping] = {}
        self._unsettled: set[Entry] = set()

    def add(self, entry: Entry, namesakes: Iterable[Entry]) -> None:
        """`namesakes` are the nearest earlier sources that have any of its frames' names."""
        contents = entry.contents
        names = self._frames_of[entry] = defaultdict(set)
        if contents.defines_animations:
            for definition in contents.definitions:
                for frame in frames_shown(definition.animation):
                    names[frame.texture].add(frame.name)
            self._users.add(entry, names)
            self._unsettled |= self._atlases.having_any(names)
        elif contents.frames:
            for frame in contents.frames.values():
                names[frame.texture].add(frame.name)
            self._atlases.add(entry, names)
            entry.family = max((e.family + 1 for e in namesakes if e in self._runs_of), default=0)
            family = (entry.family, entry.source.options.fps)
            animations, _ = self._alone[entry] = _group([entry])
            self._runs_of[entry] = {(family, run) for a in animations for run in _run_names(a)}
            self._runs.add(entry, self._runs_of[entry])
            self._unsettled.add(entry)

    def remove(self, entry: Entry) -> None:
        names = self._frames_of.pop(entry)
        if (runs := self._runs_of.pop(entry, None)) is None:
            self._users.remove(entry, names)
            self._unsettled |= self._atlases.having_any(names)
        else:
            self._atlases.remove(entry, names)
            self._runs.remove(entry, runs)
            del self._alone[entry]
            self._unsettled |= self._runs.having_any(runs)

    def settle(self) -> set[Entry]:
        """Number the atlases that `add` and `remove` bear on, and return those that changed."""
        waiting, self._unsettled = {e for e in self._unsettled if e in self._runs_of}, set()
        changed = set()
        while waiting:
            linked = self._linked(waiting.pop())
            waiting.difference_update(linked)
            unused = [entry for entry in linked if not self.is_used(entry)]
            made: dict[Entry, list[Definition]] = {}
            doubts: dict[Entry, list[str]] = {}
            for atlases in _without_shared_names(unused):
                definitions, doubts[atlases[0]] = self._definitions(atlases)
                made |= definitions
            for entry in linked:
                own = made.get(entry, [])
                warnings = [*map(entry.source.at().diagnostic, doubts.get(entry, ()))]
                if (
                    _outline(own) != _outline(entry.numbered)
                    or warnings != entry.numbering_warnings
                ):
                    entry.numbered, entry.numbering_warnings = own, warnings
                    changed.add(entry)
        return changed

    def _linked(self, entry: Entry) -> list[Entry]:
        """The atlases that share a run with this one, directly or through others."""
        linked, runs, new = {entry}, set[Hashable](), self._runs_of[entry]
        while new:
            runs |= new
            found = self._runs.having_any(new) - linked
            linked |= found
            new = {run for each in found for run in self._runs_of[each]} - runs
        return sorted(linked, key=lambda each: each.order)

    def is_used(self, atlas: Entry) -> bool:
        """Whether it is an atlas whose frames another source's animations show."""
        return atlas in self._runs_of and any(
            not names.isdisjoint(self._frames_of[user][texture])
            for texture, names in self._frames_of[atlas].items()
            for user in self._users[texture]
        )

    def _definitions(self, atlases: list[Entry]) -> tuple[dict[Entry, list[Definition]], list[str]]:
        animations, doubts = _group(atlases) if atlases[1:] else self._alone[atlases[0]]
        owners = {name: atlas for atlas in atlases for name in atlas.contents.frames}
        made: dict[Entry, list[Definition]] = {}
        for animation in animations:
            for owner in {owners[step.frame.name] for step in animation.cycle}:
                if len(animation.cycle) > 1 or not owner.contents.is_still:
                    made.setdefault(owner, []).append(Definition(animation, owner.source.at()))
        return made, doubts


def _without_shared_names(atlases: list[Entry]) -> list[list[Entry]]:
    """An edit may give an atlas the frame names of a later one in its family."""
    groups: list[tuple[set[str], list[Entry]]] = []
    for atlas in atlases:
        names = atlas.contents.frames.keys()
        if (group := next((each for each in groups if names.isdisjoint(each[0])), None)) is None:
            groups.append(group := (set(), []))
        group[0].update(names)
        group[1].append(atlas)
    return [members for _, members in groups]


def _outline(definitions: list[Definition]) -> list[tuple[int, Animation]]:
    """For comparing. The length comes first, since it tells a run that has grown at a glance."""
    return [(len(each.animation.cycle), each.animation) for each in definitions]


def _group(atlases: list[Entry]) -> _Grouping:
    first, doubts = atlases[0], list[str]()
    frames = {name: frame for atlas in atlases for name, frame in atlas.contents.frames.items()}
    ticks, digits = first.source.default_ticks, first.contents.number_digits
    return numbered_animations(frames, ticks, first.source.stem, digits, doubts.append), doubts


def _run_names(animation: Animation) -> set[str]:
    """What another atlas's animation may share with this one, if the two are a single run."""
    frame = animation.cycle[0].frame.name
    *_, last = _NUMBER.finditer(frame)
    names = {animation.name, frame[: last.start()].rstrip(SEPARATORS)}
    # A lone frame cannot show which of its numbers counts the frames.
    return names if animation.cycle[1:] else names | {_NUMBER.sub("0", frame)}
