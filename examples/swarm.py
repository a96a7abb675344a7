"""Thousands of heroes as one Crowd, and the frame rate. Try: python examples/swarm.py 20000"""

import sys
from pathlib import Path

import numpy as np
import pygame

import flipsheet
from flipsheet.engines.pygame import CrowdRenderer

WIDTH, HEIGHT = 1280, 720
MARGIN = 32  # They turn round out of sight.
RUN_SPEED = 90
TINTS = np.array([(255, 255, 255), (255, 210, 160), (190, 210, 255), (210, 255, 190)])

count = int(sys.argv[1]) if len(sys.argv) > 1 else 3000
chance = np.random.default_rng()
crowd = flipsheet.Crowd(flipsheet.load(Path(__file__).parent / "hero/hero.toml"))
ids = crowd.spawn(count, "run")
crowd.seek(ids, chance.uniform(0, 1, count))
crowd.speed = chance.uniform(0.6, 1.4, count)
crowd.flip_x = chance.random(count) < 0.5
crowd.tint = chance.choice(TINTS, count)
x, y = crowd.position.T
x[:] = chance.uniform(0, WIDTH, count)
y[:] = np.linspace(MARGIN, HEIGHT + MARGIN, count)  # Later ids are drawn in front.

pygame.init()
screen, clock = pygame.display.set_mode((WIDTH, HEIGHT)), pygame.time.Clock()
renderer, font = CrowdRenderer(crowd), pygame.font.Font(None, 36)
while all(event.type != pygame.QUIT for event in pygame.event.get()):
    seconds = clock.tick() / 1000
    crowd.play(chance.random(count) < seconds / 5, "attack")
    crowd.play(crowd.playing("idle"), "run")
    crowd.update(seconds)
    x += np.where(crowd.flip_x, -1, 1) * crowd.playing("run") * crowd.speed * RUN_SPEED * seconds
    crowd.flip_x[x < -MARGIN] = False
    crowd.flip_x[x > WIDTH + MARGIN] = True

    screen.fill("skyblue")
    renderer.draw(screen)
    label = f" {count:,} sprites at {clock.get_fps():.0f} frames a second "
    screen.blit(font.render(label, True, "white", "black"), (12, 12))
    pygame.display.flip()
