"""Pages as pyglet textures, for pyglet and for arcade, which runs on it."""

from typing import Any
from weakref import WeakKeyDictionary

import pyglet
from PIL import Image

from flipsheet.engines._pages import Pages

PYGLET_3 = int(pyglet.version.partition(".")[0]) >= 3

_pages: WeakKeyDictionary[Any, Pages[Any]] = WeakKeyDictionary()


def current_context() -> Any:
    graphics: Any = pyglet.graphics
    context = graphics.api.core.current_context if PYGLET_3 else pyglet.gl.current_context
    if context is None:
        raise RuntimeError("there is no window to draw in yet; open one first")
    return context


def current_pages() -> Pages[Any]:
    """Windows usually share their textures, but one opened after the last has closed may not."""
    space = current_context().object_space
    if space not in _pages:
        _pages[space] = Pages(_upload)
    return _pages[space]


def _upload(image: Image.Image, smooth: bool) -> Any:
    """The top row goes first, so on this texture y counts down, as it does on the page."""
    data: Any = pyglet.image.ImageData(*image.size, "RGBA", image.tobytes())
    if PYGLET_3:
        api: Any = pyglet
        filters = api.enums.TextureFilter.LINEAR if smooth else api.enums.TextureFilter.NEAREST
        return api.graphics.Texture.create_from_image(data, filters=filters)
    sampling = pyglet.gl.GL_LINEAR if smooth else pyglet.gl.GL_NEAREST
    texture = pyglet.image.Texture.create(*image.size, min_filter=sampling, mag_filter=sampling)
    texture.blit_into(data, 0, 0, 0)
    return texture
