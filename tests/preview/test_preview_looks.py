"""Facings, what is worn, and palettes."""

from PIL import Image, ImageOps

import flipsheet
from flipsheet.images import frame_image

from support.pictures import noise, visible
from support.preview import KNIGHT, canvas_image, pause_on, press, write_sheet, zoom_of


def art_on_stage(page):
    stage = canvas_image(page, "#picture")
    art, zoom = stage.crop(stage.getbbox()), zoom_of(page)
    return visible(art.resize([length // zoom for length in art.size], Image.Resampling.NEAREST))


def art_of(step, mirrored=False):
    picture = frame_image(step.frame)
    picture = picture.crop(picture.getbbox())
    return visible(ImageOps.mirror(picture) if mirrored else picture)


def test_facings_are_drawn_or_mirrored_with_their_boxes(tmp_path, serve, visit, expect):
    walk = '[animations.walk]\nrow = 0\nfacings = ["up", "right"]\nboxes.hit = [5, 1, 3, 2]\n'
    path = write_sheet(tmp_path, f"{KNIGHT}{walk}at.3.flip_x = true")
    up, right = flipsheet.load(path).animations["walk"].facings.values()
    page = visit(serve(path))
    pause_on(page, "walk", 2)
    press(page, "p")
    assert art_on_stage(page) == art_of(up.steps[2])

    def box_is_on_the_right():
        overlay = canvas_image(page, "#overlay")
        return overlay.getbbox()[0] > overlay.width / 2

    page.get_by_label("Face right").click()
    assert (art_on_stage(page), box_is_on_the_right()) == (art_of(right.steps[2]), True)
    press(page, "f")
    expect(page.locator("#animation-summary")).to_contain_text("left, mirrored from right")
    assert (art_on_stage(page), box_is_on_the_right()) == (art_of(right.steps[2], True), False)
    press(page, "End")
    assert (art_on_stage(page), box_is_on_the_right()) == (art_of(right.steps[3]), True)

    with page.expect_download() as download:
        press(page, "d")
    with Image.open(download.value.path()) as gif:
        assert visible(gif) == visible(ImageOps.mirror(frame_image(right.steps[0].frame)))


def test_choosing_what_is_worn_and_a_palette(tmp_path, serve, visit, expect):
    hat = Image.new("RGBA", (32, 12))
    hat.paste("#102030", (0, 0, 32, 2))
    hat.save(tmp_path / "hat.png")
    noise((32, 12), 5).save(tmp_path / "hood.png")
    parts = '[parts.head]\noptions = { hat = "hat.png", hood = "hood.png" }\nwear = "hood"\n'
    path = write_sheet(tmp_path, f'{KNIGHT}{parts}[palettes.gold]\n"#102030" = "#ffcc00"')
    body = noise((32, 12))
    body.paste("#102030", (0, 4, 32, 6))
    body.save(tmp_path / "knight.png")
    sheet, page = flipsheet.load(path), visit(serve(path))
    pause_on(page, "attack", 1)

    for label, option, expected in [
        ("palette", "none", sheet.with_parts({})),
        ("head", "none", sheet),
        ("head", "hat", sheet.with_parts({"head": "hat"})),
        ("palette", "gold", sheet.with_palette("gold").with_parts({"head": "hat"})),
        ("head", "none", sheet.with_palette("gold")),
    ]:
        page.get_by_label(label, exact=True).select_option(label=option)
        art = art_of(expected.animations["attack"].steps[1])
        assert any(art_on_stage(page) == art for _ in range(100))
    expect(page.locator("#place")).to_have_text("Step 2 of 4")
    expect(page.locator("#texture-name")).to_contain_text("knight.png")
