"""pyglet's OpenGL context, and all that differs between pyglet 2 and 3."""

from typing import Any
from weakref import WeakKeyDictionary

import pyglet

from flipsheet.model.frame import Rect, Size

PYGLET_3 = int(pyglet.version.partition(".")[0]) >= 3

_pyglet: Any = pyglet  # The type checker knows only one version's names.


class PygletCard:
    """The top row goes first, so on a page y counts down, as it does in the art."""

    def new_page(self, size: Size, smooth: bool) -> Any:
        if PYGLET_3:
            filters = _pyglet.enums.TextureFilter
            sampling = filters.LINEAR if smooth else filters.NEAREST
            return _pyglet.graphics.Texture.create(*size, filters=sampling)
        sampling = pyglet.gl.GL_LINEAR if smooth else pyglet.gl.GL_NEAREST
        return pyglet.image.Texture.create(*size, min_filter=sampling, mag_filter=sampling)

    def write(self, page: Any, rect: Rect, pixels: bytes) -> None:
        x, y, width, height = rect
        image = pyglet.image.ImageData(width, height, "RGBA", pixels)
        page.bind()
        (page.upload if PYGLET_3 else page.blit_into)(image, x, y, 0)


_cards: WeakKeyDictionary[Any, PygletCard] = WeakKeyDictionary()


def current_context() -> Any:
    context = _pyglet.graphics.api.core.current_context if PYGLET_3 else pyglet.gl.current_context
    if context is None:
        raise RuntimeError("there is no window to draw in yet; open one first")
    return context


def current_card() -> PygletCard:
    """Windows usually share their textures, but one opened after the last has closed may not."""
    return _cards.setdefault(current_context().object_space, PygletCard())


def opengl() -> Any:
    """The module of OpenGL's functions and constants."""
    if not PYGLET_3:
        return pyglet.gl
    from pyglet.graphics.api.gl import gl  # type: ignore[import-not-found]

    return gl


def new_program(vertex: str, fragment: str) -> Any:
    if not PYGLET_3:
        return current_context().create_program((vertex, "vertex"), (fragment, "fragment"))
    graphics = _pyglet.graphics
    shaders = graphics.Shader(vertex, "vertex"), graphics.Shader(fragment, "fragment")
    return graphics.ShaderProgram(*shaders, vertex_layout=None)


def bind_camera() -> None:
    """pyglet 3 sends its camera to shaders only as a draw begins. The others keep theirs there."""
    context = current_context()
    if PYGLET_3 and isinstance(context.window.camera, _pyglet.window.camera.base.BaseCamera):
        draw = _pyglet.graphics.draw
        draw.DrawContext(context, None, draw.DrawPass().resolve(context), context.renderer).begin()
