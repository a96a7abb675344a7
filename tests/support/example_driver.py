"""Runs an example unchanged: `python example_driver.py ENGINE SCRIPT FOLDER [ARGUMENT...]`.

It saves each frame in FOLDER as it is shown, and then sends the engine's own close event.
"""

import itertools
import runpy
import sys
from pathlib import Path

from PIL import Image

FRAMES = 15


def watch_pygame(was_last):
    import pygame

    flip = pygame.display.flip

    def save_and_flip():
        screen = pygame.display.get_surface()
        if was_last(Image.frombytes("RGB", screen.get_size(), pygame.image.tobytes(screen, "RGB"))):
            pygame.event.post(pygame.event.Event(pygame.QUIT))
        flip()

    pygame.display.flip = save_and_flip


def watch_pyglet(was_last):
    import pyglet

    flip = pyglet.window.Window.flip

    def save_and_flip(window):
        if pyglet.app.event_loop.is_running:
            data = pyglet.image.get_buffer_manager().get_color_buffer().get_image_data()
            size = (data.width, data.height)
            if was_last(Image.frombytes("RGB", size, data.get_bytes(), "raw", "RGBX", 0, -1)):
                pyglet.app.platform_event_loop.post_event(window, "on_close")
        flip(window)

    pyglet.window.Window.flip = save_and_flip


def watch_arcade(was_last):
    import arcade  # noqa: F401 (it must set pyglet's options first)

    watch_pyglet(was_last)


def watch_sfml(was_last):
    from sfml import sf

    class WatchedWindow(sf.RenderWindow):
        closing = False

        @property
        def events(self):
            return [*super().events, *[sf.ClosedEvent.__new__(sf.ClosedEvent)] * self.closing]

        def display(self):
            texture = sf.Texture.from_size(*self.size)
            texture.update_from_window(self)
            image = texture.to_image()
            self.closing = was_last(Image.frombytes("RGBA", tuple(self.size), bytes(image.pixels)))
            super().display()

    sf.RenderWindow = WatchedWindow


def main(engine, script, folder, *arguments):
    numbers = itertools.count(1)

    def save(image):
        number = next(numbers)
        image.convert("RGB").save(Path(folder, f"{number:03}.png"), compress_level=1)
        return number == FRAMES

    watchers = {
        "pygame": watch_pygame,
        "pyglet": watch_pyglet,
        "arcade": watch_arcade,
        "sfml": watch_sfml,
    }
    watchers[engine](save)
    sys.argv = [script, *arguments]
    runpy.run_path(script, run_name="__main__")


if __name__ == "__main__":
    main(*sys.argv[1:])
