"""Every format, and how a source is told to be one of them."""

from collections.abc import Callable
from dataclasses import dataclass

from flipsheet.formats.aseprite import reader as aseprite
from flipsheet.formats.aseprite_json import reader as aseprite_json
from flipsheet.formats.aseprite_json.writer import write as write_aseprite_json
from flipsheet.formats.cocos2d import reader as cocos2d
from flipsheet.formats.cocos2d.writer import write as write_cocos2d
from flipsheet.formats.godot import reader as godot
from flipsheet.formats.godot.writer import write as write_godot
from flipsheet.formats.image import reader as image
from flipsheet.formats.lapin import dabsic_reader as dabsic
from flipsheet.formats.lapin import ini_reader as lapin_ini
from flipsheet.formats.lapin import json_reader as lapin_json
from flipsheet.formats.lapin.dabsic_writer import write as write_dabsic
from flipsheet.formats.lapin.ini_writer import write as write_lapin_ini
from flipsheet.formats.libgdx import reader as libgdx
from flipsheet.formats.libgdx.writer import write as write_libgdx
from flipsheet.formats.native import reader as native
from flipsheet.formats.native.writer import write as write_native
from flipsheet.formats.phaser import reader as phaser
from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.report import UnknownFormatError
from flipsheet.formats.reading.source import Source
from flipsheet.formats.sfml import reader as sfml
from flipsheet.formats.sfml.writer import write as write_sfml
from flipsheet.formats.sparrow import reader as sparrow
from flipsheet.formats.sparrow.writer import write as write_sparrow
from flipsheet.formats.texturepacker import reader as texturepacker
from flipsheet.formats.texturepacker.writer import write as write_texturepacker
from flipsheet.formats.tiled import reader as tiled
from flipsheet.formats.writing.export import Export
from flipsheet.model.diagnostics import FlipsheetError, did_you_mean, quoted


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    recognise: Callable[[Source], bool]
    """Whether the content looks like this format, even with a mistake in it."""
    read: Callable[[Source], Contents]
    write: Callable[[Export], None] | None = None
    magic: bool = False
    """Whether it is told by its first bytes, and so is asked before any text is decoded."""


# Where several recognise a file and its suffix does not decide, the first here wins.
FORMATS = (
    Format("aseprite", (".aseprite", ".ase"), aseprite.recognise, aseprite.read, magic=True),
    Format(
        "image",
        (".png", ".gif", ".webp", ".apng", ".jpg", ".jpeg", ".bmp", ".tga"),
        image.recognise,
        image.read,
        magic=True,
    ),
    Format("godot", (".tres", ".tscn"), godot.recognise, godot.read, write_godot),
    Format("cocos2d", (".plist",), cocos2d.recognise, cocos2d.read, write_cocos2d),
    Format("sparrow", (".xml",), sparrow.recognise, sparrow.read, write_sparrow),
    Format("tiled", (".tsx", ".tsj", ".tmx", ".tmj"), tiled.recognise, tiled.read),
    Format(
        "aseprite-json",
        (".json",),
        aseprite_json.recognise,
        aseprite_json.read,
        write_aseprite_json,
    ),
    Format(
        "texturepacker",
        (".json",),
        texturepacker.recognise,
        texturepacker.read,
        write_texturepacker,
    ),
    Format("phaser", (".json",), phaser.recognise, phaser.read),
    Format("lapin-json", (".json",), lapin_json.recognise, lapin_json.read),
    Format("flipsheet", (".toml",), native.recognise, native.read, write_native),
    Format("sfml", (".txt",), sfml.recognise, sfml.read, write_sfml),
    Format("dabsic", (".dab", ".sic", ".dabsic"), dabsic.recognise, dabsic.read, write_dabsic),
    Format("lapin-ini", (".ini",), lapin_ini.recognise, lapin_ini.read, write_lapin_ini),
    Format("libgdx", (".atlas", ".pack"), libgdx.recognise, libgdx.read, write_libgdx),
)

# These say nothing of the format, since all kinds of file have them.
_COMMON_SUFFIXES = {".txt", ".json", ".xml", ".ini", ".toml", ".tres", ".tscn", ".tmx", ".tmj"}


def format_named(name: str) -> Format:
    for format in FORMATS:
        if format.name == name:
            return format
    names = [format.name for format in FORMATS]
    hint = did_you_mean(name, names) or f"; the formats are {', '.join(names)}"
    raise FlipsheetError(f"there is no format named {quoted(name)}{hint}")


def writer_for(name: str | None, suffix: str) -> tuple[str, Callable[[Export], None]]:
    """The format of that name, or with None the first that is written with this suffix."""
    candidates = [format_named(name)] if name is not None else FORMATS
    for format in candidates:
        if format.write and (name is not None or suffix.lower() in format.suffixes):
            return format.name, format.write
    cause = (
        f"{name} is only read" if name else f"the suffix {quoted(suffix)} names no format to write"
    )
    written = ", ".join(f"{each.name} ({each.suffixes[0]})" for each in FORMATS if each.write)
    raise FlipsheetError(f"{cause}; flipsheet writes {written}")


def detect(source: Source) -> Format:
    """The format that the content shows. The suffix only breaks ties."""
    if source.options.format is not None:
        return format_named(source.options.format)
    for format in sorted(FORMATS, key=lambda f: (not f.magic, source.suffix not in f.suffixes)):
        if format.recognise(source):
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
    contents = format.read(source)
    contents.stem, contents.format = source.stem, format.name
    return contents
