import io
import struct
import zlib

import pytest
from PIL import Image

from flipsheet import FlipsheetError, Frame, Texture
from flipsheet.images import frame_image

from support.pictures import noise, png

ART = noise((3, 2))


def whole(data, size=(1, 1), **options):
    return frame_image(Frame("it", Texture("it.png", data, **options), (0, 0, *size), size))


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_frame_is_upright_and_untrimmed(rotation):
    stored = ART.rotate(-rotation, expand=True)
    frame = Frame(
        "it", Texture("", png(stored)), (0, 0, *stored.size), (8, 6), (4, 1), rotation=rotation
    )
    expected = Image.new("RGBA", (8, 6))
    expected.paste(ART, (4, 1))
    assert frame_image(frame) == expected


def test_what_lies_outside_the_image_is_clear_and_outside_the_canvas_is_cut():
    texture = Texture("", png(ART))
    assert frame_image(Frame("it", texture, (2, 0, 3, 2), (3, 2))).getbbox() == (0, 0, 1, 2)
    assert frame_image(Frame("it", texture, (0, 0, 3, 2), (1, 1), (-1, -1))) == ART.crop(
        (1, 1, 2, 2)
    )


def test_changing_a_picture_does_not_change_the_sheet():
    frame = Frame("it", Texture("", png(ART)), (0, 0, 3, 2), (3, 2))
    frame_image(frame).paste("red", (0, 0, 3, 2))
    assert frame_image(frame) == ART


def test_colour_key_premultiplied_alpha_and_deep_grey():
    def pixel(mode, color, **options):
        return whole(png(Image.new(mode, (1, 1), color)), **options).getpixel((0, 0))

    assert pixel("RGB", (255, 0, 255), color_key=(255, 0, 255))[3] == 0
    assert pixel("RGB", (255, 1, 255), color_key=(255, 0, 255))[3] == 255
    assert pixel("RGBA", (51, 0, 17, 51), premultiplied=True) == (255, 0, 85, 51)
    assert pixel("I;16", 100 * 257) == (100, 100, 100, 255)


@pytest.mark.parametrize("side", [9000, 60_000])
def test_an_image_past_the_limit_is_refused_before_it_is_decoded(side):
    data = io.BytesIO(png(ART))
    header = b"IHDR" + struct.pack(">II5B", side, side, 8, 6, 0, 0, 0)
    data.seek(12)
    data.write(header + struct.pack(">I", zlib.crc32(header)))
    with pytest.raises(FlipsheetError, match=r"it.png: .*limit of 67,108,864 pixels"):
        whole(data.getvalue())
