"""Reports what a sheet has and a format has not."""

from collections.abc import Callable, Collection
from typing import Literal

from flipsheet.formats.writing.export import Export
from flipsheet.model.animation import Animation
from flipsheet.model.diagnostics import quoted
from flipsheet.model.sheet import Look

Feature = Literal[
    "timing",  # Without it, nothing else of an animation is kept either.
    "successors",
    "restore",
    "marks",
    "boxes",
    "points",
    "data",
    "choices",
    "frame pivots",
    "step pivots",  # Those that differ from their frame's.
    "unused frames",
    "initial",  # An initial animation other than the first.
    "look",
]

_OF_ANIMATIONS: dict[Feature, tuple[str, Callable[[Animation], object]]] = {
    "successors": ("its successor", lambda each: each.next is not None),
    "restore": ("restoring the earlier frame", lambda each: each.restore),
    "marks": ("its events", lambda each: any(step.marks for step in each.steps)),
    "boxes": ("its boxes", lambda each: any(step.boxes for step in each.steps)),
    "points": ("its points", lambda each: any(step.points for step in each.steps)),
    "data": ("its free data", lambda each: any(step.data for step in each.steps)),
    "choices": ("its random order", lambda each: any(step.choices for step in each.steps)),
    "step pivots": (
        "its own pivot",
        lambda each: any(step.pivot != step.frame.pivot for step in each.steps),
    ),
}


def report_losses(export: Export, *, kept: Collection[Feature]) -> None:
    """Report each feature that the sheet uses, except those that the writer takes care of."""
    sheet, cannot = export.sheet, f"{export.format} cannot hold"
    for name, animation in sheet.animations.items():
        if "timing" not in kept:
            export.lose(f"{cannot} its timing, repeats or events", name)
            continue
        for feature, (what, uses) in _OF_ANIMATIONS.items():
            if feature not in kept and uses(animation):
                export.lose(f"{cannot} {what}", name)
        if "frame pivots" not in kept and any(any(step.frame.pivot) for step in animation.steps):
            export.lose(f"{cannot} its frames' pivots", name)

    steps = [step for animation in sheet.animations.values() for step in animation.steps]
    used = {step.frame.name for step in steps} | {f.name for step in steps for f in step.choices}
    unused = [name for name in sheet.frames if name not in used]
    if unused and "unused frames" not in kept:
        export.lose(f"{cannot} frames that no animation shows: {_some(unused)}")
    elif "frame pivots" not in kept:
        unreported = unused if "timing" in kept else list(sheet.frames)
        if pivoted := [name for name in unreported if any(sheet.frames[name].pivot)]:
            export.lose(f"{cannot} the pivots of frames: {_some(pivoted)}")
    first = next(iter(sheet.animations), None)
    if "timing" in kept and "initial" not in kept and sheet.initial != first:
        export.lose(f"{cannot} that it is the initial one", sheet.initial)
    if "look" not in kept and sheet.look != Look():
        export.lose(f"{cannot} a sprite's starting position, scale, rotation or tint")


def _some(names: list[str]) -> str:
    return ", ".join(map(quoted, names[:3])) + f" and {len(names) - 3} more" * (len(names) > 3)
