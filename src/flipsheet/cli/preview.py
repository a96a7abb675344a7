"""`flipsheet preview`."""

import typer

from flipsheet.cli import options


def preview(sources: options.Sources) -> None:
    """Holds the place of the preview command."""
    raise typer.BadParameter("there is no preview yet")
