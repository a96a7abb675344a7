"""Reads one source, apart from any other."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from flipsheet.formats.detection import read_any
from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.source import Content, Context, Source
from flipsheet.model.diagnostics import Diagnostic
from flipsheet.model.limits import Limit
from flipsheet.sources.files import Files, Location, PathSource
from flipsheet.sources.options import Options
from flipsheet.sources.report import Report
from flipsheet.sources.textures import check_total_pixels


@dataclass(frozen=True, slots=True)
class Request:
    """What to read, and how."""

    what: Location | Content
    options: Options
    root: Location | None
    base: Location | None
    strict: bool


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    """A source that was read. Its names are not bound yet."""

    key: str
    path: str
    contents: Contents
    warnings: tuple[Diagnostic, ...]
    files: tuple[Location, ...]
    default_ticks: int
    report: Report
    spent: Mapping[Limit, int]
    """What reading used of the limits, which each binding starts from."""


def make_request(what: Location | Content, options: Options) -> Request:
    return Request(what, options, options.root, options.base, options.strict)


def request_for(source: "PathSource | Mapping[str, Any]", options: Options) -> Request:
    """A dictionary's paths start from the working directory, as its neighbours' own do."""
    if isinstance(source, Mapping):
        return make_request(source, replace(options, base=options.base or Location.of(".")))
    return make_request(Location.of(source), options)


def open_source(request: Request, files: Files) -> Source:
    context = Context(files, Report(), read_any)
    what = request.what
    if not isinstance(what, Location):
        return Source(context, request.options, what, location=None, folder=request.base)
    content = b"" if files.is_folder(what) else files.read(what)
    return Source(context, request.options, content, location=what)


def read(request: Request, key: str, files: Files | None = None) -> Reading:
    """`files` keeps what was looked at, even if the source is refused."""
    files = files or Files(request.root)
    source = open_source(request, files)
    report = source.report
    with report.refusing():
        contents = read_any(source)
        textures = dict.fromkeys(frame.texture for frame in contents.frames.values())
        check_total_pixels(textures, source.at())
    locations = tuple(files.read_so_far)
    warnings = tuple(report.take_warnings())
    ticks = source.default_ticks
    return Reading(
        key, source.path, contents, warnings, locations, ticks, report, dict(report.spent)
    )
