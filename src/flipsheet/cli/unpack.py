"""`flipsheet unpack`."""

from pathlib import Path
from typing import Annotated

import typer

from flipsheet.cli import options
from flipsheet.cli.console import counted, print_problems, progress, say
from flipsheet.images import frame_image
from flipsheet.images.png import png_bytes
from flipsheet.saving.output import Inputs, write_files
from flipsheet.saving.unpacking import file_names
from flipsheet.sources.options import Options


@options.with_loading
def unpack(
    sources: options.Sources,
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FOLDER", help="Where to write.")
    ],
    force: options.Force = False,
    *,
    loading: Options,
) -> None:
    """Write every frame as an upright, untrimmed PNG, under its own name.

    Example: flipsheet unpack atlas.plist -o frames
    """
    sheet = options.load_aloud(sources, loading)
    names, renamings = file_names(sheet.frames, output)
    frames = progress(sheet.frames.items(), len(sheet.frames), "Unpacking")
    files = {names[name]: png_bytes(frame_image(frame)) for name, frame in frames}
    write_files(output, files, Inputs.of(sheet), replace=force)
    print_problems(warnings=renamings)
    say(f"Wrote {counted(len(files), 'frame')} to {output}")
