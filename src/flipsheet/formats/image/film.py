"""The pictures of an animated image as a browser shows them, and their times."""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image
from PIL.PngImagePlugin import Blend, Disposal

from flipsheet.formats.reading.report import Place
from flipsheet.images.decoding import check_pixels, opened_image, to_rgba
from flipsheet.model import limits
from flipsheet.model.frame import Size

_BYTES_IN_A_PIXEL = 4
# Browsers show a frame for this long if its delay is too short to be meant.
_STAND_IN_MILLISECONDS = 100
_LONGEST_IGNORED_GIF_DELAY = 10


class Film(NamedTuple):
    """An image file that was measured, but not decoded yet."""

    data: bytes
    path: str
    size: Size
    length: int
    """How many pictures it has; 1 for a still."""
    repeat: int | None

    @staticmethod
    def of(data: bytes, path: str) -> "Film":
        with opened_image(data, path) as image:
            # A camera's JPEG may hold several pictures too, but they are no animation.
            is_animated = image.format in ("GIF", "PNG", "WEBP")
            length = getattr(image, "n_frames", 1) - _first_index(image) if is_animated else 1
            return Film(data, path, image.size, max(1, length), _repeat(image))

    def spend(self, place: Place) -> None:
        """Count what decoding it will take."""
        place.spend(limits.FRAMES, self.length)
        place.spend(limits.UNPACKED_BYTES, _bytes_in(self.size) * self.length)

    def pictures(self, place: Place) -> Iterator[tuple[Image.Image, int]]:
        """Each whole RGBA picture, and its ticks."""
        with opened_image(self.data, self.path) as image:
            if self.length == 1:
                yield to_rgba(image), 0
                return
            canvas = Image.new("RGBA", self.size)
            first = _first_index(image)
            for index in range(first, first + self.length):
                image.seek(index)
                # A GIF's later picture can outgrow the size in its header.
                check_pixels(image.size, self.path)
                place.spend(limits.UNPACKED_BYTES, _bytes_in(image.size) - _bytes_in(self.size))
                if image.format == "PNG":
                    picture = _composited(image, canvas)
                else:
                    picture = to_rgba(image).crop((0, 0, *self.size))
                yield picture, place.ticks(_milliseconds(image) / 1000)


def _bytes_in(size: Size) -> int:
    return size[0] * size[1] * _BYTES_IN_A_PIXEL


def _first_index(image: Image.Image) -> int:
    """An APNG may start with a poster for viewers that cannot animate."""
    return int(bool(image.info.get("default_image")))


def _repeat(image: Image.Image) -> int | None:
    count: int | None = image.info.get("loop")
    if count is None:
        return 1
    # A GIF counts the times that it starts again; the others count plays.
    return count + (image.format == "GIF") if count else None


def _milliseconds(image: Image.Image) -> float:
    delay: float = image.info.get("duration", 0)
    longest_ignored = _LONGEST_IGNORED_GIF_DELAY if image.format == "GIF" else 0
    return delay if delay > longest_ignored else _STAND_IN_MILLISECONDS


def _composited(image: Image.Image, canvas: Image.Image) -> Image.Image:
    """Draw an APNG's next patch. Pillow's own blending makes translucent pixels too faint."""
    box, blend, disposal = (image.info[key] for key in ("bbox", "blend", "disposal"))
    image.blend_op = Blend.OP_SOURCE  # type: ignore[attr-defined]
    patch = to_rgba(image.crop(box))
    picture = canvas.copy()
    if blend == Blend.OP_OVER:
        picture.alpha_composite(patch, box[:2])
    else:
        picture.paste(patch, box)
    if disposal != Disposal.OP_PREVIOUS:
        canvas.paste(picture)
    if disposal == Disposal.OP_BACKGROUND:
        canvas.paste((0, 0, 0, 0), box)
    return picture
