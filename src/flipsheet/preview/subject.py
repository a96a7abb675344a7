"""A sheet under preview: its last good version, and what is wrong with its files now."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from flipsheet.loading.assembly import Assembly, assemble
from flipsheet.loading.reloading import Reloader
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError, printable
from flipsheet.model.frozen import EMPTY
from flipsheet.preview.edition import Edition
from flipsheet.preview.pixels import short_hash
from flipsheet.project.checking import Problems, problems_of
from flipsheet.sources.files import Location
from flipsheet.sources.options import Options


class Subject:
    """Unlike a Library, it may be broken from the start, and keeps errors apart from warnings."""

    def __init__(
        self,
        name: str,
        sources: Sequence[Path],
        options: Options,
        unsaved: Mapping[Location, bytes] = EMPTY,
    ) -> None:
        self.name = name
        self.id = short_hash(os.fsencode(f"{name}\n{sources[-1]}"))
        self.sources = tuple(sources)
        self.edition: Edition | None = None
        self.problems = Problems((), ())
        self._options = options
        self._unsaved = unsaved
        self._reloader: Reloader | None = None
        self._checked = Problems((), ())

    @property
    def files(self) -> list[str]:
        """What the last good version was read from."""
        entries = self._reloader.assembly.entries.values() if self._reloader else ()
        return [file.key for entry in entries for file in entry.source.files.read_so_far]

    def use(self, sources: Sequence[Path]) -> None:
        self.sources, self._reloader = tuple(sources), None

    def refresh(self, *, is_whole: bool = False) -> None:
        """Load the files, if that is yet to be done or they have changed.

        is_whole: a file was just written from here, so it is read at once and believed.
        """
        reloader = self._reloader
        due = reloader.watcher.due(sweep_all=is_whole) if reloader else ()
        # Entries with errors are no good version, so there is nothing in them to keep.
        if reloader is None or (due and self._checked.errors):
            self._reloader = reloader = Reloader(
                assemble(self.sources, self._options, self._unsaved)
            )
            self._compile(reloader.assembly)
        elif reloader.reload(due, is_whole=is_whole):
            self._compile(reloader.assembly)
        refusals = [watch.refusal for watch in reloader.refused.values() if watch.refusal]
        self.problems = _joined(refusals) if refusals else self._checked

    def _compile(self, assembly: Assembly) -> None:
        self._checked = _joined(map(problems_of, assembly.entries.values()))
        try:
            if not self._checked.errors:
                self.edition = Edition(assembly.sheet())
        except FlipsheetError as error:
            self._checked = _joined([error])

    def state(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "name": self.name,
            "version": self.edition.version if self.edition else None,
            "errors": [_describe(each) for each in self.problems.errors],
            "warnings": [_describe(each) for each in self.problems.warnings],
        }


def _joined(problems: Iterable[Problems | FlipsheetError]) -> Problems:
    errors: dict[Diagnostic, None] = {}
    warnings: dict[Diagnostic, None] = {}
    for each in problems:
        errors |= dict.fromkeys(each.errors)
        warnings |= dict.fromkeys(each.warnings)
    return Problems(list(errors), list(warnings))


def _describe(problem: Diagnostic) -> dict[str, str]:
    place = ":".join(str(part) for part in (problem.path, problem.line) if part is not None)
    return {"place": printable(place), "message": printable(problem.message)}
