"""The one path from sources to a sheet, its problems and the files to watch."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import count, islice
from threading import RLock
from typing import NamedTuple, cast

from flipsheet.formats.detection import read_any
from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.neighbours import Neighbours
from flipsheet.formats.reading.source import Content, Source
from flipsheet.loading.clashes import replacements, unknown_names
from flipsheet.loading.entry import Answer, Entry, Question
from flipsheet.loading.index import Index
from flipsheet.loading.merging import merge, merge_contents
from flipsheet.loading.numbering import Numbering
from flipsheet.model.animation import Animation
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError
from flipsheet.model.frame import Frame
from flipsheet.model.frozen import EMPTY
from flipsheet.model.sheet import Sheet
from flipsheet.sources.case import PathKeys
from flipsheet.sources.files import Files, Location, PathSource
from flipsheet.sources.options import Options
from flipsheet.sources.report import UnknownFormatError
from flipsheet.sources.textures import check_total_pixels

_MOST_ERRORS = 20
_MOST_NAMES_HINTED = 500


def assemble(
    sources: Iterable[PathSource | Mapping[str, object]],
    options: Options,
    unsaved: Mapping[Location, bytes] = EMPTY,
) -> Assembly:
    """Read and bind sources. Nothing is raised for a faulty one: its entry has the errors.

    unsaved: bytes to take for those of a file, which need not exist.
    """
    assembly = Assembly()
    assembly.put(assembly.read_all([assembly.open(each, options, unsaved) for each in sources]))
    return assembly


class Change(NamedTuple):
    replaced: dict[str, Entry | None]
    """By key, the entries that were there before. Putting them back undoes the change."""
    animations_before: Mapping[str, Mapping[str, Animation]]
    """For each source that may now play differently."""
    problems_before: dict[str, list[Diagnostic]]
    """For each source whose sheet may differ at all."""
    disturbs: bool
    """False if it only adds new names beside others, so that whatever plays can play on."""


class Assembly:
    """Sources whose names are bound to one another. A change costs only what it bears on."""

    def __init__(self, outer: Neighbours | None = None) -> None:
        self.entries: dict[str, Entry] = {}
        self.path_keys = PathKeys()
        self.lock = RLock()
        """For threads to hold while they `put`, or look at the entries."""
        self._outer = outer
        self._orders, self._data_numbers = count(), count(1)
        self._frames: Index[Question] = Index()
        self._askers: Index[Question] = Index()
        self._animations: Index[str] = Index()
        self._referrers: Index[str] = Index()
        self._numbering = Numbering()

    def open(
        self,
        what: PathSource | Mapping[str, object],
        options: Options,
        unsaved: Mapping[Location, bytes] = EMPTY,
    ) -> Source:
        """A path or a dictionary. A dictionary's paths start from the working directory."""
        if isinstance(what, Mapping):
            return self.open_content(what, options, options.base or Location.of("."))
        location = Location.of(what)
        key = self.path_keys.add(location.key)
        return Source(key, options, Files(options.root, unsaved), location=location)

    def open_content(self, content: Content, options: Options, folder: Location | None) -> Source:
        keys = (f"<data {number}>" for number in self._data_numbers)
        key = next(each for each in keys if each not in self.entries)
        return Source(key, options, Files(options.root), content=content, folder=folder)

    def read_all(self, sources: Iterable[Source]) -> dict[str, Entry]:
        """A source that is given twice is read once."""
        return {key: self.read(source) for key, source in {s.key: s for s in sources}.items()}

    def read(self, source: Source) -> Entry:
        """Read a source against the frames that are here now. That changes nothing here."""
        neighbours = _Neighbours(self, source.key)
        contents, report = Contents(), source.report
        try:
            with source.reading(neighbours, _load_within), report.refusing():
                contents = read_any(source)
                check_total_pixels(contents.textures(), source.at())
            contents.warnings = report.take_warnings()
        except FlipsheetError as error:
            contents.errors, contents.warnings = list(error.errors), list(error.warnings)
            contents.is_sheet = not isinstance(error, UnknownFormatError)
        return Entry(source, contents, neighbours.answers, neighbours.gave_names)

    def put(self, entries: Mapping[str, Entry | None]) -> Change:
        """Add, replace or, for None, remove sources, and bind anew those that it bears on."""
        replaced = {key: self.entries.get(key) for key in entries}
        touched: set[Entry] = set()  # Those that may warn anew of replacing a name.
        offered: set[Question] = set()
        for key, new in entries.items():
            offered |= self._swap(key, new, touched)
        doubtful = self._askers.having_any(offered).union(filter(None, entries.values()))
        # Sources that came together were read without one another, and so gave no hints.
        unhinted = {e for e in doubtful if e.wants_hints and e.key in entries and len(entries) > 1}
        while doubtful:
            entry = doubtful.pop()
            if self.entries.get(entry.key) is entry and (
                entry in unhinted or self._is_stale(entry)
            ):
                replaced.setdefault(entry.key, entry)
                offered = self._swap(entry.key, self._read_again(entry), touched)
                doubtful |= self._askers.having_any(offered)
        return self._bind(replaced, touched)

    def sheet(self, key: str | None = None) -> Sheet:
        """All the sources merged, or one alone."""
        with self.lock:
            if key is None:
                return merge(list(self.entries.values()))
            return merge([self.entries[key]], self._reached_from(self.entries[key]))

    def refusal(self) -> FlipsheetError | None:
        return next(filter(None, (entry.refusal() for entry in self.entries.values())), None)

    def is_emptied(self, entry: Entry) -> bool:
        """Whether it has no animations, other than as an atlas that another source animates."""
        return not entry.animations and not self._numbering.is_used(entry)

    def answer(self, question: Question, asker: str) -> Answer:
        """From the latest source, other than the asker, with that frame or atlas."""
        with self.lock:
            owner = next((e for e in reversed(self._frames[question]) if e.key != asker), None)
        if owner:
            frames = owner.contents.frames
            return frames[question] if isinstance(question, str) else frames
        if self._outer is None:
            return None
        outer = self._outer
        return outer.frame(question) if isinstance(question, str) else outer.atlas(*question)

    def frame_names(self) -> list[str]:
        with self.lock:
            names = [
                n for n in islice(self._frames.names, _MOST_NAMES_HINTED) if isinstance(n, str)
            ]
        return [*names, *(self._outer.names() if self._outer else ())]

    # Frames

    def _swap(self, key: str, new: Entry | None, touched: set[Entry]) -> set[Question]:
        """Returns the questions that the old entry or the new one can answer."""
        old, offered = self.entries.get(key), set[Question]()
        if old:
            offered.update(offers := old.offers())
            touched.update(self._frames.next_to(old, old.contents.frames, 1).values())
            self._frames.remove(old, offers)
            self._askers.remove(old, old.answers)
            self._numbering.remove(old)
        if new is None:
            self.entries.pop(key, None)
        else:
            new.order = old.order if old else next(self._orders)
            self.entries[key], frames = new, new.contents.frames
            offered.update(offers := new.offers())
            self._frames.add(new, offers)
            self._askers.add(new, new.answers)
            self._numbering.add(new, self._frames.next_to(new, frames, -1).values())
            touched.update(self._frames.next_to(new, frames, 1).values())
        return offered

    def _is_stale(self, entry: Entry) -> bool:
        return any(self.answer(asked, entry.key) != got for asked, got in entry.answers.items())

    def _read_again(self, entry: Entry) -> Entry:
        """From the bytes that it was read from before, since its files may be half-written now."""
        again = self.read(entry.source.again(entry.source.files))
        if again.contents.errors and not again.contents.frames:  # Other sources still need them.
            again.contents.frames = entry.contents.frames
            again.contents.frame_places = entry.contents.frame_places
            again.contents.lists_animations = True
        return again

    # Animations

    def _bind(self, replaced: dict[str, Entry | None], touched: set[Entry]) -> Change:
        before = {entry.key: entry for entry in self._numbering.settle()} | replaced
        animations = {key: old.animations if old else {} for key, old in before.items()}
        problems = {key: old.warnings + old.errors if old else [] for key, old in before.items()}
        names, disturbs = set[str](), not self._animations.names
        for old in filter(None, before.values()):
            touched.update(self._animations.next_to(old, old.animations, 1).values())
            self._animations.remove(old, old.animations)
            self._referrers.remove(old, old.foreign_names)
            names.update(old.animations)
        for entry in filter(None, map(self.entries.get, before)):
            entry.take_definitions()
            self._animations.add(entry, entry.animations)
            self._referrers.add(entry, entry.foreign_names)
            touched.update(self._animations.next_to(entry, entry.animations, 1).values())
            disturbs = disturbs or any(len(self._animations[n]) > 1 for n in entry.animations)
            names.update(entry.animations)
        # Whatever names a changed animation plays differently too, and so on from there.
        while referrers := {
            e for e in self._referrers.having_any(names) if e.key not in animations
        }:
            animations.update((entry.key, entry.animations) for entry in referrers)
            names = {name for entry in referrers for name in entry.animations}
        keys = dict.fromkeys([*animations, *(entry.key for entry in touched)])
        for entry in filter(None, map(self.entries.get, keys)):
            problems.setdefault(entry.key, entry.warnings + entry.errors)
            self._find_problems(entry)
        return Change(replaced, animations, problems, disturbs or any(animations.values()))

    def _reached_from(self, first: Entry) -> list[Entry]:
        """The other sources whose animations it names, and so on; a later one wins."""
        reached, seen = [first], {first}
        for entry in reached:
            for name in entry.foreign_names:
                if owners := self._animations[name]:
                    owner = next((e for e in reversed(owners) if not e.numbered), owners[-1])
                    reached += [owner] * (owner not in seen)
                    seen.add(owner)
        return sorted(reached[1:], key=lambda each: (not each.numbered, each.order))

    def _find_problems(self, entry: Entry) -> None:
        # A name within an inner source may mean an animation of the file that pulls it in.
        unknown = () if self._outer else unknown_names(entry, self._animations)
        replaced = replacements(entry, self._frames, self._animations)
        entry.errors = list(dict.fromkeys([*entry.contents.errors, *islice(unknown, _MOST_ERRORS)]))
        entry.warnings = [*entry.contents.warnings, *entry.numbering_warnings, *replaced]


