"""Play the hero's animations side by side, and record them as the GIF that heads the README.

Usage: python examples/hero/banner.py OUT.gif
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

import flipsheet
from flipsheet.images import frame_image

SHOWN = ("idle", "run", "jump", "attack")
TICK_MS, TICKS = 40, 48
CARD, GROUND, GAP, ZOOM = (70, 74), 60, 2, 3
SKY, HILL, GRASS, EARTH, CREAM = "#8fb4dc", "#7c9fd0", "#58b368", "#3b2f52", "#fff4dc"
CUES = {"jump": (0, 24), "attack": (1,)}  # the ticks at which they begin
POSTER = 6  # the tick to open on, for pages that show a GIF standing still
LEAP_HEIGHT = 20
CLEAR = 255  # the palette's last index


def perform(sheet: flipsheet.Sheet, name: str) -> Iterator[tuple[flipsheet.Step, int]]:
    """The step to show at each tick, and how far above the ground."""
    player = flipsheet.Player(sheet, "run" if name == "run" else "idle")
    leap = sheet.animations["jump"].duration
    for tick in range(TICKS):
        if tick in CUES.get(name, ()):
            player.play(name)
        elif player.finished:
            player.play("idle")
        airborne = player.time / leap if player.animation == "jump" else 0
        if player.animation == "attack":
            player.next = "attack2"
        yield player.step, round(LEAP_HEIGHT * 4 * airborne * (1 - airborne))
        player.update(TICK_MS / 1000)


def draw_card(name: str, step: flipsheet.Step, height: int, tick: int) -> Image.Image:
    """An opaque card reads the same on a light page and a dark one."""
    width, _ = CARD
    card = Image.new("RGBA", CARD, SKY)
    pen = ImageDraw.Draw(card)
    pen.ellipse((-24, 40, 40, 90), HILL)
    pen.ellipse((26, 46, 96, 90), HILL)
    pen.rectangle((0, GROUND, *CARD), EARTH)
    pen.rectangle((0, GROUND, width, GROUND + 1), GRASS)
    scroll = 2 * tick % 12 if name == "run" else 0
    for x in range(-scroll, width, 12):
        pen.line((x, GROUND + 2, x + 4, GROUND + 2), GRASS)
    pivot_x, pivot_y = map(round, step.pivot)
    card.alpha_composite(frame_image(step.frame), (width // 2 - pivot_x, GROUND - height - pivot_y))

    corners = Image.new("L", CARD)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, width - 1, CARD[1] - 1), 3, 255)
    card.putalpha(corners)
    card = card.resize((width * ZOOM, CARD[1] * ZOOM), Image.Resampling.NEAREST)
    label_at = (card.width // 2, card.height - 11)
    ImageDraw.Draw(card).text(label_at, name, CREAM, ImageFont.load_default(18), anchor="ms")
    return card


def indexed(picture: Image.Image) -> Image.Image:
    """Pillow keeps colours exact only for an opaque picture, so the clear index comes after."""
    page = picture.convert("RGB").quantize(CLEAR)
    page.paste(CLEAR, mask=ImageOps.invert(picture.getchannel("A")))
    page.info["transparency"] = CLEAR
    return page


def main(out: str) -> None:
    sheet = flipsheet.load(Path(__file__).with_name("hero.toml"))
    pitch = (CARD[0] + GAP) * ZOOM
    size = (pitch * len(SHOWN) - GAP * ZOOM, CARD[1] * ZOOM)
    pictures = [Image.new("RGBA", size) for _ in range(TICKS)]
    for column, name in enumerate(SHOWN):
        for tick, (step, height) in enumerate(perform(sheet, name)):
            pictures[tick].paste(draw_card(name, step, height, tick), (column * pitch, 0))
    first, *rest = map(indexed, pictures[POSTER:] + pictures[:POSTER])
    first.save(out, save_all=True, append_images=rest, duration=TICK_MS, loop=0)


if __name__ == "__main__":
    main(sys.argv[1])
