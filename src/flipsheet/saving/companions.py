"""The rule for the files that go beside a definition: images, further pages and parts.

A companion may take a name that is free, share a file that holds its very bytes, or replace a
file that belongs to the earlier output alone. Any other file makes it take another name.
"""

import html
import json
import re
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import count
from pathlib import Path

from flipsheet.formats.table import FORMATS
from flipsheet.model.diagnostics import Diagnostic, quoted
from flipsheet.saving.inputs import Inputs
from flipsheet.saving.lookup import Listing, holds, identity
from flipsheet.saving.neighbours import needs_of, users_of
from flipsheet.sources.files import folded
from flipsheet.sources.search import IMAGE_SUFFIXES

_FORMAT_TAG = "(-({})(_\\d+)?)?".format("|".join(each.name for each in FORMATS if each.writes))


class Companions:
    """Names those of one output. `reserved` has the folded names that other outputs will take."""

    def __init__(
        self, path: Path, format: str, inputs: Inputs, reserved: Collection[str] = ()
    ) -> None:
        self._path = path
        self._stem = path.name.rpartition(".")[0] or path.name
        self._format = format
        self._inputs = inputs
        self._listing = Listing()
        self._given = {folded(path.name), *reserved}
        self.renamings: list[Diagnostic] = []
        """For each that could not have its usual name."""
        self.gave_way_to_art: set[Diagnostic] = set()
        """Those of `renamings` where the file in the way is an input."""

    def name(self, tail: str, data: bytes | None) -> str:
        """For the companion whose usual name ends in `tail`. `data` is None if not yet known."""
        usual, tag = self._stem + tail, f"{self._stem}-{self._format}"
        renamed = re.compile(rf"{re.escape(tag)}(_\d+)?{re.escape(tail)}")
        earlier = [name for name in self._earlier if renamed.fullmatch(name)]
        name = next(
            each
            for names in (earlier, [usual], _numbered(tag, tail))
            for each in names
            if self._can_take(each, data)
        )
        self._given.add(folded(name))
        if name != usual and name not in earlier:
            message = f"another file has the name {quoted(usual)}, so {quoted(name)} is written"
            self.renamings.append(Diagnostic(message, str(self._path)))
            if self._path.with_name(usual) in self._inputs:
                self.gave_way_to_art.add(self.renamings[-1])
        return name

    def left_over(self) -> list[str]:
        """The earlier output's own companions that the new one has no use for."""
        unused = [name for name in self._earlier if folded(name) not in self._given]
        return [name for name in unused if name in self._own]

    def _can_take(self, name: str, data: bytes | None) -> bool:
        path = self._path.parent / name
        if folded(name) in self._given:
            return False
        there = self._listing.in_any_case(path)
        if not there:
            return not self._would_mislead(name)
        if name not in there:
            return False
        return (data is not None and holds(path, data)) or (
            name in self._earlier and name in self._own
        )

    def _would_mislead(self, name: str) -> bool:
        """Whether a sheet that now finds `hero.bmp` by its stem would take a new `hero.png`."""
        stem, names = folded(name).removesuffix(".png"), self._listing.names(self._path.parent)
        has_namesake = any(stem + suffix in names for suffix in IMAGE_SUFFIXES)
        return has_namesake and bool(users_of(self._path.parent, [name], apart_from=[self._path]))

    @cached_property
    def _earlier(self) -> list[str]:
        """The files that the definition now at the path names, and that have companions' names."""
        if not self._path.is_file() or (self._format == "flipsheet" and is_an_artists(self._path)):
            return []
        needs = needs_of(self._path)
        if needs.is_broken or not needs.read:
            needs = max(needs, needs_of(self._path, self._format), key=lambda each: len(each.read))
        # Only what a writer could have made: an artist's file may read `hero.aseprite` too.
        tails = r"(-\d+)?\.png|-part-.+\.(png|toml|dab|ini)|-frames(-\d+)?\.plist"
        tails += r"|-\d+\.json" * (self._path.suffix.lower() != ".toml")
        ours = re.compile(f"{re.escape(self._stem)}{_FORMAT_TAG}({tails})")
        here = identity(self._path.parent)
        read = [p for p in needs.read if ours.fullmatch(p.name) and identity(p.parent) == here]
        # Loading may also look at a stranger's `hero.png`, if the image is missing.
        text = b"\n".join(_content(p) for p in (self._path, *read) if p.suffix != ".png")
        names_no_image = b".png" not in text.lower()
        return [path.name for path in read if names_no_image or _is_named_in(text, path.name)]

    @cached_property
    def _own(self) -> set[str]:
        """Those of `_earlier` that are no input, and that no other sheet depends on."""
        folder = self._path.parent
        names = [name for name in self._earlier if folder / name not in self._inputs]
        atlases = [name for name in names if not name.endswith(".png")]
        # If another sheet uses one of the earlier atlases, that atlas must keep its image too.
        shared = users_of(folder, atlases, apart_from=[self._path, *(folder / n for n in atlases)])
        family = [self._path, *(folder / name for name in atlases if name not in shared)]
        return set(names) - shared.keys() - users_of(folder, names, apart_from=family).keys()


def is_an_artists(path: Path) -> bool:
    """Whether it is a flipsheet file that someone typed, whose image is then original art.

    The writer lists every frame under `[frames]`, and never uses a grid.
    """
    lines = _content(path).splitlines()
    return b"[frames]" not in lines or b"[grid]" in lines


def _is_named_in(text: bytes, name: str) -> bool:
    """Whether it stands there whole, in one of the ways that writers spell a name."""
    spellings = {name, json.dumps(name)[1:-1], html.escape(name, quote=False)}
    pattern = '[">\n]({})["<\r\n]'.format("|".join(map(re.escape, spellings)))
    return re.search(pattern.encode(errors="replace"), text) is not None


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def _numbered(tag: str, tail: str) -> Iterator[str]:
    yield tag + tail
    yield from (f"{tag}_{number}{tail}" for number in count(2))
