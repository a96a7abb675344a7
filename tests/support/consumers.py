"""Runs the real engines that read our written files, and the sheets that we give them."""

import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from flipsheet import Animation, Frame, Sheet, Step, Texture
from flipsheet.images import frame_image

from support.pictures import noise, png, visible
from support.sheets import TICKS_PER_MS

SCRIPTS = Path(__file__).parent.parent / "consumers"
AWKWARD_NAMES = [
    'say "hi"',
    "two\nlines\r\tand a tab",
    "back\\slash\\",
    '"}] [resource] ; x = 1',
    "héros 走る 🙂",
    "no\xa0break\x01",
    " spaced ",
    "7",
]

_TEXTURE = Texture("parts.png", png(noise((32, 16))))
PLAIN = Frame("plain.png", _TEXTURE, (0, 0, 6, 4), (6, 4))
TRIMMED = Frame("body/trimmed", _TEXTURE, (6, 1, 3, 5), (8, 9), (2, 3))
TURNED = Frame("turned", _TEXTURE, (10, 2, 7, 3), (5, 10), (1, 2), rotation=90)
ELSEWHERE = Frame("elsewhere", Texture("more.png", png(noise((5, 5), 1))), (1, 1, 4, 3), (4, 3))


def timed(*frames, ms=100):
    """A step for each frame. `ms` is one time, or one for each."""
    times = ms if isinstance(ms, list) else [ms] * len(frames)
    ticks = [round(time * TICKS_PER_MS) for time in times]
    return tuple(map(Step, frames, ticks))


def sheet_showing(*animations):
    frames = {step.frame.name: step.frame for each in animations for step in each.steps}
    return Sheet(frames, {each.name: each for each in animations})


def awkward_sheet():
    """An animation and a frame for each awkward name."""
    return sheet_showing(
        *(
            Animation(name, timed(replace(PLAIN, name=name, rect=(index, 0, 6, 4))))
            for index, name in enumerate(AWKWARD_NAMES)
        )
    )


def looks(frame):
    return visible(frame_image(frame))


def run_node(script, package, *paths):
    if not shutil.which("node") or not (SCRIPTS / "node_modules" / package).is_dir():
        pytest.skip(f"needs Node and {package}: npm install --prefix tests/consumers")
    done = subprocess.run(["node", SCRIPTS / script, *paths], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr.decode()) == (0, "")
    return json.loads(done.stdout)


def sampled(frame):
    """The picture that a renderer gets from a frame's trim and three corners' UVs."""
    left, top, width, height = frame["trim"]
    with Image.open(frame["image"]) as image:
        x0, y0, x1, y1, x3, y3 = (
            round(uv * image.size[index % 2]) for index, uv in enumerate(frame["corners"])
        )
        across, down = (x1 - x0, y1 - y0), (x3 - x0, y3 - y0)
        matrix = (across[0] / width, down[0] / height, x0, across[1] / width, down[1] / height, y0)
        pixels = image.convert("RGBA").transform((width, height), Image.Transform.AFFINE, matrix)
    return on_canvas(pixels, frame["size"], (left, top))


def on_canvas(pixels, size, offset):
    canvas = Image.new("RGBA", tuple(size))
    canvas.paste(pixels, tuple(offset))
    return visible(canvas)
