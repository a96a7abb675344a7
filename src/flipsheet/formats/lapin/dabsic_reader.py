"""Reads a LibLapin sprite written in Dabsic."""

from flipsheet.formats.lapin.detection import is_sprite_text, syntax_of
from flipsheet.formats.lapin.wardrobe import read_sprite
from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.source import Source


def recognise(source: Source) -> bool:
    return is_sprite_text(source) and syntax_of(source) == "dabsic"


def read(source: Source) -> Contents:
    return read_sprite(source, "dabsic")
