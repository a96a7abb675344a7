"""Names for Starling, which plays all the frames that start with a prefix, sorted as text."""

import re
from bisect import bisect_left
from itertools import takewhile

from flipsheet.formats.reading.numbered import numbered_groups
from flipsheet.formats.writing.export import Export
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Frame

_NUMBER = re.compile(r"([0-9]+)")


def fit_to_starling(export: Export, frames: dict[str, Frame]) -> dict[str, Frame]:
    """Pad each animation's numbers, and report one whose prefix would take in other frames."""
    groups = numbered_groups(frames, export.stem)
    runs = {name: groups[name] for name in export.sheet.animations if name in groups}
    renamed: dict[str, str] = {}
    for name, run in runs.items():
        if _is_sorted(run):
            continue
        padded = _padded(run)
        changed = {old: new for old, new in zip(run, padded, strict=True) if old != new}
        if export.is_from_atlas or not _is_sorted(padded) or frames.keys() & changed.values():
            export.lose("Starling sorts names as text, and would play it out of order", name)
            continue
        renamed |= changed
        runs[name] = padded
        old, new = next(iter(changed.items()))
        if not export.is_made_up(old):
            export.lose(f"Starling sorts names as text, so {quoted(old)} is {quoted(new)}", name)
    frames = {renamed.get(name, name): frame for name, frame in frames.items()}
    _report_shared_prefixes(export, runs)
    return frames


def _is_sorted(names: list[str]) -> bool:
    return names == sorted(set(names), key=lambda name: (name.lower(), name))


def _padded(names: list[str]) -> list[str]:
    """Each number with as many digits as the longest at its place in the other names."""
    pieces = [_NUMBER.split(name) for name in names]
    for place in range(1, min(map(len, pieces)), 2):
        digits = max(len(each[place]) for each in pieces)
        for each in pieces:
            each[place] = each[place].zfill(digits)
    return ["".join(each) for each in pieces]


def _report_shared_prefixes(export: Export, runs: dict[str, list[str]]) -> None:
    owners = {frame: name for name, run in runs.items() for frame in run}
    ordered = sorted(owners)

    def other_animation(prefix: str, name: str) -> str | None:
        start = bisect_left(ordered, prefix)
        matches = ordered[start : start + len(runs[name]) + 1]
        others = (owners[each] for each in matches if each.startswith(prefix))
        return next((other for other in others if other != name), None)

    for name, run in runs.items():
        shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*run, strict=False))
        longest = "".join(letters[0] for letters in shared)
        prefix = name if longest.startswith(name) else longest
        if (other := other_animation(prefix, name)) is not None:
            advice = "" if other_animation(longest, name) else f"; use {quoted(longest)}"
            message = f"in Starling its prefix {quoted(prefix)} also matches {quoted(other)}"
            export.lose(message + advice, name)
