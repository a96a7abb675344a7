"""Reads a LibLapin sprite written in JSON, or given as a dictionary."""

from flipsheet.formats.lapin.detection import is_sprite_table
from flipsheet.formats.lapin.wardrobe import read_sprite
from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.source import Source


def recognise(source: Source) -> bool:
    return is_sprite_table(source.json_object)


def read(source: Source) -> Contents:
    return read_sprite(source, "json")
