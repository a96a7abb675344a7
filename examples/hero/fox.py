"""The fox as a puppet. Places are pixels from the ground between its feet, y down."""

import math
from dataclasses import dataclass

from brush import Pixels, Point, ahead, disc, line, moved, near, outlined, shaded, stamp, wave

HEAD = """
    .....oOOOOOOo......
    ...ooOOOOOOOOOo....
    ..doooOOOOOOoooo...
    ..dooooooooooooo...
    .ddoooooooooooooo..
    .ddoooooooooooooo..
    CCddoooooooooooooC##
    .CCCCopppooooCCCCC##
    cCCCCCCCCCCCCCCCCCC.
    .ccCCCCCCCCCC##CCc..
    ...cccCCCCCCCCcc....
"""
EYES = {
    "open": "W#....W# ##....## ##....##",
    "shut": "........ ........ ###...##",
    "fierce": "##.....# .##...## .##...##",
}
NEAR_EAR = """
    .b.....
    bbB....
    bBBB...
    dCooo..
    dCCooo.
    dcCCooo
    dccoooo
    .doooo.
"""
FAR_EAR = """
    ...b.
    ..bbb
    .bbbb
    .dddd
    ddccd
    ddccd
    ddddd
"""
TUNIC = """
    .ttttTT.
    tttTTTTT
    ttTTTTTT
    ttTTTTTT
    BBBBBggB
    ttTTTTTT
    tttTTTTT
"""
COLLAR = """
    ssSSSSSSSSs
    zssssssSSss
    .zzzsssssz.
"""


@dataclass(frozen=True, kw_only=True)
class Smear:
    """The streak that a blade leaves: an arc of an ellipse, thickest near its end."""

    start: float
    end: float
    thickness: float
    center: Point = (6, -16)
    radii: Point = (22, 18)


@dataclass(frozen=True, kw_only=True)
class Pose:
    """Feet and smear are placed from the ground. All else goes along with the body."""

    body: tuple[int, int] = (0, 0)
    head: tuple[int, int] = (0, 0)
    eyes: str = "open"
    ears: float = 0
    near_foot: tuple[int, int] = (-3, 0)
    far_foot: tuple[int, int] = (3, 0)
    near_hand: tuple[int, int] = (-2, -8)
    far_hand: tuple[int, int] = (6, -9)
    sword: float = 0
    tail: tuple[float, float] = (170, 6)
    """The angle at its root, and how much it curls at each pixel."""
    scarf: tuple[float, float] = (160, 0)
    """The angle at which it streams, and how far its ripple has travelled, in turns."""
    smear: Smear | None = None


def draw_fox(pose: Pose) -> Pixels:
    """From back to front."""
    behind = tail(*pose.tail) | scarf(*pose.scarf) | arm((2, -12), pose.far_hand, "t", "b")
    body = outlined(stamp(TUNIC, -4, -13))
    body |= outlined(stamp(COLLAR, -5 + pose.head[0] // 2, -14 + pose.head[1]))
    body |= moved(head(pose.eyes, pose.ears), *pose.head)
    body |= sword(pose.near_hand, pose.sword) | arm((-2, -11), pose.near_hand, "T", "C")
    x, y = pose.body
    legs = leg((x + 1, y - 6), pose.far_foot, "d", "b") | leg(
        (x - 2, y - 6), pose.near_foot, "o", "B"
    )
    streak = smear(pose.smear) if pose.smear else {}
    return moved(behind, x, y) | legs | streak | moved(body, x, y)


def head(eyes: str, ears: float) -> Pixels:
    pixels = stamp(FAR_EAR, 2, -30, ears) | stamp(HEAD, -9, -25) | stamp(NEAR_EAR, -7, -31, ears)
    return outlined(pixels | stamp(EYES[eyes], -2, -21))


def leg(hip: Point, foot: tuple[int, int], fur: str, paw: str) -> Pixels:
    x, y = foot
    return outlined(
        line(hip, (x - 0.5, y - 3), 1.2, fur) | stamp(f"{paw * 2}. {paw * 3}", x - 1, y - 3)
    )


def arm(shoulder: Point, hand: tuple[int, int], sleeve: str, paw: str) -> Pixels:
    return outlined(
        line(shoulder, hand, 1.1, sleeve) | disc((hand[0] - 0.5, hand[1] - 0.5), 1, paw)
    )


def tail(angle: float, curl: float) -> Pixels:
    radii = (1.2, 1.5, 2, 2.6, 3.1, 3.5, 3.8, 3.9, 3.9, 3.7, 3.4, 3, 2.6, 2.1, 1.6, 1.1, 0.8)
    pixels: Pixels = {}
    at: Point = (-4, -8)
    for index, radius in enumerate(radii):
        pixels |= disc(at, radius, "C" if index >= 12 else "o")
        at = ahead(at, angle + curl * index)
    return outlined(shaded(pixels, {"o": "O"}, {"o": "d", "C": "c"}, depth=2))


def scarf(angle: float, ripple: float) -> Pixels:
    pixels: Pixels = {}
    at: Point = (-5, -14)
    for index in range(14):
        pixels |= disc(at, 1.1 + index / 24, "s")
        at = ahead(at, angle + 35 * wave(index / 13 - ripple))
    return outlined(shaded(pixels, {"s": "S"}, {"s": "z"}))


def sword(hand: tuple[int, int], angle: float) -> Pixels:
    dx, dy = ahead((0, 0), angle)
    pixels = {}
    for x, y in near((0, 0), 16):
        along, across = (x + 0.5) * dx + (y + 0.5) * dy, (y + 0.5) * dx - (x + 0.5) * dy
        if 2.9 <= along <= 15 and abs(across) <= min(1.1, (15.5 - along) / 2):
            pixels[x, y] = "W" if across * dx <= 0 else "w"
        elif (
            (1.4 <= along < 2.9 and abs(across) <= 2.4) or (-2.5 <= along < 1.4 and abs(across) <= 0.8)
        ):
            pixels[x, y] = "g"
    return outlined(moved(pixels, *hand))


def smear(arc: Smear) -> Pixels:
    pixels = {}
    for x, y in near(arc.center, max(arc.radii)):
        u, v = (x - arc.center[0]) / arc.radii[0], (y - arc.center[1]) / arc.radii[1]
        progress = (math.degrees(math.atan2(v, u)) - arc.start) / (arc.end - arc.start)
        if 0 < progress < 1 and y < 0:
            depth = (1 - math.hypot(u, v)) / (arc.thickness * math.sin(math.pi * progress**1.8))
            if 0 < depth < 1:
                pixels[x, y] = "W" if depth < 0.55 else "S" if depth < 0.85 else "s"
    return pixels
