"""Joins a texture that has only colours to a second one that has its transparency."""

from flipsheet.images.decoding import pixel_bytes, texture_image
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError, quoted
from flipsheet.model.frame import Texture


def masked_pixels(colors: Texture, mask: Texture) -> bytes:
    """RGBA, with the mask's red for alpha, as Cocos2D's shader takes it."""
    image, alpha = texture_image(colors).copy(), texture_image(mask).getchannel("R")
    if alpha.size != image.size:
        cause = (
            f"this is {alpha.width} x {alpha.height}, but it holds the transparency of"
            f" {quoted(colors.path)}, which is {image.width} x {image.height}"
        )
        raise FlipsheetError(Diagnostic(cause, mask.path))
    image.putalpha(alpha)
    return pixel_bytes(image)
