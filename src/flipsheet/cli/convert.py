"""`flipsheet convert`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from flipsheet.cli import options
from flipsheet.cli.console import counted, print_problems, progress, say, working
from flipsheet.cli.tree_conversion import TreeConversion
from flipsheet.cli.writing import write_aloud
from flipsheet.library.survey import Found, survey


def convert(
    sources: options.Sources,
    output: Annotated[
        Path,
        typer.Option("-o", "--output", metavar="OUT", help="A file; for a folder tree, a folder."),
    ],
    target: options.Target = None,
    strict: options.Lossless = False,
    force: options.Force = False,
    godot_version: options.GodotVersion = 4,
    image: options.Image = None,
    format: options.Format = None,
    fps: options.Fps = 12,
    layers: options.Layers = None,
    root: options.Root = None,
) -> None:
    """Write a sheet, or every sheet in a folder tree, in another format.

    Example: flipsheet convert hero.aseprite -o godot/hero.tres

    Example: flipsheet convert old_game -o converted --to flipsheet
    """
    loading = options.load_options(image, format, fps, layers, root)
    settings: dict[str, Any] = {"strict": strict, "godot_version": godot_version}
    if len(sources) == 1 and sources[0].is_dir():
        with working("Looking for sheets"):
            sheets = survey(sources[0], **loading)
        if sheets and sheets != [Found(sources[0])]:
            if target is None:
                raise typer.BadParameter("is needed to convert a folder tree", param_hint="--to")
            target = options.target_format(target, output)
            _convert_tree(
                TreeConversion(sources[0], output, target, loading, settings), sheets, force
            )
            return
    target = options.target_format(target, output)
    write_aloud(options.load_aloud(sources, loading), output, target, force=force, **settings)


def _convert_tree(conversion: TreeConversion, sheets: list[Found], force: bool) -> None:
    jobs = conversion.plan(sheets)
    failures = 0
    for problems in progress(conversion.run(jobs, force=force), len(jobs), "Converting"):
        print_problems(*problems)
        failures += bool(problems.errors)
    failed = f"; {failures:,} failed" if failures else ""
    say(f"Wrote {counted(len(jobs) - failures, 'sheet')} to {conversion.output}{failed}")
    raise typer.Exit(int(failures > 0))
