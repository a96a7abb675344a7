"""PNG files that Pillow alone refuses or misreads, and the true cause of a refusal."""

import io
import re
import struct
import subprocess
import sys
import zlib
from contextlib import suppress

import pytest
from PIL import Image

import flipsheet
from flipsheet.images import frame_image

from support.pictures import noise, visible
from support.systems import needs_linux


def chunk(kind, body, checksum=None):
    checksum = zlib.crc32(kind + body) if checksum is None else checksum
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", checksum)


def png(width, depth, color_type, row, before=b"", after=b""):
    header = chunk(b"IHDR", struct.pack(">IIBB3x", width, 1, depth, color_type))
    pixels = chunk(b"IDAT", zlib.compress(b"\0" + row))
    return b"\x89PNG\r\n\x1a\n" + header + before + pixels + after + chunk(b"IEND", b"")


def ours(data):
    return frame_image(flipsheet.Player(flipsheet.loads(data)).frame)


def pygame_s(data):
    pygame = pytest.importorskip("pygame")
    surface = pygame.image.load(io.BytesIO(data))
    return Image.frombytes("RGBA", surface.get_size(), pygame.image.tobytes(surface, "RGBA"))


LARGE = zlib.compress(bytes(3 << 20))
METADATA = {
    "a wrong checksum": chunk(b"tEXt", b"Author\0me", 0),
    "a wrong checksum on a profile": chunk(b"iCCP", b"p\0\0" + zlib.compress(b"x"), 1),
    "a wrong checksum on transparency": chunk(b"tRNS", bytes([0, 1, 0, 2, 0, 3]), 1),
    "large text": chunk(b"zTXt", b"Raw\0\0" + LARGE),
    "large international text": chunk(b"iTXt", b"XML\0\1\0\0\0" + LARGE),
    "a large profile": chunk(b"iCCP", b"p\0\0" + LARGE),
    "a short resolution": chunk(b"pHYs", b"\0"),
}


@pytest.mark.parametrize("where", ["before", "after"])
@pytest.mark.parametrize("kind", METADATA)
def test_metadata_makes_no_difference(kind, where):
    data = png(2, 8, 2, bytes([1, 2, 3, 4, 5, 6]), **{where: METADATA[kind]})
    assert ours(data).tobytes() == pygame_s(data).tobytes() == bytes([1, 2, 3, 255, 4, 5, 6, 255])


def test_an_animated_png_keeps_its_frames_despite_its_metadata():
    buffer, pictures = io.BytesIO(), [noise((4, 4), seed) for seed in range(3)]
    pictures[0].save(buffer, "PNG", save_all=True, append_images=pictures[1:])
    data = buffer.getvalue()
    sheet = flipsheet.loads(data[:33] + METADATA["a wrong checksum"] + data[33:])
    assert [visible(frame_image(f)) for f in sheet.frames.values()] == list(map(visible, pictures))


@pytest.mark.parametrize("depth", [1, 2, 4, 8, 16])
@pytest.mark.parametrize("clear", [0, 1, -1])
def test_a_transparent_grey_at_any_depth(depth, clear):
    white = 2**depth - 1
    greys, clear = [0, 1, white, white // 3] * 2, clear & white
    row = int("".join(f"{grey:0{depth}b}" for grey in greys), 2).to_bytes(depth)
    picture = ours(png(8, depth, 0, row, chunk(b"tRNS", clear.to_bytes(2))))
    assert list(picture.getchannel("A").tobytes()) == [255 * (grey != clear) for grey in greys]
    assert list(picture.getchannel("G").tobytes()) == [255 * grey // white for grey in greys]


def test_a_transparent_colour_of_sixteen_bits():
    clear, other = bytes([1, 2, 3, 4, 5, 6]), bytes([2, 2, 4, 4, 6, 6])
    picture = ours(png(2, 16, 2, clear + other, chunk(b"tRNS", clear)))
    assert picture.getchannel("A").tobytes() == bytes([0, 255])


def test_a_wrong_checksum_on_the_header_is_damage():
    data = bytearray(png(1, 8, 0, b"\0"))
    data[30] ^= 1
    with pytest.raises(flipsheet.FlipsheetError, match="damaged"):
        flipsheet.loads(bytes(data))


@pytest.mark.parametrize(("mode", "count"), [("RGBA", 1), ("P", 1), ("RGBA", 3)])
def test_no_flipped_bit_changes_a_pixel_in_silence(mode, count):
    buffer, pictures = io.BytesIO(), [noise((4, 4), seed).convert("RGB") for seed in range(count)]
    first, *others = (each.quantize(4).convert(mode) for each in pictures)
    first.save(buffer, "PNG", save_all=count > 1, append_images=others)
    data = buffer.getvalue()

    def shown(data):
        return [frame_image(f).tobytes() for f in flipsheet.loads(data).frames.values()]

    whole = shown(data)
    # With its name damaged, a chunk passes for metadata.
    names = {at for found in re.finditer(b"acTL|fcTL|fdAT", data) for at in range(*found.span())}
    for at in set(range(len(data))) - names:
        with suppress(flipsheet.FlipsheetError):
            assert shown(data[:at] + bytes([data[at] ^ 16]) + data[at + 1 :]) == whole, at


def test_damage_in_the_last_row_is_named():
    pixels = zlib.compress(bytes([0, 1, 2, 3]), 0)[:-4]  # Pillow needs no end to the stream.
    damaged = chunk(b"IDAT", pixels).replace(b"\1\2\3", b"\1\2\4")
    data = png(3, 8, 0, b"")[:33] + damaged + chunk(b"IEND", b"")
    with pytest.raises(flipsheet.FlipsheetError, match="damaged: the pixels from byte 33 do not"):
        ours(data)


@needs_linux("cap on memory")
def test_running_out_of_memory_is_not_called_damage(tmp_path):
    Image.new("1", (8192, 8192)).save(tmp_path / "vast.png")
    program = """
import resource, flipsheet, flipsheet.images
frame = flipsheet.load("vast.png").frames["vast.png"]
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + (32 << 20),) * 2)
flipsheet.images.frame_image(frame)
"""
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert b"FlipsheetError: vast.png: there is not enough memory" in run.stderr
