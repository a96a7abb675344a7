"""Gives each frame a file name that stays inside the output folder, on any system."""

import re
from collections.abc import Iterable
from os.path import realpath
from pathlib import Path
from unicodedata import normalize

from flipsheet.model.diagnostics import Diagnostic, quoted

_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f\x7f\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_LONGEST_PART_BYTES = 200
_DEEPEST = 16


def file_names(frames: Iterable[str], folder: Path) -> tuple[dict[str, str], list[Diagnostic]]:
    """Each frame's path within `folder`, and a warning for each that is not its own name."""
    own = {name: name if name.lower().endswith(".png") else f"{name}.png" for name in frames}
    wanted = {name: _safe(path, folder) for name, path in own.items()}
    taken = {_key(str(parent)) for path in wanted.values() for parent in Path(path).parents}
    paths = {}
    # A frame whose name is already a fit file name is the last to give way.
    for name in sorted(wanted, key=lambda name: (wanted[name] != own[name], own[name] != name)):
        path, number = wanted[name], 1
        while _key(path) in taken:
            number += 1
            path = f"{wanted[name][:-4]}_{number}.png"
        taken.add(_key(path))
        paths[name] = path
    warnings = [
        Diagnostic(f"frame {quoted(name)} is written as {quoted(paths[name])}", str(folder))
        for name in own
        if paths[name] != own[name]
    ]
    return paths, warnings


def _safe(path: str, folder: Path) -> str:
    *folders, file = (part for part in re.split(r"[/\\]", path) if part not in ("", ".", ".."))
    parts = [_safe_part(part) for part in (*folders[-_DEEPEST:], file[:-4])]
    parts[-1] += file[-4:]
    # A link that is already in the folder may lead out of it.
    inside = Path(realpath(folder.joinpath(*parts[:-1]))).is_relative_to(realpath(folder))
    return "/".join(parts) if inside else _safe_part("_".join(parts)[:-4]) + ".png"


def _safe_part(part: str) -> str:
    part = _FORBIDDEN.sub("_", part).encode()[:_LONGEST_PART_BYTES].decode(errors="ignore")
    part = part.rstrip(". ") or "_"
    return f"_{part}" if _DEVICE.match(part) else part


def _key(path: str) -> str:
    """What two names are compared by on Windows and macOS."""
    return normalize("NFC", path.replace("\\", "/")).casefold()
