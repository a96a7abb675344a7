"""The hero, running in a pyglet window."""

from pathlib import Path

import pyglet

import flipsheet
from flipsheet.engines.pyglet import AnimatedSprite

window, batch = pyglet.window.Window(480, 270), pyglet.graphics.Batch()
hero = AnimatedSprite(flipsheet.load(Path(__file__).parent / "hero/hero.toml"), "run", batch=batch)
hero.update(x=240, y=40, scale=4)


@window.event
def on_draw():
    window.clear()
    batch.draw()


pyglet.clock.schedule_interval(hero.animate, 1 / 60)
pyglet.app.run()
