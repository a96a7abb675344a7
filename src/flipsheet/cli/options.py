"""The arguments that several commands share."""

import math
from collections.abc import Sequence
from os.path import abspath, isdir
from pathlib import Path
from typing import Annotated, Any

import typer

from flipsheet.cli.console import print_problems
from flipsheet.formats.table import FORMATS, format_named, writer_for
from flipsheet.loading.load import load
from flipsheet.model.diagnostics import FlipsheetError
from flipsheet.model.sheet import Sheet


def positive(value: float) -> float:
    if not 0 < value < math.inf:
        raise typer.BadParameter("must be more than 0")
    return value


def _known_format(name: str | None) -> str | None:
    try:
        return name if name is None else format_named(name).name
    except FlipsheetError as error:
        raise typer.BadParameter(str(error)) from None


def _loading(name: str, help: str, **settings: Any) -> Any:
    return typer.Option(name, help=help, rich_help_panel="Loading", **settings)


Sources = Annotated[
    list[Path],
    typer.Argument(metavar="SOURCE", help="Files to load and merge.", readable=False),
]
Image = Annotated[Path | None, _loading("--image", "Use this image, not the one the file names.")]
Format = Annotated[
    str | None,
    _loading("--format", "Read as this format, whatever the content.", callback=_known_format),
]
Fps = Annotated[float, _loading("--fps", "The rate where a file gives none.", callback=positive)]
Layers = Annotated[
    list[str] | None, _loading("--layer", "Draw only this Aseprite layer. May be repeated.")
]
Root = Annotated[Path | None, _loading("--root", "Read nothing outside this folder.")]

Json = Annotated[bool, typer.Option("--json", help="Print JSON, for other programs.")]
Force = Annotated[bool, typer.Option("--force", help="Replace files that exist, but no input.")]
Target = Annotated[
    str | None,
    typer.Option("--to", metavar="FORMAT", help="The format to write. Default: by OUT's suffix."),
]
GodotVersion = Annotated[
    int, typer.Option("--godot-version", min=3, max=4, help="Write for Godot 3 or 4.")
]
Lossless = Annotated[bool, typer.Option("--strict", help="Write nothing if anything is lost.")]


def load_options(
    image: Path | None, format: str | None, fps: float, layers: list[str] | None, root: Path | None
) -> dict[str, Any]:
    return {"image": image, "format": format, "fps": fps, "layers": layers or None, "root": root}


def load_aloud(sources: Sequence[Path], options: dict[str, Any]) -> Sheet:
    """Load, and print the warnings."""
    sheet = load(*sources, **options)
    print_problems(warnings=sheet.warnings)
    return sheet


def names_a_definition(output: Path) -> bool:
    written = (suffix for each in FORMATS if each.writer for suffix in each.suffixes)
    return output.suffix.lower() in written and not isdir(output)


def destination(output: Path, format: str | None, sources: Sequence[Path]) -> tuple[Path, str]:
    """The definition's path and format. In a folder, it is named after the last source."""
    format = target_format(format, output)
    if isdir(output) or not output.suffix:
        output /= Path(abspath(sources[-1])).stem + format_named(format).suffixes[0]
    return output, format


def target_format(name: str | None, output: Path) -> str:
    try:
        return writer_for(name, output.suffix)[0]
    except FlipsheetError as error:
        raise typer.BadParameter(str(error), param_hint="--to") from None
