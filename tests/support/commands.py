"""The command, run within this process, which is a hundred times quicker than starting one."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from flipsheet.cli import app


class Result(NamedTuple):
    status: int
    said: str


def command(line):
    """`line` is what follows `flipsheet`, with spaces only between arguments."""
    said = io.StringIO()
    with (
        patch.object(sys, "argv", ["flipsheet", *line.split()]),
        redirect_stdout(said),
        redirect_stderr(said),
    ):
        try:
            app.run()
        except SystemExit as end:
            return Result(end.code, said.getvalue())
    return Result(0, said.getvalue())


def tree(folder):
    """Every file's bytes, by its path within the folder."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
