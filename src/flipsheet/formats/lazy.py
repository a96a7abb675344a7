"""Imports each format's modules on first use, since a game needs one or two of them.

They are plain import statements, and no computed names, so that a freezer finds them all.
"""

from typing import TYPE_CHECKING, Protocol

from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.source import Source

if TYPE_CHECKING:
    from flipsheet.formats.writing.export import Export


class Reader(Protocol):
    def recognise(self, source: Source) -> bool:
        """Whether the content looks like this format, even with a mistake in it."""

    def read(self, source: Source) -> Contents: ...


class Writer(Protocol):
    def write(self, export: "Export") -> None: ...


def aseprite() -> Reader:
    from flipsheet.formats.aseprite import reader

    return reader


def image() -> Reader:
    from flipsheet.formats.image import reader

    return reader


def godot() -> Reader:
    from flipsheet.formats.godot import reader

    return reader


def godot_writer() -> Writer:
    from flipsheet.formats.godot import writer

    return writer


def cocos2d() -> Reader:
    from flipsheet.formats.cocos2d import reader

    return reader


def cocos2d_writer() -> Writer:
    from flipsheet.formats.cocos2d import writer

    return writer


def sparrow() -> Reader:
    from flipsheet.formats.sparrow import reader

    return reader


def sparrow_writer() -> Writer:
    from flipsheet.formats.sparrow import writer

    return writer


def tiled() -> Reader:
    from flipsheet.formats.tiled import reader

    return reader


def aseprite_json() -> Reader:
    from flipsheet.formats.aseprite_json import reader

    return reader


def aseprite_json_writer() -> Writer:
    from flipsheet.formats.aseprite_json import writer

    return writer


def texturepacker() -> Reader:
    from flipsheet.formats.texturepacker import reader

    return reader


def texturepacker_writer() -> Writer:
    from flipsheet.formats.texturepacker import writer

    return writer


def phaser() -> Reader:
    from flipsheet.formats.phaser import reader

    return reader


def lapin_json() -> Reader:
    from flipsheet.formats.lapin import json_reader

    return json_reader


def native() -> Reader:
    from flipsheet.formats.native import reader

    return reader


def native_writer() -> Writer:
    from flipsheet.formats.native import writer

    return writer


def sfml() -> Reader:
    from flipsheet.formats.sfml import reader

    return reader


def sfml_writer() -> Writer:
    from flipsheet.formats.sfml import writer

    return writer


def dabsic() -> Reader:
    from flipsheet.formats.lapin import dabsic_reader

    return dabsic_reader


def dabsic_writer() -> Writer:
    from flipsheet.formats.lapin import dabsic_writer

    return dabsic_writer


def lapin_ini() -> Reader:
    from flipsheet.formats.lapin import ini_reader

    return ini_reader


def lapin_ini_writer() -> Writer:
    from flipsheet.formats.lapin import ini_writer

    return ini_writer


def libgdx() -> Reader:
    from flipsheet.formats.libgdx import reader

    return reader


def libgdx_writer() -> Writer:
    from flipsheet.formats.libgdx import writer

    return writer
