"""Writes the one file of `render` or `preview --html`, unless a slip would cost someone's art."""

import re
from contextlib import suppress
from pathlib import Path

from flipsheet.formats.reading.numbered import numbered_groups
from flipsheet.images.animated import SIGNATURE
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError, quoted
from flipsheet.saving.inputs import Inputs
from flipsheet.saving.lookup import Listing, holds
from flipsheet.saving.neighbours import users_of
from flipsheet.saving.output import write_files

_HTML_START = re.compile(rb"(\xef\xbb\xbf)?\s*(<!doctype\s+html|<html[\s>])", re.IGNORECASE)


def write_page(path: Path, data: bytes, inputs: Inputs) -> None:
    """`--html *.aseprite` gives the first art file as the output, so only HTML is replaced."""
    start = _start_of(path)
    is_named_html = path.suffix.lower() in (".html", ".htm") and b"\0" not in start
    if start and not (is_named_html or _HTML_START.match(start) or path in inputs):
        message = "this file is not HTML, so it is not replaced; give --html a name like page.html"
        raise FlipsheetError(Diagnostic(message, str(path)))
    write_files(path.parent, {path.name: data}, inputs)


def write_picture(path: Path, data: bytes, inputs: Inputs, *, force: bool) -> None:
    """An earlier picture is replaced, but one that a sheet uses only with `force`."""
    if not force and path not in inputs and not holds(path, data) and (use := _use_of(path)):
        message = f"{use}; choose another name, or write it with --force"
        raise FlipsheetError(Diagnostic(message, str(path)))
    write_files(path.parent, {path.name: data}, inputs)


def _use_of(path: Path) -> str | None:
    listing = Listing()
    names = listing.in_any_case(path) or [path.name]
    for user in users_of(path.parent, names).values():
        return f"{quoted(user.name)} uses the picture of this name"
    start = _start_of(path)
    is_still_art = start.startswith(b"\x89PNG") and b"acTL" not in start and SIGNATURE not in start
    if is_still_art:
        beside = [name for each in listing.names(path.parent).values() for name in each]
        pictures = [name for name in beside if name.lower().endswith(".png")]
        if any(len(run) > 1 and names[0] in run for run in numbered_groups(pictures, "").values()):
            return "this is one of a run of numbered frames"
    return None


def _start_of(path: Path) -> bytes:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(1024)
    return b""
