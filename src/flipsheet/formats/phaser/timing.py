"""Phaser's timing keys, compiled to the one shape of animation."""

from dataclasses import dataclass, replace

from flipsheet.model import limits
from flipsheet.model.animation import Animation, Step, bounce
from flipsheet.model.frame import Frame
from flipsheet.sources.report import Place
from flipsheet.sources.tree import Node

_DEFAULT_RATE = 24


@dataclass(frozen=True, slots=True)
class Timing:
    """One animation's keys. Times are in milliseconds, before `time_scale`."""

    place: Place
    rate: float | None
    duration: float
    passes: int | None
    yoyo: bool
    delay: float
    repeat_delay: float
    time_scale: float

    def animation(self, name: str, shown: list[tuple[Frame, float]]) -> Animation:
        """`shown` holds each frame and its own time, or 0 where the rate decides."""
        if self.rate is None:
            usual = self.duration / len(shown) or 1000 / _DEFAULT_RATE
        else:
            usual = 1000 / (self.rate or _DEFAULT_RATE)
        steps = [Step(frame, self._ticks(own or usual)) for frame, own in shown]
        intro = (Step(steps[0].frame, self._ticks(self.delay)),) if self.delay else ()
        if self.rate == 0:
            # The first frame that has no time of its own stays for good.
            for index, (_, own) in enumerate(shown):
                if not own:
                    return Animation(name, (steps[index],), intro=(*intro, *steps[:index]))

        if self.yoyo and len(steps) > 1:
            cycle, outro = bounce(steps)
        else:
            cycle, outro = tuple(steps * 2 if self.yoyo else steps), ()
        if not self.repeat_delay or self.passes == 1:
            return Animation(name, cycle, repeat=self.passes, intro=intro, outro=outro)

        # Between passes, Phaser holds the frame that ends a pass for twice its time plus the delay.
        # In a yoyo that frame also starts the next pass, which makes up one of the two.
        *early, last = whole_pass = cycle + outro
        held = last.duration * (1 if outro else 2) + self.repeat_delay / 1000 / self.time_scale
        cycle = (*early, replace(last, ticks=self.place.ticks(held)))
        if self.passes is None:
            return Animation(name, cycle, intro=intro)
        return Animation(name, cycle, repeat=self.passes - 1, intro=intro, outro=whole_pass)

    def _ticks(self, milliseconds: float) -> int:
        return max(1, self.place.ticks(milliseconds / 1000 / self.time_scale))


def read_timing(entry: Node, time_scale: float) -> Timing:
    rate = entry.get("frameRate")
    repeat = entry.optional("repeat", 0)
    extra_passes = repeat.integer(least=-1)
    repeat.check(limits.REPEATS, extra_passes, repeat.label)
    return Timing(
        entry,
        rate=rate.number(least=0) if rate else None,
        duration=0 if rate else entry.optional("duration", 0).number(least=0),
        passes=None if extra_passes == -1 else extra_passes + 1,
        yoyo=entry.optional("yoyo", False).flag(),
        delay=entry.optional("delay", 0).number(least=0),
        repeat_delay=entry.optional("repeatDelay", 0).number(least=0),
        time_scale=time_scale,
    )
