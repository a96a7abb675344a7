"""The commands, gathered."""

import sys
from typing import Annotated

import typer

from flipsheet import __version__
from flipsheet.cli import check, convert, edit, info, init, pack, preview, render, unpack
from flipsheet.cli.console import print_problems
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    init.init,
    edit.edit,
    info.info,
    check.check,
    render.render,
    preview.preview,
    convert.convert,
    pack.pack,
    unpack.unpack,
):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"flipsheet {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Look at, check, render and convert sprite animations.

    Example: flipsheet preview hero.aseprite
    """


def run() -> None:
    try:
        app(prog_name="flipsheet")
    except FlipsheetError as error:
        print_problems(error.errors, error.warnings)
        sys.exit(1)
    except OSError as error:
        print_problems([Diagnostic(error.strerror or str(error), error.filename)])
        sys.exit(1)
