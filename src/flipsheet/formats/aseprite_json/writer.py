"""Holds the place of a writer in the table."""

from flipsheet.formats.writing.export import Export


def write(export: Export) -> None:
    raise export.error(f"{export.format} files cannot be written yet")
