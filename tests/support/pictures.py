"""Pictures for tests to cut up and compare."""

import io
import random

from PIL import Image


def noise(size, seed=0):
    """Opaque pixels, nearly all different, so that any slip or turn shows."""
    pixels = random.Random(seed).randbytes(size[0] * size[1] * 3)
    return Image.frombytes("RGB", size, pixels).convert("RGBA")


def png(image):
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def visible(image):
    """What the eye sees, to compare: the colour under a clear pixel does not count."""
    rgba = image.convert("RGBA")
    clean = Image.new("RGBA", rgba.size)
    clean.paste(rgba, mask=rgba.getchannel("A").point(lambda alpha: 255 if alpha else 0))
    return rgba.size, clean.tobytes()
