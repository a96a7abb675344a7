"""Shapes as dictionaries of pixels: `a | b` paints b over a. Angles are clockwise degrees."""

import math
from collections.abc import Iterator

Point = tuple[float, float]
Pixels = dict[tuple[int, int], str]

INK = "#"
PALETTE = {
    INK: "#2d1b36",
    "O": "#ffab4a",  # fur: light, middle and dark
    "o": "#f47e36",
    "d": "#c9502f",
    "C": "#fff4dc",  # cream, and its shade
    "c": "#f0c9a4",
    "p": "#ff8f8a",  # cheeks
    "B": "#8a4a44",  # paws and leather
    "b": "#5c3042",
    "S": "#6ff0cf",  # scarf
    "s": "#26b8ad",
    "z": "#1b7b8c",
    "T": "#5f62b8",  # tunic
    "t": "#41408a",
    "g": "#ffd866",  # gold
    "W": "#ffffff",  # steel
    "w": "#a9cde8",
}


def stamp(art: str, left: int, top: int, lean: float = 0) -> Pixels:
    """Rows of palette letters, with dots for nothing. `lean` slides the top row sideways."""
    rows = art.split()
    return {
        (left + x + round(lean * (1 - y / len(rows))), top + y): letter
        for y, row in enumerate(rows)
        for x, letter in enumerate(row)
        if letter != "."
    }


def neighbours(x: int, y: int) -> set[tuple[int, int]]:
    return {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}


def outlined(pixels: Pixels) -> Pixels:
    return {beside: INK for at in pixels for beside in neighbours(*at)} | pixels


def smoothed(pixels: Pixels) -> Pixels:
    """Without the lone pixels that stick out of a computed curve."""
    return {at: letter for at, letter in pixels.items() if len(neighbours(*at) & pixels.keys()) > 1}


def moved(pixels: Pixels, dx: int, dy: int) -> Pixels:
    return {(x + dx, y + dy): letter for (x, y), letter in pixels.items()}


def shaded(pixels: Pixels, light: dict[str, str], dark: dict[str, str], depth: int = 1) -> Pixels:
    """Lit from above: letters change to `light` on the top edge, and to `dark` underneath."""

    def shade(x: int, y: int, letter: str) -> str:
        if (x, y - 1) not in pixels:
            return light.get(letter, letter)
        return dark.get(letter, letter) if (x, y + depth) not in pixels else letter

    return {(x, y): shade(x, y, letter) for (x, y), letter in pixels.items()}


def near(center: Point, reach: float) -> Iterator[tuple[int, int]]:
    """Every pixel of a square that holds the circle."""
    xs, ys = (range(math.floor(at - reach), math.ceil(at + reach) + 1) for at in center)
    return ((x, y) for y in ys for x in xs)


def disc(center: Point, radius: float, letter: str) -> Pixels:
    return {at: letter for at in near(center, radius) if math.dist(at, center) <= radius}


def line(start: Point, end: Point, radius: float, letter: str) -> Pixels:
    pixels: Pixels = {}
    for part in range(17):
        x, y = (a + (b - a) * part / 16 for a, b in zip(start, end, strict=True))
        pixels |= disc((x, y), radius, letter)
    return pixels


def ahead(start: Point, angle: float, distance: float = 1) -> Point:
    # Rounding hides the last digits, on which maths libraries disagree.
    x, y = round(math.cos(math.radians(angle)), 6), round(math.sin(math.radians(angle)), 6)
    return start[0] + x * distance, start[1] + y * distance


def wave(turns: float) -> float:
    return ahead((0, 0), 360 * turns)[1]
