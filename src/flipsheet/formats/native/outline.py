"""An animation as a person lists it: each step once, a looping region, and a direction."""

from dataclasses import dataclass
from typing import NamedTuple

from flipsheet.model.animation import Animation, Facing, Step, bounce, way_there


class Direction(NamedTuple):
    reverses: bool = False
    bounces: bool = False


DIRECTIONS = {
    "forward": Direction(),
    "reverse": Direction(reverses=True),
    "bounce": Direction(bounces=True),
    "reverse-bounce": Direction(reverses=True, bounces=True),
    "ping-pong": Direction(bounces=True),
    "pingpong": Direction(bounces=True),
}


@dataclass(slots=True)
class Outline:
    steps: list[Step]
    region: range
    direction: Direction = Direction()  # noqa: RUF009

    @staticmethod
    def of(animation: Animation | Facing) -> "Outline":
        cycle, outro = animation.cycle, animation.outro
        if there := way_there(animation):
            cycle, outro = there, outro[1:]
        start = len(animation.intro)
        steps = [*animation.intro, *cycle, *outro]
        return Outline(steps, range(start, start + len(cycle)), Direction(bounces=bool(there)))

    @property
    def has_region(self) -> bool:
        """Whether only some of the steps loop."""
        return len(self.region) < len(self.steps)

    def parts(self) -> Facing:
        steps, start, stop = tuple(self.steps), self.region.start, self.region.stop
        looping = steps[start:stop][:: -1 if self.direction.reverses else 1]
        cycle, way_home = bounce(looping) if self.direction.bounces else (looping, ())
        return Facing(steps[:start], cycle, way_home + steps[stop:])
