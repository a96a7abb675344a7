"""`Library`: the changeable cache of frames and animations, which reloads."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from time import monotonic
from typing import Any
from weakref import WeakSet

from flipsheet.loading.merging import Part, bind, merge
from flipsheet.loading.reading import Reading, Request, read, request_for
from flipsheet.loading.views import View, decode_new_textures
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError, did_you_mean, log, quoted
from flipsheet.model.sheet import Sheet
from flipsheet.model.time import DEFAULT_FPS
from flipsheet.sources.files import Files, Location, PathSource
from flipsheet.sources.options import Cell, Options
from flipsheet.sources.watching import Watch


class UnknownSourceError(FlipsheetError, KeyError):
    """The library holds no such source."""


# A file that is cut short may still parse, so a save that loses animations must first stand still.
_SECONDS_TO_BELIEVE_A_LOSS = 0.2
# Editors save by deleting and renaming, and what a search finds meanwhile is not the file.
_SECONDS_TO_BELIEVE_A_MOVE = 2.0


@dataclass(slots=True)
class _Entry:
    request: Request
    reading: Reading
    watch: Watch
    view: View
    problems: tuple[Diagnostic, ...] = ()
    """Why the files as they are now cannot replace `reading`."""
    changed_at: float = 0.0
    retry_at: float | None = None
    """Set while a doubtful change is held back."""

    def is_due(self) -> bool:
        if self.watch.changed():
            self.changed_at = monotonic()
            return True
        return self.retry_at is not None and monotonic() >= self.retry_at

    def holds_back(self, seconds: float) -> bool:
        """Whether the last change is newer than that; if so, it is read again when it is not."""
        if monotonic() < self.changed_at + seconds:
            self.retry_at = self.changed_at + seconds
        return self.retry_at is not None


class Library(View):
    """Sources that can be added, removed and reloaded while players and sprites follow.

    It has a Sheet's attributes, and takes `load`'s options, which are also `add`'s defaults.
    """

    def __init__(
        self,
        *sources: PathSource | Mapping[str, Any],
        image: PathSource | bytes | None = None,
        format: str | None = None,
        fps: float = DEFAULT_FPS,
        layers: str | Iterable[str] | None = None,
        cell: Cell | None = None,
        root: PathSource | None = None,
        strict: bool = False,
    ) -> None:
        super().__init__(Sheet({}, {}), WeakSet())
        self._options: dict[str, Any] = {"image": image, "format": format, "fps": fps}
        self._options |= {"layers": layers, "cell": cell, "root": root, "strict": strict}
        self._entries: dict[str, _Entry] = {}
        self._numbers = count(1)
        self._add(sources, self._options)

    def __repr__(self) -> str:
        return f"<Library of {[entry.reading.path for entry in self._entries.values()]}>"

    def __getitem__(self, key: PathSource) -> View:
        """A live view of one source, whose names no other source hides."""
        return self._entries[self._known(key)].view

    def __contains__(self, key: PathSource) -> bool:
        return self._find(key) is not None

    def __iter__(self) -> Iterator[str]:
        """The keys, in the order of adding."""
        return iter(list(self._entries))

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return (*super().warnings, *(each for skin in self._skins for each in skin._problems))

    def add(self, source: PathSource | Mapping[str, Any], **options: Any) -> PathSource:
        """Add a file or a dictionary, and return its key. A path is its own key.

        It takes the options of `loads`. If the source is refused, nothing changes.
        """
        if unknown := options.keys() - {"base", *self._options}:
            raise TypeError(f"add() got an unexpected keyword argument {min(unknown)!r}")
        (key,) = self._add([source], self._options | options)
        return key if isinstance(source, Mapping) else source

    def remove(self, key: PathSource) -> None:
        """Forget a source. Its view keeps what it last had."""
        del self._entries[self._known(key)]
        self._swap(bind([entry.reading for entry in self._entries.values()]))

    def reload(self) -> bool:
        """Follow changes to the files, and say whether there were any. Call it every frame.

        A broken file raises nothing: the last good version stays, with the problem in `warnings`.
        """
        due = [key for key, entry in self._entries.items() if entry.is_due()]
        swapped = bool(due) and self._reload(due)
        if self._skins:
            swapped |= sum(skin._reload() for skin in list(self._skins)) > 0
        return swapped

    def _add(
        self, sources: Iterable[PathSource | Mapping[str, Any]], options: Mapping[str, Any]
    ) -> list[str]:
        added: dict[str, _Entry] = {}
        for source in sources:
            request = request_for(source, Options.of(**options))
            what, files = request.what, Files(request.root)
            key = what.key if isinstance(what, Location) else f"<data {next(self._numbers)}>"
            reading = read(request, key, files)
            known = self._entries.get(key)
            view = known.view if known else View(Sheet({}, {}), self._skins)
            added[key] = _Entry(request, reading, Watch(files.sightings), view)
        entries = self._entries | added
        parts = bind([entry.reading for entry in entries.values()])
        for part in parts:
            entry = added.get(part.reading.key)
            if entry and (refusal := part.refusal(strict=entry.request.strict)):
                raise refusal
        self._entries = entries
        self._swap(parts)
        return list(added)

    def _reload(self, due: list[str]) -> bool:
        entries = self._entries
        # A source that was refused for another's sake may be healed by this change.
        keys = [key for key, entry in entries.items() if key in due or entry.problems]
        earlier = {problem for entry in entries.values() for problem in entry.problems}
        fresh = {key: reading for key in keys if (reading := self._read_again(entries[key], key))}
        while fresh:
            parts = bind([fresh.get(key, entry.reading) for key, entry in entries.items()])
            own = [part for part in parts if part.reading.key in fresh]
            # What other sources lose is put down to a change only once all changes are sound.
            refused = [part for part in own if self._refuses(part, [part])] or [
                part for part in own if self._refuses(part, parts)
            ]
            if not refused:
                for key, reading in fresh.items():
                    entries[key].reading, entries[key].problems = reading, ()
                self._swap(parts)
                return True
            for part in refused:
                del fresh[part.reading.key]
        self._show_problems(instead_of=earlier)
        return False

    def _read_again(self, entry: _Entry, key: str) -> Reading | None:
        """None if there is nothing to swap in."""
        files, before = Files(entry.request.root), entry.watch
        was_settled, entry.retry_at = not entry.problems and entry.retry_at is None, None
        try:
            reading = read(entry.request, key, files)
            for file in files.missed.intersection(entry.reading.files).difference(reading.files):
                if entry.holds_back(_SECONDS_TO_BELIEVE_A_MOVE):
                    raise FlipsheetError(Diagnostic("there is no such file", file.path))
        except FlipsheetError as error:
            entry.problems = error.errors
            return None
        finally:
            entry.watch = Watch(files.sightings)
        return None if was_settled and entry.watch.digests == before.digests else reading

    def _refuses(self, part: Part, affected: list[Part]) -> bool:
        entry = self._entries[part.reading.key]
        changes = [(self._entries[p.reading.key].view.animations, p.animations) for p in affected]
        try:
            if refusal := part.refusal(strict=entry.request.strict):
                raise refusal
            if any(old and not new for old, new in changes):
                raise FlipsheetError(Diagnostic("no animations are left", part.reading.path))
            decode_new_textures(merge([part]), self._sheet)
        except FlipsheetError as error:
            entry.problems = error.errors
            return True
        loses = any(old.keys() - new.keys() for old, new in changes)
        return loses and entry.holds_back(_SECONDS_TO_BELIEVE_A_LOSS)

    def _swap(self, parts: list[Part]) -> None:
        logged = set(self.warnings)
        losses: list[Diagnostic] = []
        for part in parts:
            entry = self._entries[part.reading.key]
            own_losses = entry.view._publish(merge([part], among=parts))
            entry.view._notices = (*own_losses, *entry.problems)
            losses += entry.view._notices
        self._notices = tuple(dict.fromkeys([*self._publish(merge(parts)), *losses]))
        log(warning for warning in self.warnings if warning not in logged)

    def _show_problems(self, instead_of: set[Diagnostic]) -> None:
        logged = set(self.warnings)
        entries = self._entries.values()
        for view, own in [(self, list(entries)), *((entry.view, [entry]) for entry in entries)]:
            kept = (notice for notice in view._notices if notice not in instead_of)
            view._notices = (*kept, *(problem for entry in own for problem in entry.problems))
        log(warning for warning in self.warnings if warning not in logged)

    def _known(self, key: PathSource) -> str:
        if (known := self._find(key)) is None:
            paths = [entry.reading.path for entry in self._entries.values()]
            hint = did_you_mean(str(key), paths)
            raise UnknownSourceError(f"the library has no source {quoted(key)}{hint}")
        return known

    def _find(self, key: PathSource) -> str | None:
        location = Location.of(key)
        # By its spelling too, which outlives a change of working directory.
        spelled = (k for k, entry in self._entries.items() if entry.reading.path == location.path)
        return next(
            (k for k in (location.path, location.key, *spelled) if k in self._entries), None
        )
