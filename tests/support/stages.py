"""A small screen in each real engine, to put sprites on and read pixels back from.

Places are given from the top left, y down. Sprites are drawn by the engine's group, batch or
list, where it has one, since those do not ask a sprite what to show.
"""

import ctypes
import functools
import gc
import importlib
import sys

import pytest
from PIL import Image

SIZE = (128, 96)
BACKGROUND = (20, 40, 60)


def only_on(*engines):
    return pytest.mark.parametrize("engine", engines, indirect=True)


class Stage:
    y_up = False

    def __init__(self, name):
        _hand_over_to(name)
        self.name = name
        self.module = importlib.import_module(f"flipsheet.engines.{name}")
        self.sprites = []

    def add(self, *args, **options):
        sprite = self.module.AnimatedSprite(*args, **options)
        self.sprites.append(sprite)
        return sprite

    def pose(self, sprite, position=None, scale=None, **others):
        if position:
            self.move(sprite, *self.world(*position))
        if scale:
            self.stretch(sprite, *scale)
        for name, value in others.items():
            setattr(sprite, name, value)
        return sprite

    def world(self, x, y):
        return (x, SIZE[1] - y) if self.y_up else (x, y)

    def move(self, sprite, x, y):
        sprite.position = (x, y)

    def stretch(self, sprite, x, y):
        sprite.scale = (x, y)

    def close(self):
        self.sprites.clear()


class PygameStage(Stage):
    def __init__(self):
        super().__init__("pygame")
        self.pygame = importlib.import_module("pygame")
        self.screen = self.pygame.display.set_mode(SIZE)

    def shoot(self, crowd_renderer=None):
        self.screen.fill(BACKGROUND)
        if crowd_renderer:
            crowd_renderer.draw(self.screen)
        else:
            self.pygame.sprite.Group(self.sprites).draw(self.screen)
        return self.read()

    def read(self):
        return Image.frombytes("RGB", SIZE, self.pygame.image.tobytes(self.screen, "RGB"))

    def close(self):
        super().close()
        self.pygame.display.quit()


class OpenGLStage(Stage):
    y_up = True

    @property
    def gl(self):
        import pyglet

        old = pyglet.version.startswith("2.")
        return importlib.import_module("pyglet.gl" if old else "pyglet.graphics.api.gl.gl")

    def shoot(self, crowd_renderer=None):
        self.clear()
        (crowd_renderer.draw if crowd_renderer else self.draw)()
        return self.read()

    def read(self):
        pixels = ctypes.create_string_buffer(4 * SIZE[0] * SIZE[1])
        self.gl.glReadPixels(0, 0, *SIZE, self.gl.GL_RGBA, self.gl.GL_UNSIGNED_BYTE, pixels)
        return Image.frombytes("RGB", SIZE, pixels.raw, "raw", "RGBX", 0, -1)


class PygletStage(OpenGLStage):
    def __init__(self):
        super().__init__("pyglet")
        self.pyglet = importlib.import_module("pyglet")
        self.window = _pyglet_window()
        self.window.switch_to()
        self.batch = self.pyglet.graphics.Batch()

    def add(self, *args, **options):
        group = self.pyglet.graphics.Group(order=len(self.sprites))
        return super().add(*args, batch=self.batch, group=group, **options)

    def move(self, sprite, x, y):
        sprite.position = (x, y, 0)

    def stretch(self, sprite, x, y):
        sprite.update(scale=1, scale_x=x, scale_y=y)

    def clear(self):
        self.gl.glClearColor(*(level / 255 for level in BACKGROUND), 1)
        self.gl.glClear(self.gl.GL_COLOR_BUFFER_BIT)

    def draw(self):
        self.batch.draw()


class ArcadeStage(OpenGLStage):
    def __init__(self):
        super().__init__("arcade")
        self.arcade = importlib.import_module("arcade")
        self.window = _arcade_window()
        self.window.switch_to()
        self.sprites = self.arcade.SpriteList()

    def clear(self):
        self.window.clear(color=BACKGROUND)

    def draw(self):
        self.sprites.draw(pixelated=True)


class SfmlStage(Stage):
    def __init__(self):
        super().__init__("sfml")
        self.sf = importlib.import_module("sfml.sf")
        self.target = self.sf.RenderTexture(*SIZE)

    def shoot(self, *states):
        self.target.clear(self.sf.Color(*BACKGROUND))
        for sprite in self.sprites:
            self.target.draw(sprite, *states)
        self.target.display()
        image = self.target.texture.to_image()
        return Image.frombytes("RGBA", SIZE, bytes(image.pixels)).convert("RGB")

    def close(self):
        super().close()
        del self.target


@functools.lru_cache(maxsize=1)
def _hand_over_to(engine):
    """Free the last engine's garbage now: later, it would be deleted in another's GL context."""
    gc.collect()
    if pyglet_gl := sys.modules.get("pyglet.gl"):
        pyglet_gl.current_context = None  # So it waits with any deleting that is still to come.


@functools.cache
def _pyglet_window():
    import pyglet

    return pyglet.window.Window(*SIZE, visible=False)


@functools.cache
def _arcade_window():
    import arcade

    return arcade.Window(*SIZE, visible=False, antialiasing=False)


STAGES = {"pygame": PygameStage, "pyglet": PygletStage, "arcade": ArcadeStage, "sfml": SfmlStage}
