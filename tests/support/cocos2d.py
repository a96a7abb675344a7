"""Cocos2D files, made from first principles."""

import plistlib
import struct
import zlib

from support.pictures import noise

SHEET = noise((32, 16))


def save(path, root, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(plistlib.dumps(root, sort_keys=False, **options))
    return path


def atlas(folder, frames, format=2, name="atlas", **metadata):
    """An atlas over SHEET. `frames` are entries, or names for a row of 4 x 4 cells."""
    if not isinstance(frames, dict):
        frames = {each: {"frame": f"{{{{{4 * i},0}},{{4,4}}}}"} for i, each in enumerate(frames)}
    root = {"frames": frames, "metadata": {"format": format, **metadata}}
    path = save(folder / f"{name}.plist", root)
    SHEET.save(folder / f"{name}.png")
    return path


def pvr2(size, code, pixels):
    header = struct.pack("<11I", 52, size[1], size[0], 0, code, len(pixels), 0, 0, 0, 0, 0)
    return header + b"PVR!" + struct.pack("<I", 1) + pixels


def pvr3(size, code, pixels, flags=0, metadata=b""):
    numbers = (0, 0, size[1], size[0], 1, 1, 1, 1, len(metadata))
    return struct.pack("<4sI8s9I", b"PVR\x03", flags, code, *numbers) + metadata + pixels


def ccz(data):
    return struct.pack(">4sHHII", b"CCZ!", 0, 2, 0, len(data)) + zlib.compress(data)
