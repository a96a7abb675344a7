"""Reads Aseprite's own files."""

from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.source import Source

_MAGIC = b"\xe0\xa5"


def recognise(source: Source) -> bool:
    # The magic number alone also starts many Devanagari letters in UTF-8, but text has no zeros.
    return source.data[4:6] == _MAGIC and (0 in source.data[:16] or len(source.data) < 16)


def read(source: Source) -> Contents:
    if source.data.startswith(b"ASEF"):
        raise source.at().error("this is an Adobe colour swatch file, not an Aseprite sprite")
    if source.data[4:6] != _MAGIC:
        raise source.at().error("this is not an Aseprite file: it lacks the magic number 0xA5E0")
    if source.options.image is not None:
        source.at().warn("this file holds its own pixels, so image= (--image) is ignored")
    from flipsheet.formats.aseprite.assembly import assemble  # Brings NumPy and Pillow.

    return assemble(source)
