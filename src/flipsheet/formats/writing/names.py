"""Renames what a format cannot spell, so that a name never becomes syntax."""

from collections.abc import Callable, Iterable

from flipsheet.formats.writing.export import Export
from flipsheet.formats.writing.standalone import free_name
from flipsheet.model.diagnostics import quoted


def animation_names(
    export: Export, spell: Callable[[str], str], same: Callable[[str], str] = str
) -> dict[str, str]:
    """Each animation's name as it can be written. `same` maps names that collide to one key."""
    names = spelled(export.sheet.animations, spell, same)
    for old, new in names.items():
        if old != new:
            export.lose(f"{export.format} cannot spell this name, so it is {quoted(new)}", old)
    return names


def frame_names(export: Export, spell: Callable[[str], str]) -> dict[str, str]:
    """Each frame's name as it can be written."""
    names = spelled(export.sheet.frames, spell)
    for old, new in names.items():
        if old != new:
            export.lose(f"{export.format} cannot spell frame {quoted(old)}, so it is {quoted(new)}")
    return names


def spelled(
    names: Iterable[str], spell: Callable[[str], str], same: Callable[[str], str] = str
) -> dict[str, str]:
    """A distinct spelling for each name. One that needs no change is never the one to give way."""
    wanted = {name: spell(name) for name in names}
    taken = _Taken(same)
    result = {}
    for name in sorted(wanted, key=lambda name: wanted[name] != name):
        result[name] = free_name(wanted[name], taken)
        taken.keys.add(same(result[name]))
    return {name: result[name] for name in wanted}


class _Taken:
    def __init__(self, same: Callable[[str], str]) -> None:
        self.same = same
        self.keys: set[str] = set()

    def __contains__(self, name: object) -> bool:
        return self.same(str(name)) in self.keys
