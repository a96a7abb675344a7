"""Draw the hero: a plain grid, its first rows as a trimmed Cocos2D atlas, and a pack of strips.

Usage: python examples/hero/draw.py [FOLDER]
"""

import plistlib
import sys
from pathlib import Path

from brush import PALETTE
from fox import Pose, draw_fox
from PIL import Image, ImageColor
from poses import ANIMATIONS

WIDTH, HEIGHT = 64, 48
ATLAS_WIDTH = 320
GAP = 1
IN_ATLAS = ("idle", "run", "jump", "attack", "attack2")
IN_STRIPS = ("idle", "run", "attack")

Rows = dict[str, list[Image.Image]]


def draw_picture(pose: Pose) -> Image.Image:
    """The feet stand in the middle of the bottom edge."""
    picture = Image.new("RGBA", (WIDTH, HEIGHT))
    for (x, y), letter in draw_fox(pose).items():
        if y < 0:  # Lying down, it sinks into the grass.
            picture.putpixel((WIDTH // 2 + x, HEIGHT + y), ImageColor.getrgb(PALETTE[letter]))
    return picture


def save_grid(rows: Rows, path: Path) -> None:
    grid = Image.new("RGBA", (WIDTH * max(map(len, rows.values())), HEIGHT * len(rows)))
    for row, pictures in enumerate(rows.values()):
        for column, picture in enumerate(pictures):
            grid.paste(picture, (column * WIDTH, row * HEIGHT))
    grid.save(path, optimize=True)


def save_atlas(rows: Rows, folder: Path) -> None:
    """Trim each picture, and lay them out like words on a page."""
    atlas = Image.new("RGBA", (ATLAS_WIDTH, HEIGHT * sum(map(len, rows.values()))))
    frames = {}
    x = y = bottom = 0
    for name, pictures in rows.items():
        for number, picture in enumerate(pictures, start=1):
            left, top, _, _ = bounds = picture.getbbox()
            trimmed = picture.crop(bounds)
            width, height = trimmed.size
            if x + width > ATLAS_WIDTH:
                x, y = 0, bottom + GAP
            atlas.paste(trimmed, (x, y))
            frames[f"{name}_{number}.png"] = {
                "frame": braces(braces(x, y), braces(width, height)),
                # Cocos2D measures from centre to centre, with y up.
                "offset": braces(left + (width - WIDTH) / 2, (HEIGHT - height) / 2 - top),
                "rotated": False,
                "sourceSize": braces(WIDTH, HEIGHT),
            }
            x, bottom = x + width + GAP, max(bottom, y + height)
    atlas.crop((0, 0, ATLAS_WIDTH, bottom)).save(folder / "atlas.png", optimize=True)
    tree = {"frames": frames, "metadata": {"format": 2, "textureFileName": "atlas.png"}}
    (folder / "atlas.plist").write_bytes(plistlib.dumps(tree, sort_keys=False))


def braces(first: object, second: object) -> str:
    return f"{{{first},{second}}}"


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    rows = {name: [draw_picture(pose) for pose in poses] for name, poses in ANIMATIONS.items()}
    save_grid(rows, folder / "hero.png")
    (folder / "strips").mkdir(exist_ok=True)
    for name in IN_STRIPS:
        save_grid({name: rows[name]}, folder / "strips" / f"Fox_{name.title()}.png")
    save_atlas({name: rows[name] for name in IN_ATLAS}, folder)


if __name__ == "__main__":
    main()
