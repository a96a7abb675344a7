"""`flipsheet pack`."""

import re
from os.path import exists, realpath
from pathlib import Path
from typing import Annotated

import typer

from flipsheet.cli import options, outfit
from flipsheet.cli.console import working
from flipsheet.cli.writing import write_aloud
from flipsheet.formats.table import format_named
from flipsheet.images.atlas import Layout
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError
from flipsheet.model.sheet import Sheet
from flipsheet.sources.options import Options


@options.with_loading
def pack(
    sources: Annotated[
        list[Path],
        typer.Argument(
            metavar="FOLDER_OR_SOURCE", help="Folders of frames, or any sheets.", readable=False
        ),
    ],
    output: Annotated[
        Path,
        typer.Option("-o", "--output", metavar="OUT", help="The definition; PNGs go beside it."),
    ],
    target: options.Target = None,
    trim: Annotated[bool, typer.Option(help="Cut off clear borders.")] = True,
    rotate: Annotated[
        bool, typer.Option(help="Turn frames to fit better, if the format can say so.")
    ] = False,
    padding: Annotated[int, typer.Option(min=0, max=256, help="Clear pixels between frames.")] = 1,
    extrude: Annotated[int, typer.Option(min=0, max=256, help="Repeat each frame's edge.")] = 0,
    max_size: Annotated[
        int, typer.Option(min=1, max=8192, help="A page's longest side; more pages follow.")
    ] = 4096,
    power_of_two: Annotated[
        bool, typer.Option("--power-of-two", help="Make each side a power of two.")
    ] = False,
    wear: outfit.Wear = None,
    palette: outfit.Palette = None,
    strict: options.Lossless = False,
    force: options.Force = False,
    godot_version: options.GodotVersion = 4,
    *,
    loading: Options,
) -> None:
    """Pack frames into an atlas, keeping their animations.

    Example: flipsheet pack frames -o build/hero.toml --padding 2
    """
    target = options.target_format(target, output, packing=True)
    output, target = options.destination(output, target, sources)
    if format_named(target).writes == "rows":
        message = f"{target} holds rows of equal cells, not an atlas; use convert"
        raise typer.BadParameter(message, param_hint="--to")
    with working("Loading"):
        sheet = options.load_aloud(sources, loading)
    _refuse_earlier_pages(sheet, output, target)
    layout = Layout(
        trim=trim,
        rotation=90 * rotate,
        padding=padding,
        extrude=extrude,
        max_size=max_size,
        power_of_two=power_of_two,
        thorough=True,
    )
    write_aloud(
        outfit.as_chosen(sheet, wear, palette),
        output,
        target,
        force=force,
        strict=strict,
        godot_version=godot_version,
        layout=layout,
    )


def _refuse_earlier_pages(sheet: Sheet, output: Path, format: str) -> None:
    """An atlas written among its frames would, on the next run, be packed as one more frame."""
    page = re.compile(rf"{re.escape(output.stem)}(-{format}(_\d+)?)?(-\d+)?\.png")
    for path in map(Path, sheet.files if exists(output) else ()):
        is_page = page.fullmatch(path.name) and realpath(path.parent) == realpath(output.parent)
        if is_page and any(name.rpartition("/")[2] == path.name for name in sheet.frames):
            message = f"this page of {output.name} lies among the frames; write to another folder"
            raise FlipsheetError(Diagnostic(message, str(path)))
