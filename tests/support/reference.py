"""What every engine must draw, made with Pillow alone; and awkward frames to draw."""

import numpy as np
from PIL import Image, ImageOps

from flipsheet import Animation, Frame, Sheet, Step, Texture
from flipsheet.images import frame_image

from support.pictures import noise, png
from support.sheets import TICKS_PER_MS
from support.stages import BACKGROUND, SIZE

CENTRE = (60, 50)
_REACH = 128


def art(seed=0):
    """Noise with clear holes."""
    image = noise((48, 32), seed)
    image.putalpha(noise(image.size, seed + 1).getchannel("R").point(lambda n: 255 * (n > 40)))
    return image


def awkward_sheet(seed=0, image=None, **options):
    """An animation for each kind of frame, and "all", which shows each for 100 ms."""
    texture = Texture("art.png", png(image or art(seed)))
    triangle = ((30.2, 16), (44, 18.3), (33, 29.6))
    frames = [
        Frame("plain", texture, (0, 0, 9, 12), (9, 12), pivot=(3, 12)),
        Frame("trimmed", texture, (9, 1, 7, 5), (16, 14), (6, 2), (4, 13)),
        Frame("turned_90", texture, (16, 0, 10, 6), (12, 15), (1, 4), (5, 9), 90),
        Frame("turned_180", texture, (26, 0, 7, 8), (9, 9), (2, 0), (0, 0), 180),
        Frame("turned_270", texture, (33, 2, 11, 5), (8, 13), (3, 1), (-2, 15), 270),
        Frame("mesh", texture, (30, 16, 14, 14), (16, 16), (1, 2), (8, 8), mesh=(triangle,)),
        Frame("overhanging", texture, (42, 26, 10, 10), (10, 10), pivot=(5, 5)),
    ]
    steps = {frame.name: Step(frame, 100 * TICKS_PER_MS) for frame in frames}
    animations = [Animation(name, (step,)) for name, step in steps.items()]
    animations.append(Animation("all", tuple(steps.values())))
    return Sheet(
        {frame.name: frame for frame in frames}, {each.name: each for each in animations}, **options
    )


def expected(step=None, *, over=None, position=CENTRE, **pose):
    """The screen with that step on it, or with nothing."""
    screen = (over or Image.new("RGB", SIZE, BACKGROUND)).convert("RGBA")
    if step:
        layer = Image.new("RGBA", SIZE)
        layer.paste(_about_pivot(step, **pose), (position[0] - _REACH, position[1] - _REACH))
        screen.alpha_composite(layer)
    return screen.convert("RGB")


def _about_pivot(
    step, flip_x=False, flip_y=False, scale=(1, 1), rotation=0, tint=(255, 255, 255), opacity=255
):
    """A large square with the pivot in its middle, where Pillow's own flips and turns keep it."""
    pixels = np.asarray(frame_image(step.frame)) / 255 * (*tint, opacity)
    image = Image.fromarray(pixels.round().astype(np.uint8))
    across, down = map(abs, scale)
    size = (round(image.width * across), round(image.height * down))
    square = Image.new("RGBA", (2 * _REACH, 2 * _REACH))
    corner = (_REACH - round(step.pivot[0] * across), _REACH - round(step.pivot[1] * down))
    square.paste(image.resize(size, Image.Resampling.NEAREST), corner)
    if flip_x != (scale[0] < 0):
        square = ImageOps.mirror(square)
    if flip_y != (scale[1] < 0):
        square = ImageOps.flip(square)
    return square.rotate(-rotation)


def wrong_pixels(image, other, tolerance=0):
    difference = np.abs(np.asarray(image, int) - np.asarray(other, int))
    return int((difference.max(axis=2) > tolerance).sum())
