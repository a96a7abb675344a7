"""Finds the sheets in a folder tree, among all the other files of a game."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from flipsheet.formats.reading.contents import FrameIndex
from flipsheet.formats.reading.files import Location
from flipsheet.formats.reading.numbered import numbered_groups
from flipsheet.formats.reading.report import UnknownFormatError
from flipsheet.formats.reading.search import IMAGE_SUFFIXES
from flipsheet.formats.table import FORMATS
from flipsheet.library.reading import Reading, make_request, read
from flipsheet.model.diagnostics import FlipsheetError

_TEXT_SUFFIXES = {suffix for each in FORMATS if not each.magic for suffix in each.suffixes}
# Other images are far more often some sheet's texture than a sheet.
_BINARY_SUFFIXES = {".aseprite", ".ase", ".gif", ".apng"}
_NOT_ART = {"node_modules", "__pycache__", "site-packages"}


class Found(NamedTuple):
    path: Path
    atlases: tuple[Path, ...] = ()
    """To load with it: it has animations only, and leaves it to the game to load their frames."""

    @property
    def sources(self) -> tuple[Path, ...]:
        return (*self.atlases, self.path)


def survey(folder: Path, **options: Any) -> list[Found]:
    """The sheets under `folder`, faulty ones too. A folder of nothing but images is one itself."""
    unreadable: list[Found] = []  # Loading one says why.
    files = list(files_under(folder, lambda error: unreadable.append(Found(Path(error.filename)))))
    readings: dict[Path, Reading | None] = {}
    for path in files:
        if path.suffix.lower() in _BINARY_SUFFIXES:
            readings[path] = None
        elif path.suffix.lower() in _TEXT_SUFFIXES:
            with suppress(UnknownFormatError):
                readings[path] = _reading(path, options)
    # A texture or an inserted fragment belongs to the sheet that pulls it in.
    pulled_in = {Path(each) for r in readings.values() if r for each in r.files[1:]}
    readings = {path: each for path, each in readings.items() if each or path not in pulled_in}
    if not readings and any(path.name.lower().endswith(IMAGE_SUFFIXES) for path in files):
        return unreadable or [Found(folder)]
    claimed = pulled_in | readings.keys()
    found = [Found(path, _atlases_for(path, readings)) for path in readings]
    return sorted([*found, *unreadable, *map(Found, _folders_of_frames(folder, files, claimed))])


def is_imagery(path: Path) -> bool:
    """Whether a found sheet is pictures that loading its whole folder would take in too."""
    return path.name.lower().endswith(IMAGE_SUFFIXES) or os.path.isdir(path)


def pair_up(paths: Sequence[Path], **options: Any) -> list[Found]:
    """Each of `paths` as a sheet of its own, with the atlases among the others that it needs."""
    readings: dict[Path, Reading | None] = dict.fromkeys(paths)
    for path in paths if len(paths) > 1 else ():
        with suppress(UnknownFormatError):
            readings[path] = _reading(path, options)
    return [Found(path, _atlases_for(path, readings)) for path in readings]


def files_under(
    folder: Path, on_error: Callable[[OSError], object] | None = None
) -> Iterator[Path]:
    """In name order, without hidden files and without following links to folders."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(n for n in folders if not n.startswith(".") and n not in _NOT_ART)
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def _folders_of_frames(top: Path, files: list[Path], claimed: set[Path]) -> Iterator[Path]:
    """Innermost folders with a run of numbered images, and nothing of another sheet's."""
    images: dict[Path, list[str]] = defaultdict(list)
    for path in files:
        if path.name.lower().endswith(IMAGE_SUFFIXES):
            images[path.parent].append(path.name)
    others = {top, *(path.parent for path in claimed)}
    others |= {parent for folder in (*others, *images) for parent in folder.parents}
    for folder, names in images.items():
        if folder not in others and any(
            len(run) > 1 for run in numbered_groups(names, "").values()
        ):
            yield folder


def _reading(path: Path, options: dict[str, Any]) -> Reading | None:
    try:
        return read(make_request(Location.of(path), **options), str(path))
    except UnknownFormatError:
        raise
    except FlipsheetError:
        return None


def _atlases_for(path: Path, readings: dict[Path, Reading | None]) -> tuple[Path, ...]:
    reading = readings[path]
    if reading is None or reading.contents.frames or not reading.contents.bind:
        return ()
    atlases = {p: r.contents for p, r in readings.items() if r and r.contents.frames}
    # The nearest last, since a later source wins.
    order = sorted(atlases, key=lambda each: len(set(each.parents) & set(path.parents)))
    frames = FrameIndex({}, [atlases[each] for each in order])
    used: set[int] = set()
    with suppress(FlipsheetError), reading.report.refusing():
        definitions = reading.contents.bind(frames)
        used = {id(step.frame) for each in definitions for step in each.animation.steps}
    return tuple(p for p in order if not used.isdisjoint(map(id, atlases[p].frames.values())))
