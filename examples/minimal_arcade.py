"""The hero, running in an arcade window."""

from pathlib import Path

import arcade

import flipsheet
from flipsheet.engines.arcade import AnimatedSprite


class Game(arcade.Window):
    def __init__(self):
        super().__init__(480, 270)
        hero = AnimatedSprite(flipsheet.load(Path(__file__).parent / "hero/hero.toml"), "run")
        hero.position, hero.scale = (240, 40), 4
        self.sprites = arcade.SpriteList()
        self.sprites.append(hero)

    def on_update(self, delta_time):
        self.sprites.update_animation(delta_time)

    def on_draw(self):
        self.clear(arcade.color.SKY_BLUE)
        self.sprites.draw(pixelated=True)


Game().run()
