"""A sheet to preview, and ways to read the page as an artist sees it."""

import base64
import io
import sys

from PIL import Image

from support.pictures import noise

COMMAND = [sys.executable, "-m", "flipsheet", "preview"]

KNIGHT = """\
version = 1
pivot = "bottom"

[grid]
size = [8, 6]

[animations.idle]
frames = "0-1"
ms = 100

[animations.attack]
frames = "2-5"
ms = [100, 300, 200, 100]
next = "idle"
at.2.events = "swing"
at.2.boxes.hit = [4, 1, 4, 3]
at.2.points.tip = [1, 2]

[animations.charge]
frames = "4-7"
ms = 100
loop = "1-2"
next = "attack"
at.0.events = "begin"
"""


def write_sheet(folder, text=KNIGHT, name="knight"):
    """Returns the definition's path. Its image has two rows of four cells."""
    folder.mkdir(parents=True, exist_ok=True)
    noise((32, 12)).save(folder / f"{name}.png")
    path = folder / f"{name}.toml"
    path.write_text(text, encoding="utf-8")
    return path


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def pick(page, name):
    page.locator("#gallery").get_by_role("option", name=name, exact=True).click()


def pause_on(page, name, step=0):
    pick(page, name)
    press(page, "End", *["ArrowRight"] * (step + 1))


def canvas_image(page, selector):
    """A canvas's pixels, once the page has drawn what it was last told."""
    url = page.locator(selector).first.evaluate(
        """async (canvas) => {
            await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
            return canvas.toDataURL();
        }"""
    )
    return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGBA")


def zoom_of(page):
    return int(page.locator("#zoom").inner_text().removesuffix("%")) // 100


def staged(picture, stage_size, scale):
    """The stage as it should be: the picture enlarged, in the middle."""
    large = picture.resize([length * scale for length in picture.size], Image.Resampling.NEAREST)
    stage = Image.new("RGBA", stage_size)
    stage.paste(
        large, [(room - own) // 2 for room, own in zip(stage_size, large.size, strict=True)]
    )
    return stage
