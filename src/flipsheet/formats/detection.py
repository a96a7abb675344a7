"""Tells which format a source is in."""

from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.source import Source
from flipsheet.formats.table import FORMATS, Format, format_named
from flipsheet.sources.report import UnknownFormatError


def detect(source: Source) -> Format:
    """The format that the content shows. The suffix only breaks ties."""
    if source.options.format is not None:
        return format_named(source.options.format)
    for format in sorted(FORMATS, key=lambda f: (not f.magic, source.suffix not in f.suffixes)):
        if format.reader().recognise(source):
            return format
    is_empty = source.dictionary is None and not source.text.strip()
    for format in FORMATS:
        if source.suffix in format.suffixes and source.suffix not in format.common:
            if is_empty:
                raise source.at().error("this file is empty")
            return format  # Its reader can best say what is wrong.
    cause = "this file is empty" if is_empty else "this file is in no known format"
    if source.dictionary is None and source.text.lstrip().startswith(("//", "/*", "```")):
        cause += " (it starts with a comment or a code fence, which JSON and XML do not allow)"
    names = ", ".join(format.name for format in FORMATS)
    raise UnknownFormatError(source.at().diagnostic(f"{cause}; flipsheet reads {names}"))


def read_any(source: Source) -> Contents:
    format = detect(source)
    contents = format.reader().read(source)
    contents.format = format.name
    return contents
