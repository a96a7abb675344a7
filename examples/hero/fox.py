"""The fox as a puppet. Places are pixels from the ground between its feet, y down."""

import math
from dataclasses import dataclass

from brush import (
    Pixels,
    Point,
    ahead,
    disc,
    line,
    moved,
    near,
    outlined,
    shaded,
    smoothed,
    stamp,
    wave,
)

HEAD = """
    .....oOOOOOOo......
    ...ooOOOOOOOOOoo...
    ..doooOOOOOOOoooo..
    ..doooooooooooooo..
    ..doooooooooooooo..
    Cddoooooooooooooo..
    cCCdoooooooooooooC.
    .cCCCppCCooooooCppC
    CCCCCCCCCCC##CCCCCc
    .ccCCCCCCCCCCCCCCc.
    ...cccCCCCCCCCcc...
"""
EYES = {
    "open": "W#.....W# ##.....## #b.....#b",
    "shut": "......... ......... ##.....##",
    "fierce": "##......# .##....## .#b....#b",
    "wincing": "##......# ..##...#. ##......#",
    "out": "#.#...#.# .#.....#. #.#...#.#",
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
TAIL_RADII = (10, 13, 18, 24, 29, 33, 36, 38, 38, 37, 35, 32, 28, 24, 20, 16, 12, 9, 7)  # tenths
PAW = "OO oo"
LEVEL_SWORD = """
    ...g............
    g..gWWWWWWWWWWWW
    g..gwwwwwwwwww..
    ...g............
"""
SLANTED_SWORD = """
    g............
    ....g........
    ....g........
    ...gW........
    .ggwWW.......
    ....wWW......
    .....wWW.....
    ......wWW....
    .......wWW...
    ........wWW..
    .........wWW.
    ..........wW.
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
    sword_hand: tuple[int, int] = (8, -9)
    free_hand: tuple[int, int] = (-4, -8)
    sword: int = -45
    tail: tuple[float, float] = (170, 6)
    """The angle at its root, and how much it curls at each pixel."""
    scarf: tuple[float, float] = (160, 0)
    """The angle at which it streams, and how far its ripple has travelled, in turns."""
    smear: Smear | None = None


def draw_fox(pose: Pose) -> Pixels:
    """From back to front."""
    blade = sword(pose.sword_hand, pose.sword)
    # Whichever hand is further back belongs to the shoulder that faces us.
    near_hand, far_hand = sorted((pose.sword_hand, pose.free_hand))
    behind = scarf(*pose.scarf) | tail(*pose.tail) | arm((2, -11), far_hand, "t")
    body = outlined(stamp(TUNIC, -4, -13)) | arm((-3, -11), near_hand, "T")
    body |= outlined(stamp(COLLAR, -5 + pose.head[0] // 2, -14 + pose.head[1]))
    body |= moved(head(pose.eyes, pose.ears), *pose.head) | blade
    x, y = pose.body
    legs = leg((x + 1, y - 6), pose.far_foot, "d", "b")
    legs |= leg((x - 2, y - 6), pose.near_foot, "o", "B")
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


def arm(shoulder: Point, hand: tuple[int, int], sleeve: str) -> Pixels:
    x, y = hand
    return outlined(line(shoulder, (x - 0.5, y - 0.5), 1.1, sleeve) | stamp(PAW, x - 1, y - 1))


def tail(angle: float, curl: float) -> Pixels:
    radii = [tenths / 10 for tenths in TAIL_RADII]
    fur: Pixels = {}
    tip: Pixels = {}
    at: Point = (-4, -8)
    for index, radius in enumerate(radii):
        fur |= disc(at, radius, "o")
        if index >= 13:
            tip |= disc(at, radius + 0.6, "C")
        at = ahead(at, angle + curl * index**2 / len(radii))
    fur |= {pixel: "C" for pixel in fur if pixel in tip}
    return outlined(shaded(smoothed(fur), {"o": "O"}, {"o": "d", "C": "c"}, depth=2))


def scarf(angle: float, ripple: float) -> Pixels:
    pixels: Pixels = {}
    at: Point = (-5, -14)
    for index, radius in enumerate((1.1,) * 4 + (1.4,) * 4 + (1.6,) * 5 + (1.2, 0.9, 0.75)):
        pixels |= disc(at, radius, "s")
        at = ahead(at, angle + (10 + 2 * index) * wave(index / 14 - ripple))
    return outlined(shaded(smoothed(pixels), {"s": "S"}, {"s": "z"}))


def sword(hand: tuple[int, int], angle: int) -> Pixels:
    """Two drawings, turned by quarters, keep its edges clean at all eight angles."""
    quarters, slant = divmod(angle, 90)
    pixels = stamp(SLANTED_SWORD, -2, -2) if slant else stamp(LEVEL_SWORD, -2, -2)
    for _ in range(quarters % 4):
        pixels = {(-1 - y, x): letter for (x, y), letter in pixels.items()}
    x, y = hand
    return outlined(moved(pixels, x, y) | stamp(PAW, x - 1, y - 1))


def smear(arc: Smear) -> Pixels:
    pixels = {}
    for x, y in near(arc.center, max(arc.radii)):
        u, v = (x - arc.center[0]) / arc.radii[0], (y - arc.center[1]) / arc.radii[1]
        progress = (math.degrees(math.atan2(v, u)) - arc.start) / (arc.end - arc.start)
        if 0.1 < progress < 1:
            depth = (1 - math.hypot(u, v)) / (arc.thickness * math.sin(math.pi * progress**1.5))
            if 0 < depth < 1:
                pixels[x, y] = "W" if depth < 0.55 else "S" if depth < 0.85 else "s"
    return pixels
