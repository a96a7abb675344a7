"""The events and steps that one update goes through."""

from flipsheet.playback.track import Event, Track

MOST_EVENTS = 10_000


class Trail:
    __slots__ = ("events", "spans")

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.spans: dict[tuple[Track, int, int], None] = {}

    def enter(self, track: Track, start: int, end: int) -> None:
        """Steps `start` up to `end` began."""
        if start < end:
            self.events += track.marks(start, end)
            self.spans[track, start, end] = None

    def loop(self, track: Track, passes: int) -> None:
        """The cycle began again and ran to its end, `passes` times."""
        if passes:
            events = (track.looped, *track.marks(track.cycle_start, track.cycle_end))
            self.events += events * min(passes, MOST_EVENTS // len(events) + 1)
            self.spans[track, track.cycle_start, track.cycle_end] = None
