"""The end that `convert` and `pack` share: write a sheet, and say what came of it."""

from pathlib import Path
from typing import Any

from flipsheet.cli.console import counted, print_problems, say, working
from flipsheet.model.sheet import Sheet
from flipsheet.saving.output import Inputs, holds, write_files
from flipsheet.saving.save import prepare


def write_aloud(sheet: Sheet, path: Path, format: str, *, force: bool, **settings: Any) -> None:
    """`settings` are those of `prepare`."""
    inputs = Inputs.of(sheet)
    with working(f"Writing {counted(len(sheet.frames), 'frame')}"):
        output = prepare(sheet, path, format, inputs, **settings)
        # An image that is there already, from another format's run, is in nobody's way.
        files = {
            n: data
            for n, data in output.files.items()
            if n == path.name or not holds(path.parent / n, data)
        }
        write_files(path.parent, files, inputs, replace=force)
    print_problems(warnings=output.losses)
    others = [name for name in output.files if name != path.name]
    beside = ", ".join(others) if len(others) <= 4 else counted(len(others), "other file")
    say(f"Wrote {path} ({format})" + f", with {beside}" * bool(others))
