"""The hero, running in a pygame window."""

from pathlib import Path

import pygame

import flipsheet
from flipsheet.engines.pygame import AnimatedSprite

screen, clock = pygame.display.set_mode((480, 270)), pygame.time.Clock()
hero = AnimatedSprite(flipsheet.load(Path(__file__).parent / "hero/hero.toml"), "run")
hero.position, hero.scale = (240, 230), 4
while all(event.type != pygame.QUIT for event in pygame.event.get()):
    hero.animate(clock.tick(60) / 1000)
    screen.fill("skyblue")
    hero.draw(screen)
    pygame.display.flip()
