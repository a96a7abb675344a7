"""Windows and macOS find `Hero.PNG` for `hero.png`, so a game made there can break elsewhere."""

import os
import posixpath
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize

from flipsheet.sources.files import Location, Stamp, folded, stamp_of


class PathKeys:
    """One key for all the spellings of a path that the disk takes for the same file."""

    def __init__(self) -> None:
        self._by_folded: dict[str, list[str]] = {}

    def find(self, key: str) -> str:
        """The spelling that was added first; else `key` itself."""
        alike = self._by_folded.get(folded(key), ())
        if key in alike:
            return key
        return next((each for each in alike if _are_one_file(each, key)), key)

    def add(self, key: str) -> str:
        key, alike = self.find(key), self._by_folded.setdefault(folded(key), [])
        if key not in alike:
            alike.append(key)
        return key


def _are_one_file(first: str, second: str) -> bool:
    """For paths that differ only in case. Any system may have a disk of either kind, so ask it."""
    if not os.path.exists(first) and not os.path.exists(second):
        # A library still holds a deleted file. Its folder shows what kind of disk this is.
        first = str(Path(first).parent)
        second = first.swapcase()
    try:
        return Path(first).samefile(second)
    except (OSError, ValueError):
        return False


def respelled(found: Location, name: str) -> Location | None:
    """The file as the disk spells it, if `name` found it only because the disk ignores case."""
    if not isinstance(found.handle, str):
        return None
    typed = [part for part in posixpath.normpath(name).split("/") if part != ".."]
    is_absolute = name.startswith("/") or os.path.splitdrive(name)[0]
    start, *parts = found.handle.rsplit(os.sep, 1 if is_absolute else len(typed))
    # One look settles it on a disk that minds case, without listing any folder.
    if not os.path.exists(os.sep.join([start, *map(str.swapcase, parts)])):
        return None
    folder, spelled = Path(start + os.sep), []
    for part in parts:
        names = _names_in(folder, stamp_of(folder)).get(folded(part), [part])
        spelled.append(part if _composed(part) in map(_composed, names) else names[0])
        folder /= part
    return None if spelled == parts else found.join("../" * len(parts) + "/".join(spelled))


@lru_cache(maxsize=64)
def _names_in(folder: Path, _: Stamp) -> dict[str, list[str]]:
    """By their folded form. Kept until the folder changes, since a game has many sheets in one."""
    names: dict[str, list[str]] = {}
    with suppress(OSError):
        for each in folder.iterdir():
            names.setdefault(folded(each.name), []).append(each.name)
    return names


def _composed(name: str) -> str:
    return normalize("NFC", name)
