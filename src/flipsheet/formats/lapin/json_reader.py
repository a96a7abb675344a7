"""Holds the place of the lapin-json reader in the table."""

from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.source import Source


def recognise(source: Source) -> bool:
    return False


def read(source: Source) -> Contents:
    raise source.at().error("lapin-json files cannot be read yet")
