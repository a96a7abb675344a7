"""PVRTC and ETC1 textures, from blocks whose colours follow from the formats' definitions."""

import gzip
import struct
import sys

import pytest

import flipsheet
from flipsheet import FlipsheetError
from flipsheet.images import frame_image

from support.cocos2d import atlas, ccz, pvr2, pvr3

pytest.importorskip("texture2ddecoder")

# No modulation, and both of the block's colours are an opaque blue, or a green of alpha 4 in 7.
BLUE_BLOCK = struct.pack("<IHH", 0, 0x801E, 0x801F)
FAINT_GREEN_BLOCK = struct.pack("<IHH", 0, 0x40F0, 0x40F0)


def etc1_block(red, green, blue):
    """Of four bits each. Every pixel is 17 times that, plus 2."""
    return bytes([17 * red, 17 * green, 17 * blue, 0, 0, 0, 0, 0])


def pkm(size, blocks, code=0):
    padded = [-(-side // 4) * 4 for side in size]
    return struct.pack(">6s5H", b"PKM 10", code, *padded, *size) + blocks


def picture(folder, data, size, name="art.pkm"):
    (folder / name).write_bytes(data)
    frames = {"all": {"frame": f"{{{{0,0}},{{{size[0]},{size[1]}}}}}"}}
    path = atlas(folder, frames, name="art", textureFileName=name)
    return frame_image(flipsheet.load(path).frames["all"])


def colors(image):
    return {color for _, color in image.getcolors()}


@pytest.mark.parametrize(
    ("header", "code", "size", "count"),
    [
        (pvr2, 0x19, (8, 8), 4),
        (pvr2, 0x18, (32, 8), 8),
        (pvr3, b"\3", (16, 8), 8),
        (pvr3, b"\1", (16, 8), 4),
        (pvr3, b"\3", (2, 2), 4),
    ],
)
def test_pvrtc(tmp_path, header, code, size, count):
    for block, color in ((BLUE_BLOCK, (0, 0, 255, 255)), (FAINT_GREEN_BLOCK, (0, 255, 0, 136))):
        data = header(size, code, block * count)
        assert colors(picture(tmp_path, data, size, "art.pvr")) == {color}
    with pytest.raises(FlipsheetError, match=r"art\.pvr: this PVRTC texture is cut short"):
        picture(tmp_path, data[:-1], size, "art.pvr")


@pytest.mark.parametrize("wrap", [bytes, gzip.compress, ccz])
@pytest.mark.parametrize("header", [pkm, lambda size, blocks: pvr3(size, b"\6", blocks)])
def test_etc1(tmp_path, header, wrap):
    data = wrap(header((7, 3), etc1_block(9, 1, 0) + etc1_block(0, 2, 8)))
    image = picture(tmp_path, data, (8, 3))
    assert [image.getpixel((x, 2)) for x in (3, 4, 7)] == [
        (155, 19, 2, 255),
        (2, 36, 138, 255),
        (0, 0, 0, 0),
    ]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (pkm((8, 8), bytes(31)), "ETC1 texture is cut short"),
        (pkm((0, 8), bytes(32)), "ETC1 texture is cut short"),
        (b"PKM 10", "PKM texture is cut short"),
        (pkm((4, 4), bytes(16), code=3), "pixel format 0x3"),
        (pkm((60_000, 60_000), bytes(8)), "past the limit"),
        (pvr2((24, 8), 0x19, bytes(96)), "powers of two"),
        (pvr2((1, 1 << 26), 0x19, bytes(96)), "past the limit"),
    ],
    ids=range(7),
)
def test_what_the_decoder_could_not_survive_is_refused(tmp_path, data, said):
    with pytest.raises(FlipsheetError, match=said):
        picture(tmp_path, data, (4, 4))


def test_without_the_extra_the_refusal_names_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "texture2ddecoder", None)
    with pytest.raises(FlipsheetError, match=r"\[textures\]"):
        picture(tmp_path, pkm((4, 4), bytes(8)), (4, 4))


def test_etc1_takes_its_transparency_from_the_alpha_file(tmp_path):
    colors, mask = pkm((4, 4), etc1_block(9, 1, 0)), tmp_path / "art.pkm@alpha"
    mask.write_bytes(pkm((4, 4), etc1_block(4, 4, 4)))
    assert picture(tmp_path, colors, (4, 4)).getcolors() == [(16, (155, 19, 2, 70))]
    mask.write_bytes(pkm((8, 4), bytes(16)))
    with pytest.raises(FlipsheetError, match=r"pkm@alpha: this is 8 x 4, .* 4 x 4"):
        picture(tmp_path, colors, (4, 4))
