"""A playhead as plain data, and back onto a sheet that may have changed since.

Snapshots and live reload both go this way, so they clamp alike.
"""

from collections.abc import Mapping
from typing import Any

from flipsheet.model.animation import Animation
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError, quoted
from flipsheet.model.sheet import Sheet, find_animation, require_animation
from flipsheet.playback.chance import MASK
from flipsheet.playback.playhead import Playhead, Shown
from flipsheet.playback.track import Track, successor_of, track_of

VERSION = 1


def describe(head: Playhead) -> dict[str, Any]:
    before = head.before
    return {
        "version": VERSION,
        **_describe_track(head.sheet, head.track),
        "step": head.track.file_index(head.index),
        "ticks_into_step": head.ticks_into_step,
        "passes": head.passes,
        "finishing": head.finishing,
        "finished": head.finished,
        "unsent": None if head.unsent is None else head.index - head.unsent,
        "next": head.next and _describe_track(head.sheet, head.next),
        "before": before
        and {**_name(head.sheet, before.animation), "step": before.index, "choice": before.choice},
        "seed": head.seed,
        "steps_before": head.steps_before,
    }


def rebuild(sheet: Sheet, state: Mapping[str, Any]) -> Playhead:
    """Raises FlipsheetError if `state` is no snapshot, or its animation is not in `sheet`."""
    version = state.get("version") if isinstance(state, Mapping) else None
    if version != VERSION:
        raise FlipsheetError(
            f"this is no snapshot that this flipsheet reads: its version is {version!r},"
            f" not {VERSION}"
        )
    try:
        return _rebuild(sheet, state)
    except (KeyError, TypeError, ValueError) as error:
        raise FlipsheetError(f"the snapshot is damaged ({type(error).__name__}: {error})") from None


def carry_over(head: Playhead, sheet: Sheet) -> tuple[Playhead, list[Diagnostic]]:
    """The same place in a reloaded sheet, and a warning if there is none."""
    state = describe(head)
    if _find(sheet, state):
        return _rebuild(sheet, state), []
    warnings = [gone(head.track, sheet)]
    if sheet.initial is None:
        return head, warnings
    return Playhead(sheet, track_of(sheet, require_animation(sheet, None)), head.seed), warnings


def same_track(track: Track, old: Sheet, new: Sheet) -> Track | None:
    """What a track of the `old` sheet has become in the `new` one."""
    animation = _find(new, _name(old, track.animation))
    return track_of(new, animation, track.loop, track.reverse) if animation else None


def gone(track: Track, sheet: Sheet) -> Diagnostic:
    instead = f"playing {quoted(sheet.initial)} instead" if sheet.animations else "it plays on"
    message = f"animation {quoted(track.name)} is gone; {instead}"
    return Diagnostic(message, animation=track.name)


def _rebuild(sheet: Sheet, state: Mapping[str, Any]) -> Playhead:
    animation = _find(sheet, state) or require_animation(sheet, str(state["animation"]))
    track = _track(sheet, animation, state)
    head = Playhead(sheet, track, _count(state["seed"]) & MASK)
    head.steps_before = _count(state["steps_before"]) & MASK
    head.passes = _count(state["passes"])
    head.finishing = bool(state["finishing"])
    head.index = track.file_index(min(_count(state["step"]), len(track.steps) - 1))
    if track.repeat is None and not head.finishing:  # Only `finish` leads out of an endless cycle.
        head.index = min(head.index, track.cycle_end - 1)
    unsent = state["unsent"]
    head.unsent = None if unsent is None else max(0, head.index - _count(unsent))
    if (queued := state["next"]) and (animation_next := _find(sheet, queued)):
        head.next = _track(sheet, animation_next, queued)
    if (before := state["before"]) and (animation_before := _find(sheet, before)):
        index = min(_count(before["step"]), len(animation_before.steps) - 1)
        head.before = Shown(animation_before, index, _count(before["choice"]))

    ticks = track.steps[head.index].ticks
    if not state["finished"]:
        head.left = float(max(min(1, ticks), ticks - _count(state["ticks_into_step"])))
        return head
    head.left = 0.0
    # A finished animation that has gained steps, passes or a successor goes on from its end.
    more_passes = track.repeat is None or head.passes + 1 < track.repeat
    goes_on = head.index + 1 < len(track.steps) or (head.index < track.cycle_end and more_passes)
    head.finished = not successor_of(sheet, track) and (head.finishing or not goes_on)
    return head


def _describe_track(sheet: Sheet, track: Track) -> dict[str, Any]:
    return {**_name(sheet, track.animation), "loop": track.loop, "reverse": track.reverse}


def _name(sheet: Sheet, animation: Animation) -> dict[str, Any]:
    """The source is named only where the name alone would find another animation."""
    if sheet.animations.get(animation.name) is animation:
        return {"animation": animation.name, "source": None}
    # As little of its path as tells it apart, so that a saved game opens on another machine.
    parts = _parts(animation.source or "")
    tails = ("/".join(parts[-length:]) for length in range(1, len(parts) + 1))
    tail = next((each for each in tails if len(_sources_ending(sheet, each)) == 1), "/".join(parts))
    return {"animation": animation.name, "source": tail}


def _parts(path: str) -> list[str]:
    return path.replace("\\", "/").split("/")


def _sources_ending(sheet: Sheet, tail: str) -> list[str]:
    parts = _parts(tail)
    return [key for key in sheet._by_source if _parts(key)[-len(parts) :] == parts]


def _find(sheet: Sheet, named: Mapping[str, Any]) -> Animation | None:
    if named["source"] is None:
        return sheet.animations.get(named["animation"])
    source = next(iter(_sources_ending(sheet, named["source"])), None)
    return find_animation(sheet, named["animation"], source)


def _track(sheet: Sheet, animation: Animation, state: Mapping[str, Any]) -> Track:
    return track_of(sheet, animation, state["loop"], state["reverse"])


def _count(value: object) -> int:
    if not isinstance(value, int | float) or value < 0 or value % 1 != 0:
        raise ValueError(f"{value!r} is no count")
    return int(value)
