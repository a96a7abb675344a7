"""Finding the cells of drawn sheets, beside decoding them."""

import io
import logging
import random
import statistics
import tracemalloc
from functools import partial

from PIL import Image, ImageDraw

import flipsheet
from benchmarks.timing import race, show, target

# The cell, and how many lie across and down: from a coin's strip to a whole character's grid.
USUAL = [
    ((16, 16), 4, 1), ((32, 32), 11, 1), ((48, 48), 6, 1), ((120, 80), 10, 1), ((231, 190), 8, 1),
    ((16, 24), 3, 4), ((48, 48), 6, 9), ((64, 64), 8, 4), ((162, 162), 10, 7),
]  # fmt: skip


def run() -> None:
    logging.getLogger("flipsheet").setLevel(logging.ERROR)
    times = [_race(_sheet(*layout), rounds=5) for layout in USUAL]
    medians = {name: statistics.median(each[name] for each in times) for name in times[0]}
    show(f"The median of {len(USUAL)} usual sheets", medians, "ms")
    beyond = statistics.median(each['cell="auto"'] - 5 * each["decoding"] for each in times)
    target("time beyond five decodings", 1000 * beyond, most=20, unit=" ms")
    for title, shake in (("a grid", 0), ("no grid", 50)):
        data = _sheet((128, 128), 32, 32, shake)
        large = _race(data, rounds=1)
        show(f"4096 x 4096, with {title}", large, "ms")
        target(f"time with {title}", large['cell="auto"'], most=10, unit=" s")
        target(f"memory with {title}", _peak_bytes(data) / 1e6, most=1000, unit=" MB")


def _race(data: bytes, rounds: int) -> dict[str, float]:
    rivals = {
        'cell="auto"': partial(flipsheet.loads, data, cell="auto"),
        "decoding": lambda: Image.open(io.BytesIO(data)).convert("RGBA"),
    }
    return race(rivals, rounds)


def _peak_bytes(data: bytes) -> int:
    """Python's and NumPy's peak, and Pillow's two copies of the pixels, which cannot be traced."""
    tracemalloc.start()
    flipsheet.loads(data, cell="auto")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    width, height = Image.open(io.BytesIO(data)).size
    return peak + 2 * 4 * width * height


def _sheet(cell: tuple[int, int], columns: int, rows: int, shake: int = 0) -> bytes:
    """Blobs of colour round each cell's middle. `shake` moves them off the grid."""
    chance, (width, height) = random.Random(0), cell
    picture = Image.new("RGBA", (width * columns, height * rows))
    draw, radius = ImageDraw.Draw(picture), min(cell) / 8
    for row in range(rows):
        x, y = width / 2, (row + 0.5) * height
        while x + 2 * radius < picture.width:
            for part, color in enumerate(("tan", "navy", "teal", "maroon")):
                left, top = x - chance.uniform(0.5, 1.5) * radius, y + (part - 2.5) * radius
                draw.ellipse((left, top, left + 2 * radius, top + 2 * radius), color, "black")
            x += width + chance.randint(-shake, shake)
    buffer = io.BytesIO()
    picture.save(buffer, "PNG")
    return buffer.getvalue()