class _Neighbours:
    """Answers one source's questions while it is read, and remembers them."""

    def __init__(self, assembly: Assembly, asker: str) -> None:
        self._assembly = assembly
        self._asker = asker
        self._names: list[str] = []
        self.answers: dict[Question, Answer] = {}
        self.gave_names = False

    def frame(self, name: str) -> Frame | None:
        return cast(Frame | None, self._ask(name))

    def atlas(self, stem: str) -> Mapping[str, Frame] | None:
        return cast(Mapping[str, Frame] | None, self._ask((stem,)))

    def names(self) -> list[str]:
        if not self.gave_names:
            self.gave_names, self._names = True, self._assembly.frame_names()
        return self._names

    def _ask(self, question: Question) -> Answer:
        if question not in self.answers:
            self.answers[question] = self._assembly.answer(question, self._asker)
        return self.answers[question]


def _load_within(opener: Source, sources: Sequence[Source]) -> Contents:
    """Assemble the files that `opener` pulls in. Their problems become its own."""
    assembly = Assembly(opener.neighbours)
    assembly.put(assembly.read_all(sources))
    entries = list(assembly.entries.values())
    opener.report.warnings += [each for entry in entries for each in entry.warnings]
    if broken := [entry for entry in entries if entry.errors]:
        error = FlipsheetError(*(each for entry in broken for each in entry.errors))
        if not all(entry.contents.frames for entry in broken):
            raise error
        opener.report.errors += error.errors
    return merge_contents(entries)
