"""One playhead over a sheet."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from flipsheet.model.animation import Step
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError
from flipsheet.model.frame import Frame
from flipsheet.model.live import AnySheet, present, subscribe
from flipsheet.model.sheet import Sheet, require_animation
from flipsheet.model.time import TICKS_PER_SECOND, checked_amount, to_seconds, to_ticks
from flipsheet.playback.chance import seed_or_random
from flipsheet.playback.playhead import Playhead, Trail
from flipsheet.playback.snapshot import carry_over, describe, rebuild
from flipsheet.playback.track import Event, Track, track_of

# A game hands one and the same float to all its players, so only the first need check it.
_checked_seconds = 0.0


class Player:
    """Plays a sheet's animations by name, on the time that you give it.

    `seed` fixes the picks of random animations. Given a Library, it follows every reload.
    """

    __slots__ = (
        "__weakref__",
        "_head",
        "_on_step",
        "_paused",
        "_rate",
        "_sheet",
        "_speed",
        "_trail",
        "frame",
        "step",
    )

    frame: Frame
    """The frame to draw."""
    step: Step
    """The step that shows it, with its pivot, boxes, points and data."""

    def __init__(
        self, sheet: AnySheet, animation: str | None = None, seed: int | None = None
    ) -> None:
        self._sheet = sheet
        # For engines, which draw without asking. Never the game's own code.
        self._on_step: Callable[[], None] | None = None
        self._speed = 1.0
        self._paused = False
        self._trail: Trail | None = None
        self._head = Playhead(present(sheet), self._track(animation), seed_or_random(seed))
        self._refresh()
        subscribe(self, sheet)

    def __repr__(self) -> str:
        return f"<Player: {self.animation!r} at {self.time:.3f} s, frame {self.frame.name!r}>"

    def update(self, seconds: float) -> Sequence[Event]:
        """Move on by `seconds`, and return what happened in order."""
        global _checked_seconds
        if seconds is not _checked_seconds:
            # NumPy's narrow floats would round too coarsely below.
            if type(seconds) is not float or seconds < 0.0:
                seconds = checked_amount(seconds, "seconds")
            _checked_seconds = seconds
        # Most updates stay within a step, and most others go on by one: both are done here, with no
        # call. Adding and taking away 1.5 * 2**52 rounds a float to a whole number. A NaN, in
        # `seconds` or in `_rate`, fails both tests.
        head = self._head
        left = head.left - (seconds * self._rate + 6755399441055744.0 - 6755399441055744.0)
        if left > 0.0:
            head.left = left
            return ()
        if left <= 0.0 and (move := head.track.moves[head.index]):
            index, ticks, step, frame, events, passes = move
            left += ticks
            if left > 0.0:
                head.index = index
                head.left = left
                head.passes += passes
                self.step = step
                self.frame = frame
                if self._on_step is not None:
                    self._on_step()
                return events
        return self._update_in_full(seconds)

    def _update_in_full(self, seconds: float) -> Sequence[Event]:
        seconds = checked_amount(seconds, "seconds")
        if self._paused or self._head.finished:
            self._trail = None
            return ()
        trail = self._head.advance(to_ticks(seconds, self._speed))
        self._refresh(trail if trail.spans else None)
        return tuple(trail.events)

    def play(
        self,
        name: str,
        *,
        loop: bool | None = None,
        reverse: bool = False,
        restart: bool = False,
        keep_phase: bool = False,
        interrupt: bool = True,
    ) -> None:
        """Switch to an animation. Safe to call in every tick: the current one plays on.

        loop: True repeats the cycle for ever, False plays it once, None does as the file says.
        reverse: play backwards.
        restart: start again if it is the current animation.
        keep_phase: start as far into the cycle as the current animation is into its own.
        interrupt: if False, let a finite animation end first; the request becomes `next`.
        """
        head, current = self._head, self._head.track
        if name == current.name and not restart:
            if loop is current.loop and reverse is current.reverse:
                return
            track = track_of(head.sheet, current.animation, loop, reverse)
        else:
            track = self._track(name, loop, reverse)
        head.play(track, restart=restart, keep_phase=keep_phase, interrupt=interrupt)
        self._refresh(self._trail if head.track is current and not restart else None)

    def seek(self, seconds: float) -> None:
        """Jump to a time from the start of the current animation. Sends no events."""
        self._head.seek(to_ticks(checked_amount(seconds, "seconds")))
        self._refresh()

    def finish(self) -> None:
        """Let the present pass of the cycle be the last; the outro and the successor follow."""
        if not self._head.finished:
            self._head.finishing = True
            self._refresh(self._trail)

    @property
    def animation(self) -> str:
        """The name of the current animation."""
        return self._head.track.name

    @property
    def finished(self) -> bool:
        """Whether the last step has had its full time, and nothing follows."""
        return self._head.finished

    @property
    def time(self) -> float:
        """Seconds into the current animation."""
        return to_seconds(self._head.ticks)

    @property
    def speed(self) -> float:
        """What each update's time is multiplied by."""
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._speed = checked_amount(speed, "speed")
        self._refresh(self._trail)

    @property
    def paused(self) -> bool:
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._paused = bool(paused)
        self._refresh(self._trail)

    @property
    def next(self) -> str | None:
        """The animation to play after this one, once, in place of the file's successor."""
        return self._head.next.name if self._head.next else None

    @next.setter
    def next(self, name: str | None) -> None:
        self._head.queue(None if name is None else self._track(name))
        self._refresh(self._trail)

    def snapshot(self) -> dict[str, Any]:
        """Everything that `restore` needs, as plain JSON data."""
        return {**describe(self._head), "speed": self._speed, "paused": self._paused}

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        """Go back to a snapshot, clamped to the sheet as it is now."""
        head = rebuild(present(self._sheet), snapshot)
        try:
            speed, paused = checked_amount(snapshot["speed"], "speed"), bool(snapshot["paused"])
        except (KeyError, TypeError, ValueError) as error:
            raise FlipsheetError(f"the snapshot is damaged ({error})") from None
        self._head, self._speed, self._paused = head, speed, paused
        self._refresh()

    def _follow(self, sheet: Sheet) -> list[Diagnostic]:
        self._head, warnings = carry_over(self._head, sheet)
        self._refresh()
        return warnings

    def _track(self, name: str | None, loop: bool | None = None, reverse: bool = False) -> Track:
        sheet = present(self._sheet)
        return track_of(sheet, require_animation(sheet, name), loop, reverse)

    def _refresh(self, trail: Trail | None = None) -> None:
        """Show what the playhead says, and decide whether the next update may take a short cut."""
        head = self._head
        self._trail = trail
        self.step = head.step()
        self.frame = self.step.frame
        plain = not (
            trail or self._paused or head.finished or head.finishing or head.unsent is not None
        )
        self._rate = self._speed * TICKS_PER_SECOND if plain else math.nan
        if self._on_step is not None:
            self._on_step()
