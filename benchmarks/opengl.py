"""Moving, updating and uploading with pyglet and arcade; and apart from that, drawing."""

import arcade
import numpy as np
from pyglet import gl

from benchmarks import peers, workload
from benchmarks.timing import race, show, target
from flipsheet.engines.pyglet import CrowdRenderer  # arcade's is the same class.

COUNT = 10_000


def run() -> None:
    window = peers.window()
    positions, velocities = workload.motions(COUNT)
    crowd, narrow_velocities = workload.crowd(COUNT), velocities.astype(np.float32)
    renderer = CrowdRenderer(crowd)
    pyglets, arcades = peers.PygletSprites(COUNT), arcade.SpriteList()
    arcades.extend(peers.arcade_sprites(COUNT))

    def tick_crowd(seconds: float) -> None:
        crowd.position += narrow_velocities * seconds
        crowd.update(seconds)
        renderer.upload()

    # The peers move by NumPy too, and pay only for being told. pyglet uploads as it draws.
    def tick_pyglet(seconds: float) -> None:
        positions[:] += velocities * seconds
        for sprite, (x, y) in zip(pyglets.sprites, positions.tolist(), strict=True):
            sprite.position = x, y, 0
        pyglets.advance(seconds)

    def tick_arcade(seconds: float) -> None:
        positions[:] += velocities * seconds
        for sprite, (x, y) in zip(arcades, positions.tolist(), strict=True):
            sprite.position = x, y
        arcades.update_animation(seconds)
        arcades.write_sprite_buffers_to_gpu()

    ticks = {"Crowd": tick_crowd, "pyglet": tick_pyglet, "arcade": tick_arcade}
    times = race({name: workload.ticking(tick) for name, tick in ticks.items()}, rounds=5)
    show("OpenGL: move, update and upload 10,000", times, "ms", len(workload.TIME_STEPS))
    for peer in ("pyglet", "arcade"):
        target(f"Crowd faster than {peer}'s sprites", times[peer] / times["Crowd"], least=50)

    draws = {
        "Crowd": lambda: (renderer.draw(upload=False), gl.glFinish()),
        "pyglet": lambda: (pyglets.batch.draw(), gl.glFinish()),
        "arcade": lambda: (arcades.draw(pixelated=True), gl.glFinish()),
    }
    device = window.ctx.info.RENDERER
    kind = "software rendering" if "pipe" in device or "oftware" in device else "graphics card"
    show(f"OpenGL: draw 10,000, on {device} ({kind})", race(draws, rounds=5), "ms")
