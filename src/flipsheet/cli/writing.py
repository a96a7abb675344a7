"""The end that `convert` and `pack` share: write a sheet, and say what came of it."""

from pathlib import Path
from typing import Any

from flipsheet.cli.console import counted, print_problems, say, working
from flipsheet.model.sheet import Sheet
from flipsheet.saving.inputs import Inputs
from flipsheet.saving.save import prepare


def write_aloud(sheet: Sheet, path: Path, format: str, *, force: bool, **settings: Any) -> None:
    """`settings` are those of `prepare`."""
    inputs = Inputs.of(sheet)
    with working(f"Writing {counted(len(sheet.frames), 'frame')}"):
        output = prepare(sheet, path, format, inputs, **settings)
        output.write(inputs, replace=force)
    print_problems(warnings=output.losses + output.renamings)
    others = [name for name in output.files if name != path.name]
    say(f"Wrote {path} ({format})" + f", with {_listed(others)}" * bool(others))
    if output.left_over:
        say(f"Removed {_listed(output.left_over)}, which it no longer uses")


def _listed(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 4 else counted(len(names), "other file")
