"""A sheet under preview: its last good version, and what is wrong with its files now."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from flipsheet.loading.merging import bind, merge
from flipsheet.loading.reading import make_request, read
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError, printable
from flipsheet.preview.edition import Edition
from flipsheet.preview.pixels import short_hash
from flipsheet.project.checking import Problems, problems_of
from flipsheet.sources.files import Files, Location
from flipsheet.sources.options import Options
from flipsheet.sources.watching import Watch


class Subject:
    """Unlike a Library, it may be broken from the start, and keeps errors apart from warnings."""

    def __init__(self, name: str, sources: Sequence[Path], options: Options) -> None:
        self.name = name
        self.id = short_hash(os.fsencode(f"{name}\n{sources[-1]}"))
        self.edition: Edition | None = None
        self.problems = Problems((), ())
        self._options = options
        self.use(sources)

    @property
    def files(self) -> list[str]:
        """What the latest load read."""
        sightings = self._watch.sightings if self._watch else {}
        return [str(path) for path, sighting in sightings.items() if sighting.digest is not None]

    def use(self, sources: Sequence[Path]) -> None:
        self.sources = tuple(sources)
        self._watch: Watch | None = None

    def refresh(self) -> None:
        """Load the files, if that is yet to be done or they have changed."""
        if self._watch and not self._watch.changed():
            return
        locations = dict.fromkeys(map(Location.of, self.sources))
        requests = {each.key: make_request(each, self._options) for each in locations}
        root = next(iter(requests.values())).root
        # One each, because a reading takes all that its Files has read for its own.
        files = {key: Files(root) for key in requests}
        try:
            parts = bind([read(request, key, files[key]) for key, request in requests.items()])
            errors, warnings = (
                list(dict.fromkeys(each for own in kind for each in own))
                for kind in zip(*map(problems_of, parts), strict=True)
            )
            if not errors:
                self.edition = Edition(merge(parts))
            self.problems = Problems(errors, warnings)
        except FlipsheetError as error:
            self.problems = Problems(error.errors, error.warnings)
        finally:
            self._watch = Watch({k: v for own in files.values() for k, v in own.sightings.items()})

    def state(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "name": self.name,
            "version": self.edition.version if self.edition else None,
            "errors": [_describe(each) for each in self.problems.errors],
            "warnings": [_describe(each) for each in self.problems.warnings],
        }


def _describe(problem: Diagnostic) -> dict[str, str]:
    place = ":".join(str(part) for part in (problem.path, problem.line) if part is not None)
    return {"place": printable(place), "message": printable(problem.message)}
