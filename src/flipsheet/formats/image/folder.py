"""A folder of images as frames, and its numbered ones as animations."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from flipsheet.formats.image.film import Film
from flipsheet.formats.image.gathering import gather
from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.numbered import Warn, numbered_groups, size_tag
from flipsheet.formats.reading.source import Source
from flipsheet.model import limits
from flipsheet.model.animation import Animation, Step
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Size
from flipsheet.sources.files import Location
from flipsheet.sources.search import PILLOW_SUFFIXES

# What file managers and archivers leave behind.
_HIDDEN = (".", "__MACOSX")
_HOW_TO_CUT = "cut it with `flipsheet init`, or load it with cell= (--cell)"
_NUMBER = re.compile(r"([0-9]+)")


def read_folder(source: Source, folder: Location) -> Contents:
    images, films = list(_images(source, folder, set(), "")), {}
    if not images:
        raise source.at().error("this folder has no PNG, GIF, WebP, JPEG, BMP or TGA images")
    for name, location in images:
        with source.report.attempt():
            films[name] = Film.of(source.files.read(location), location.path)
    if not films:  # The report has the cause for each.
        return Contents()
    contents = gather(films, source)
    taken = {definition.animation.name for definition in contents.definitions}
    stills = (name for name, film in films.items() if film.length == 1)
    for name, members in _sequences(stills, folder.name, source.at().warn):
        if name in taken:
            source.at(None, name).warn(f"the name is taken, so {quoted(members[0])} starts none")
            continue
        taken.add(name)
        steps = tuple(Step(contents.frames[member], source.default_ticks) for member in members)
        contents.add_animation(Animation(name, steps), source.at(None, name))
        if all(_is_strip(step.frame.size) for step in steps):
            source.at(None, name).warn(
                f"{quoted(members[0])} looks like a strip of frames, and is taken for one frame;"
                f" {_HOW_TO_CUT}"
            )
    strips = (name for name, film in films.items() if _may_be_strip(name, film.size))
    if not contents.definitions and (strip := next(strips, None)):
        source.at().warn(
            f"this folder gives no animation, but {quoted(strip)} looks like a strip of frames;"
            f" {_HOW_TO_CUT}"
        )
    return contents


def _is_strip(size: Size) -> bool:
    """Four or more square cells in a row, each large enough to hold a character."""
    width, height = size
    return height >= 16 and width >= 4 * height and width % height == 0


def _may_be_strip(name: str, size: Size) -> bool:
    """Long enough for two frames, or larger than the size in its name."""
    tag = size_tag(name)
    return tag.size != size if tag else max(size) >= 2 * min(size)


def _images(
    source: Source, folder: Location, visited: set[str], prefix: str
) -> Iterator[tuple[str, Location]]:
    """Each image under the folder, with its path from there, in the order of a file manager."""
    real_path = os.path.realpath(folder.key)
    if real_path in visited:  # A link leads back.
        return
    visited.add(real_path)
    source.at().check(limits.NESTING, prefix.count("/"), "this folder")
    for child in sorted(source.files.children(folder), key=lambda each: _natural(each.name)):
        if child.name.startswith(_HIDDEN):
            continue
        if source.files.is_folder(child):
            yield from _images(source, child, visited, f"{prefix}{child.name}/")
        elif child.name.lower().endswith(PILLOW_SUFFIXES):
            yield prefix + child.name, child


def _natural(name: str) -> list[str | int]:
    """Sorts `2` before `10`."""
    parts = _NUMBER.split(name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _sequences(names: Iterable[str], top: str, warn: Warn) -> Iterator[tuple[str, list[str]]]:
    """Each animation's name and frames. A subfolder with just one gives it its own name."""
    folders: dict[str, list[str]] = defaultdict(list)
    for name in names:
        folder, _, file = name.rpartition("/")
        folders[folder].append(file)
    for folder, files in folders.items():
        groups = numbered_groups(files, "", warn=warn)
        if folder and len(files) == 1:
            groups = {"": files}
        prefix = folder and f"{folder}/"
        for head, members in groups.items():
            is_whole_folder = not head or (folder and len(groups) == 1)
            name = (folder or top) if is_whole_folder else prefix + head
            yield name, [prefix + member for member in members]
