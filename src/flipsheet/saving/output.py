"""Puts a set of files on the disk: all of them, or none."""

import os
import shutil
import stat
import tempfile
import time
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from flipsheet.model.diagnostics import Diagnostic, FlipsheetError, quoted
from flipsheet.saving.inputs import Inputs
from flipsheet.saving.lookup import Listing, holds, identity

# On Windows a file cannot be replaced while a game or a virus scanner reads it, which is brief.
_RETRY_AFTER_SECONDS = (0.02, 0.1, 0.3)


def write_files(
    folder: Path,
    files: Mapping[str, bytes],
    inputs: Inputs,
    *,
    replace: bool = True,
    remove: Collection[str] = (),
) -> None:
    """Write `files` under `folder`, and delete those in `remove`.

    If that fails or is interrupted, what was there stays whole.
    """
    changes = {folder / name: data for name, data in files.items()}
    listing = Listing()
    for path, data in list(changes.items()):
        if inputs.would_change(path, data):
            raise _refusal(path, "this is an input, and is never overwritten; write elsewhere")
        if path in inputs and holds(path, data):
            del changes[path]  # An image that is already where it is wanted.
        elif identity(path) and not path.is_file():
            raise _refusal(path, "this is not a regular file, and cannot be replaced")
        elif not replace and (there := listing.in_any_case(path)):
            case = "" if path.name in there else f", as {quoted(there[0])}"
            raise _refusal(
                path, f"this file exists{case}; choose another name, or replace it with --force"
            )
    try:
        _swap_in(folder, changes, [folder / name for name in remove])
    except (OSError, ValueError) as error:
        raise _refusal(folder, f"cannot be written: {_cause(error)}") from None


def _swap_in(folder: Path, changes: Mapping[Path, bytes], unwanted: Iterable[Path]) -> None:
    made: list[Path] = []
    changed: list[tuple[Path, Path]] = []
    staging = None
    try:
        for parent in dict.fromkeys([folder, *(path.parent for path in changes)]):
            made += [each for each in (parent, *parent.parents) if not each.exists()][::-1]
            parent.mkdir(parents=True, exist_ok=True)
        # Within the folder, so that moving into place is a rename.
        staging = Path(tempfile.mkdtemp(prefix=".flipsheet-", dir=folder))
        for number, data in enumerate(changes.values()):
            (staging / f"new{number}").write_bytes(data)
        for number, path in enumerate([*changes, *unwanted]):
            new, old = staging / f"new{number}", staging / f"old{number}"
            try:
                if os.path.lexists(path):
                    # A copy, so that the path is never absent, even if the process is killed.
                    shutil.copy2(path, old, follow_symlinks=False)
                changed.append((path, old))
                _replace(path, new if path in changes else None)
            except OSError as error:
                is_held = isinstance(error, PermissionError) and os.path.lexists(path)
                hint = "; is it read-only, or open in another program?" * is_held
                raise _refusal(path, f"cannot be written: {_cause(error)}{hint}") from None
        made = []
    except BaseException:
        for path, old in changed:
            with suppress(OSError):
                if os.path.lexists(old):
                    old.replace(path)
                else:
                    path.unlink()
        raise
    finally:
        if staging:
            _remove_folder(staging)
        for each in reversed(made):
            with suppress(OSError):
                each.rmdir()


def _replace(path: Path, new: Path | None) -> None:
    for pause in (*_RETRY_AFTER_SECONDS, None):
        try:
            if new:
                new.replace(path)
            else:
                path.unlink(missing_ok=True)
            return
        except PermissionError:
            if pause is None:
                raise
            time.sleep(pause)


def _remove_folder(folder: Path) -> None:
    # The copy of a read-only file is read-only too, and Windows would not delete it.
    with suppress(OSError):
        for path in folder.iterdir():
            if not path.is_symlink():
                path.chmod(stat.S_IREAD | stat.S_IWRITE)
    shutil.rmtree(folder, ignore_errors=True)


def _cause(error: Exception) -> object:
    return getattr(error, "strerror", None) or error


def _refusal(path: Path, cause: str) -> FlipsheetError:
    return FlipsheetError(Diagnostic(cause, str(path)))
