"""`flipsheet init`."""

import shlex
from enum import StrEnum
from os.path import isdir
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.table import Table

from flipsheet.cli import options
from flipsheet.cli.console import counted, plain, print_problems, say, stdout, working
from flipsheet.loading.load import loads
from flipsheet.model.sheet import Sheet
from flipsheet.project.drafting.draft import default_path, draft
from flipsheet.saving.inputs import Inputs
from flipsheet.saving.output import write_files
from flipsheet.sources.options import Options

_MOST_LISTED = 40


class Layout(StrEnum):
    lpc = "lpc"
    rpgmaker = "rpgmaker"


@options.with_loading
def init(
    subject: Annotated[
        Path,
        typer.Argument(
            metavar="IMAGE_FOLDER_OR_SHEET", help="A picture, a folder of strips, or any sheet."
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="OUT.toml", help="Default: beside the art."),
    ] = None,
    layout: Annotated[
        Layout | None, typer.Option("--layout", help="Name the rows of a well-known layout.")
    ] = None,
    force: options.Force = False,
    *,
    loading: Options,
) -> None:
    """Find the frames and the feet in your art, and write a flipsheet file for it.

    Example: flipsheet init knight.png
    """
    if output and (isdir(output) or not output.suffix):
        output /= default_path(subject).name
    if output and output.suffix.lower() != ".toml":
        raise typer.BadParameter("must end in .toml, or be a folder", param_hint="--output")
    cell = None if loading.cell == "auto" else loading.cell
    with working("Looking for frames"):
        found = draft(
            subject, output, cell=cell, layout=layout.value if layout else None, options=loading
        )
        sheet = loads(found.text, base=found.path.parent, format="flipsheet")
    inputs = Inputs([str(subject), *sheet.files])
    write_files(found.path.parent, {found.path.name: found.text.encode()}, inputs, replace=force)
    stdout.print(_summary(sheet))
    print_problems(
        warnings=list({str(each): each for each in (*found.warnings, *sheet.warnings)}.values())
    )
    for note in found.notes:
        say(note)
    say(f"Wrote {found.path}, with {counted(len(sheet.animations), 'animation')}.")
    say(f"Next, to watch and tune it: flipsheet edit {shlex.quote(str(found.path))}")
    say(f"In your game: flipsheet.Library({found.path.as_posix()!r})")


def _summary(sheet: Sheet) -> Table:
    table = Table("Animation", "Frames", "Size", "Pivot", "Plays", box=box.SIMPLE_HEAD)
    for column in table.columns:
        column.overflow = "fold"
    animations = list(sheet.animations.values())
    for animation in animations[:_MOST_LISTED]:
        first = animation.steps[0]
        plays = {None: "for ever", 1: "once"}.get(animation.repeat, f"{animation.repeat} times")
        cells = (
            animation.name,
            len(animation.steps),
            "{} x {}".format(*first.frame.size),
            "{:g}, {:g}".format(*first.pivot),
            plays + f", then {animation.next}" * bool(animation.next),
        )
        table.add_row(*map(plain, cells))
    if more := len(animations[_MOST_LISTED:]):
        table.add_row(f"and {more:,} more")
    return table
