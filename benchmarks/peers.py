"""The engines' own animated sprites, over the same workload."""

from functools import cache

import arcade
import pyglet

from benchmarks import workload


@cache
def window() -> arcade.Window:
    """It is a pyglet window too, so both engines draw in one context."""
    return arcade.Window(*workload.SCREEN, visible=False, antialiasing=False)


def arcade_sprites(count: int) -> list[arcade.TextureAnimationSprite]:
    animations = [
        arcade.TextureAnimation(
            [
                arcade.TextureKeyframe(arcade.Texture(workload.picture(row, column)), ms)
                for column, ms in enumerate(lengths)
            ]
        )
        for row, lengths in enumerate(workload.MILLISECONDS)
    ]
    sprites = []
    for row, phase in workload.cast(count):
        sprites.append(arcade.TextureAnimationSprite(animation=animations[row]))
        sprites[-1].time = phase
    return sprites


class PygletSprites:
    """In one batch and one atlas. Their timers run on a clock that `advance` drives."""

    def __init__(self, count: int) -> None:
        self._now = 0.0
        self._clock = pyglet.clock.Clock(lambda: self._now)
        pyglet.clock.set_default(self._clock)
        image = workload.IMAGE
        texture = pyglet.image.ImageData(*image.size, "RGBA", image.tobytes()).get_texture()
        animations = [
            pyglet.image.Animation(
                [
                    pyglet.image.AnimationFrame(texture.get_region(*workload.rect(row, n)), seconds)
                    for n, seconds in enumerate(lengths)
                ]
            )
            for row, lengths in enumerate(workload.SECONDS)
        ]
        self.batch = pyglet.graphics.Batch()
        self.sprites = []
        for row, phase in sorted(workload.cast(count), key=lambda each: each[1]):
            self.advance(phase - self._now)
            self.sprites.append(pyglet.sprite.Sprite(animations[row], batch=self.batch))

    def advance(self, seconds: float) -> None:
        self._now += seconds
        self._clock.tick()
