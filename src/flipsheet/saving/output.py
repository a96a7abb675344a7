"""Puts a set of files on the disk: all of them, or none."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from flipsheet.model.diagnostics import Diagnostic, FlipsheetError
from flipsheet.model.sheet import Sheet


class Inputs:
    """The files that a piece of work read, under whatever name or link."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._identities: set[tuple[int, int]] = set()
        self.add(paths)

    @staticmethod
    def of(sheet: Sheet) -> "Inputs":
        return Inputs(sheet._inputs)

    def add(self, paths: Iterable[str]) -> None:
        self._identities.update(filter(None, (_identity(Path(path)) for path in paths)))

    def __contains__(self, path: Path) -> bool:
        return _identity(path) in self._identities

    def would_change(self, path: Path, data: bytes) -> bool:
        return path in self and not holds(path, data)


def write_files(
    folder: Path, files: Mapping[str, bytes], inputs: Inputs, *, replace: bool = True
) -> None:
    """Write `files` under `folder`. If that fails or is interrupted, what was there stays whole."""
    changes = {folder / name: data for name, data in files.items()}
    for path, data in list(changes.items()):
        if inputs.would_change(path, data):
            raise _refusal(path, "this is an input, and is never overwritten; write elsewhere")
        if path in inputs:
            del changes[path]  # An image that is already where it is wanted.
        elif _identity(path) and not path.is_file():
            raise _refusal(path, "this is not a regular file, and cannot be replaced")
        elif os.path.lexists(path) and not replace:
            raise _refusal(
                path, "this file exists; choose another name, or replace it with --force"
            )
    try:
        _swap_in(folder, changes)
    except (OSError, ValueError) as error:
        raise _refusal(folder, f"cannot be written: {getattr(error, 'strerror', error)}") from None


def _swap_in(folder: Path, changes: Mapping[Path, bytes]) -> None:
    made: list[Path] = []
    begun: list[tuple[Path, Path]] = []
    staging = None
    try:
        for parent in dict.fromkeys([folder, *(path.parent for path in changes)]):
            made += [each for each in (parent, *parent.parents) if not each.exists()][::-1]
            parent.mkdir(parents=True, exist_ok=True)
        # Within the folder, so that moving into place is a rename.
        staging = Path(tempfile.mkdtemp(prefix=".flipsheet-", dir=folder))
        for number, data in enumerate(changes.values()):
            (staging / f"new{number}").write_bytes(data)
        for number, path in enumerate(changes):
            new, old = staging / f"new{number}", staging / f"old{number}"
            if os.path.lexists(path):
                # A copy, so that the path is never absent, even if the process is killed.
                shutil.copy2(path, old, follow_symlinks=False)
            begun.append((path, old))
            new.replace(path)
        made = []
    except BaseException:
        for path, old in begun:
            with suppress(OSError):
                if os.path.lexists(old):
                    old.replace(path)
                else:
                    path.unlink()
        raise
    finally:
        if staging:
            shutil.rmtree(staging, ignore_errors=True)
        for each in reversed(made):
            with suppress(OSError):
                each.rmdir()


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def holds(path: Path, data: bytes) -> bool:
    try:
        return path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False


def _refusal(path: Path, cause: str) -> FlipsheetError:
    return FlipsheetError(Diagnostic(cause, str(path)))
