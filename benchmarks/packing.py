"""Packing random rectangles of 8 to 128 pixels a side, with no rotation or padding."""

import math
import random

import rectpack

from benchmarks.timing import race, show, target
from flipsheet.images.packing import pack


def run() -> None:
    for count, fullness in ((500, 97), (5000, 99)):
        _compare(count, fullness)


def _compare(count: int, fullness: int) -> None:
    chance = random.Random(0)
    sizes = [(chance.randint(8, 128), chance.randint(8, 128)) for _ in range(count)]
    area = sum(width * height for width, height in sizes)
    percent = {}

    def ours() -> None:
        (((width, height), _),) = pack(sizes, 8192, thorough=True)
        percent["flipsheet"] = 100 * area / (width * height)

    def theirs() -> None:
        # Its best: tallest first, into a strip as wide as a square of that area.
        packer = rectpack.newPacker(
            pack_algo=rectpack.MaxRectsBl, sort_algo=rectpack.SORT_NONE, rotation=False
        )
        for size in sorted(sizes, key=lambda size: size[::-1], reverse=True):
            packer.add_rect(*size)
        packer.add_bin(math.ceil(math.sqrt(area)), 8192)
        packer.pack()
        spots = packer.rect_list()
        width, height = (max(spot[axis] + spot[axis + 2] for spot in spots) for axis in (1, 2))
        percent["rectpack"] = 100 * area / (width * height)

    times = race({"flipsheet": ours, "rectpack": theirs}, rounds=2)
    named = {f"{name}, {percent[name]:.1f}% full": seconds for name, seconds in times.items()}
    show(f"Pack {count:,} rectangles", named, "ms")
    target(f"{count:,} rectangles fill their page", percent["flipsheet"], least=fullness, unit="%")
    if count == 5000:
        target("faster than rectpack's MaxRects", times["rectpack"] / times["flipsheet"], least=15)
