"""Every format, and how a source is told to be one of them."""

from collections.abc import Callable
from typing import NamedTuple

from flipsheet.formats import lazy
from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.source import Source
from flipsheet.model.diagnostics import FlipsheetError, did_you_mean, quoted
from flipsheet.sources.report import UnknownFormatError
from flipsheet.sources.search import PILLOW_SUFFIXES


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    reader: Callable[[], lazy.Reader]
    writer: Callable[[], lazy.Writer] | None = None
    magic: bool = False
    """Whether it is told by its first bytes, and so is asked before any text is decoded."""


# Where several recognise a file and its suffix does not decide, the first here wins.
FORMATS = (
    Format("aseprite", (".aseprite", ".ase"), lazy.aseprite, magic=True),
    Format("image", PILLOW_SUFFIXES, lazy.image, magic=True),
    Format("godot", (".tres", ".tscn"), lazy.godot, lazy.godot_writer),
    Format("cocos2d", (".plist",), lazy.cocos2d, lazy.cocos2d_writer),
    Format("sparrow", (".xml",), lazy.sparrow, lazy.sparrow_writer),
    Format("tiled", (".tsx", ".tsj", ".tmx", ".tmj"), lazy.tiled),
    Format("aseprite-json", (".json",), lazy.aseprite_json, lazy.aseprite_json_writer),
    Format("texturepacker", (".json",), lazy.texturepacker, lazy.texturepacker_writer),
    Format("phaser", (".json",), lazy.phaser),
    Format("lapin-json", (".json",), lazy.lapin_json),
    Format("flipsheet", (".toml",), lazy.native, lazy.native_writer),
    Format("sfml", (".txt",), lazy.sfml, lazy.sfml_writer),
    Format("dabsic", (".dab", ".sic", ".dabsic"), lazy.dabsic, lazy.dabsic_writer),
    Format("lapin-ini", (".ini",), lazy.lapin_ini, lazy.lapin_ini_writer),
    Format("libgdx", (".atlas", ".pack"), lazy.libgdx, lazy.libgdx_writer),
)

# These say nothing of the format, since all kinds of file have them.
_COMMON_SUFFIXES = {
    *(".txt", ".json", ".xml", ".ini", ".toml"),
    *(".tres", ".tscn", ".tmx", ".tmj", ".tsj"),
}


def format_named(name: str) -> Format:
    for format in FORMATS:
        if format.name == name:
            return format
    names = [format.name for format in FORMATS]
    hint = did_you_mean(name, names) or f"; the formats are {', '.join(names)}"
    raise FlipsheetError(f"there is no format named {quoted(name)}{hint}")


def writer_for(name: str | None, suffix: str) -> tuple[str, lazy.Writer]:
    """The format of that name, or with None the first that is written with this suffix."""
    candidates = [format_named(name)] if name is not None else FORMATS
    for format in candidates:
        if format.writer and (name is not None or suffix.lower() in format.suffixes):
            return format.name, format.writer()
    cause = (
        f"{name} is only read" if name else f"the suffix {quoted(suffix)} names no format to write"
    )
    written = ", ".join(f"{each.name} ({each.suffixes[0]})" for each in FORMATS if each.writer)
    raise FlipsheetError(f"{cause}; flipsheet writes {written}")


def detect(source: Source) -> Format:
    """The format that the content shows. The suffix only breaks ties."""
    if source.options.format is not None:
        return format_named(source.options.format)
    for format in sorted(FORMATS, key=lambda f: (not f.magic, source.suffix not in f.suffixes)):
        if format.reader().recognise(source):
            return format
    is_empty = source.dictionary is None and not source.text.strip()
    if source.suffix not in _COMMON_SUFFIXES:
        for format in FORMATS:
            if source.suffix in format.suffixes:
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
    contents.stem, contents.format = source.stem, format.name
    return contents
