"""Tags count entries in their written order, which a formatter that sorts keys destroys."""

from collections.abc import Sequence

from flipsheet.formats.aseprite_json.matching import Clip
from flipsheet.formats.reading.numbered import natural_order
from flipsheet.sources.tree import Node

_WAY_OUT = "export it again, as an array, which no formatter reorders"
_WITHOUT_DIGITS = str.maketrans("", "", "0123456789")


def in_frame_order(entries: list[tuple[str, Node]], frames: Node) -> list[tuple[str, Node]]:
    """Undoes a sorting as text, which puts frame 10 before frame 2."""
    if not _are_sorted([name for name, _ in entries]):
        return entries
    first_seen: dict[str, int] = {}
    for name, _ in entries:
        first_seen.setdefault(name.translate(_WITHOUT_DIGITS), len(first_seen))
    ranks = [
        (first_seen[name.translate(_WITHOUT_DIGITS)], natural_order(name)) for name, _ in entries
    ]
    if ranks == sorted(ranks):
        return entries
    frames.warn(
        "these keys were sorted as text, out of frame order, and are taken in the order of their"
        f" numbers; {_WAY_OUT}"
    )
    return [entries[index] for index in sorted(range(len(entries)), key=ranks.__getitem__)]


def warn_of_lost_order(frames: Node, clips: Sequence[Clip], names: Sequence[str]) -> None:
    """Numbers cannot restore the order of names that differ in more than their numbers."""
    if not frames.is_table or not _are_sorted(list(frames.value)):
        return
    # Aseprite writes "frame" before "duration", so the other order shows a formatter's work.
    first = next(frames.items())[1]
    if not first.is_table or "duration" not in first or not _are_sorted(list(first.value)):
        return
    if len({name.translate(_WITHOUT_DIGITS) for name in names}) > 1 and any(
        not clip.layer and clip.tag.name not in names[index]
        for clip in clips
        for index in clip.entries[:1]
    ):
        frames.warn(f"these keys were sorted, so tags may show the wrong frames; {_WAY_OUT}")


def _are_sorted(keys: list[str]) -> bool:
    texts = list(map(str, keys))
    return texts in (sorted(texts), sorted(texts, key=str.casefold))
