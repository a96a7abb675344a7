"""Arrows run and space attacks. It needs the fox.toml that `make demo` writes."""

import pygame

import flipsheet
from flipsheet.engines.pygame import AnimatedSprite

screen, clock = pygame.display.set_mode((640, 280)), pygame.time.Clock()
art = flipsheet.Library("fox.toml")
hero, x = AnimatedSprite(art), 320
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    art.reload()
    seconds, keys = clock.tick(60) / 1000, pygame.key.get_pressed()
    hero.face(dx := keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
    hero.prefer("run" if dx else "idle")
    if pygame.key.get_just_pressed()[pygame.K_SPACE]:
        hero.trigger("attack")
    hero.animate(seconds)  # returns the events: footsteps, loops, endings
    hero.position, hero.scale = (x := x + 280 * dx * seconds, 240), 4
    screen.fill("red" if hero.boxes("hit") else "skyblue")
    hero.draw(screen)
    pygame.display.flip()
