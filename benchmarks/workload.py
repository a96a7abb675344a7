"""Eight looping animations of eight 32 x 32 frames, of 60 to 140 ms, at an uneven 60 Hz."""

import io
import random
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from flipsheet import Animation, Crowd, Frame, Sheet, Step, Texture

SIDE = 32
SCREEN = (1280, 720)
_random = random.Random(0)
MILLISECONDS = [[_random.randint(60, 140) for _ in range(8)] for _ in range(8)]
SECONDS = [[ms / 1000 for ms in row] for row in MILLISECONDS]
TIME_STEPS = [_random.uniform(0.8, 1.2) / 60 for _ in range(24)]


def _draw() -> Image.Image:
    """Discs with a clear surround, as hard-edged as pixel art."""
    image = Image.new("RGBA", (8 * SIDE, 8 * SIDE))
    for row in range(8):
        for column in range(8):
            x, y, inset = column * SIDE, row * SIDE, 1 + column % 4
            disc = (x + inset, y + inset, x + SIDE - inset, y + SIDE - inset)
            ImageDraw.Draw(image).ellipse(disc, (30 * row, 30 * column, 200), "white")
    return image


IMAGE = _draw()


def rect(row: int, column: int) -> tuple[int, int, int, int]:
    return column * SIDE, row * SIDE, SIDE, SIDE


def picture(row: int, column: int) -> Image.Image:
    x, y, width, height = rect(row, column)
    return IMAGE.crop((x, y, x + width, y + height))


def png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def sheet() -> Sheet:
    texture = Texture("discs.png", png(IMAGE))
    animations = {
        str(row): Animation(
            str(row),
            tuple(
                Step(
                    Frame(f"{row}_{column}", texture, rect(row, column), (SIDE, SIDE)), ms * 705_600
                )
                for column, ms in enumerate(lengths)
            ),
        )
        for row, lengths in enumerate(MILLISECONDS)
    }
    frames = {step.frame.name: step.frame for each in animations.values() for step in each.cycle}
    return Sheet(frames, animations)


def cast(count: int) -> list[tuple[int, float]]:
    """Each sprite's animation, and its start phase in seconds."""
    chance = random.Random(1)
    return [(number % 8, chance.uniform(0, 0.6)) for number in range(count)]


class Timer:
    """The class that tutorials teach, in the form that does not drift."""

    def __init__(self, frames: Sequence[Any], row: int, phase: float) -> None:
        self.frames = frames
        self.durations = SECONDS[row]
        self.index = 0
        self.speed = 1.0
        self.timer = phase
        while self.timer >= self.durations[self.index]:
            self.timer -= self.durations[self.index]
            self.index = (self.index + 1) % len(frames)
        self.frame = frames[self.index]

    def update(self, seconds: float) -> None:
        self.timer += seconds
        if self.timer >= self.durations[self.index]:
            self.timer -= self.durations[self.index]
            self.index = (self.index + 1) % len(self.frames)
            self.frame = self.frames[self.index]


def motions(count: int) -> tuple[np.ndarray, np.ndarray]:
    """Positions on the screen, and velocities too slow to take anything off it."""
    chance = np.random.default_rng(2)
    positions = chance.uniform(2 * SIDE, np.subtract(SCREEN, 3 * SIDE), (count, 2))
    return positions, chance.uniform(-4, 4, (count, 2))


def crowd(count: int) -> Crowd:
    members = Crowd(sheet())
    ids = members.spawn(count)
    for row in range(8):
        members.play(ids[row::8], str(row))
    members.seek(ids, [phase for _, phase in cast(count)])
    members.position = motions(count)[0]
    return members


def ticking(tick: Callable[[float], object]) -> Callable[[], None]:
    """One round of a race: a tick for each of TIME_STEPS."""

    def run() -> None:
        for seconds in TIME_STEPS:
            tick(seconds)

    return run
