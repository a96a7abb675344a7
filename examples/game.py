"""A fox, a dummy and thorns. Edit hero/hero.toml or hero/hero.png while it runs, and it follows.

Usage: python examples/game.py
"""

from pathlib import Path

import pygame
from scenery import (
    CREAM,
    GROUND,
    HEIGHT,
    MINT,
    STRAW,
    THORNS,
    WIDTH,
    Dummy,
    Specks,
    paint_backdrop,
    write,
)

import flipsheet
from flipsheet.engines.pygame import AnimatedSprite

HERO = Path(__file__).parent / "hero" / "hero.toml"
KEYS = ("Arrows: run", "Space: jump", "X: attack, up to three", "S: slow motion", "B: boxes")
ZOOM = 4
RUN_SPEED, JUMP_SPEED, GRAVITY = 70, 210, 700  # in pixels and seconds
SLOW_MOTION = 0.2
APEX_SPEED, KNOCKBACK_SPEED, HEALTH = 60, 130, 3


class Game:
    def __init__(self, definition: Path = HERO) -> None:
        self.window = pygame.display.set_mode((WIDTH * ZOOM, HEIGHT * ZOOM))
        self.font = pygame.font.Font(None, 26)
        self.backdrop = paint_backdrop()
        self.dummy = Dummy(x=160)
        self.specks = Specks()

        self.art = flipsheet.Library(definition)
        self.spawn_hero()

        self.held: set[int] = set()
        self.running = True
        self.slow = self.show_boxes = False

    def spawn_hero(self) -> None:
        self.hero = AnimatedSprite(self.art)
        self.hero.position = (90, GROUND)
        self.health = HEALTH
        self.fall_speed = self.knockback = 0.0
        self.swing_can_hit = False

    def tick(self, seconds: float) -> None:
        self.art.reload()
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                self.running = False
            elif event.type == pygame.KEYDOWN:
                self.held.add(event.key)
                self.press(event.key)
            elif event.type == pygame.KEYUP:
                self.held.discard(event.key)
        if self.slow:
            seconds *= SLOW_MOTION
        self.dummy.update(seconds)
        self.specks.update(seconds)
        direction = (pygame.K_RIGHT in self.held) - (pygame.K_LEFT in self.held)
        self.move(direction, seconds)
        self.choose(direction)
        self.animate(seconds)
        if not self.health and self.hero.player.finished:
            self.spawn_hero()
        self.draw()

    def press(self, key: int) -> None:
        if key == pygame.K_x:
            self.hero.trigger("attack")
        elif key == pygame.K_SPACE and self.health and self.hero.position[1] == GROUND:
            self.fall_speed = -JUMP_SPEED
        elif key == pygame.K_s:
            self.slow = not self.slow
        elif key == pygame.K_b:
            self.show_boxes = not self.show_boxes
        elif key == pygame.K_ESCAPE:
            self.running = False

    def move(self, direction: int, seconds: float) -> None:
        x, y = self.hero.position
        if not self.health or (y == GROUND and self.hero.player.step.data.get("rooted")):
            direction = 0
        x = pygame.math.clamp(
            x + (self.knockback or direction * RUN_SPEED) * seconds, 10, WIDTH - 10
        )
        y = min(GROUND, y + (self.fall_speed + GRAVITY * seconds / 2) * seconds)
        self.hero.position = (x, y)
        if y < GROUND:
            self.fall_speed += GRAVITY * seconds
        elif self.fall_speed >= 0:
            self.fall_speed = self.knockback = 0
        if self.health and not self.knockback and THORNS.collidepoint(x, y - 1):
            self.health -= 1
            self.fall_speed, self.knockback = -KNOCKBACK_SPEED, RUN_SPEED
            self.hero.trigger("hurt" if self.health else "death")
            self.hero.flash("white", 0.1)

    def choose(self, direction: int) -> None:
        """Landing, skidding, the combo and what cuts what short are for hero.toml to say."""
        speed, is_airborne = self.fall_speed, self.hero.position[1] < GROUND
        self.hero.face(direction)
        flight = "rise" if speed < -APEX_SPEED else "apex" if speed < APEX_SPEED else "fall"
        self.hero.prefer(flight if is_airborne else "run" if direction else "idle")

    def animate(self, seconds: float) -> None:
        """When feet land and where the sword cuts is for hero.toml to say."""
        hero = self.hero
        for event in hero.animate(seconds):
            if event.name == "step":
                self.specks.burst(hero.position, CREAM, count=4, speed=18)
            elif event.name == "swing":
                self.swing_can_hit = True
                if tip := hero.point("tip"):
                    self.specks.burst(tip, MINT, count=5, speed=35)
        # Swept boxes include those of frames that a slow tick jumped over.
        if self.swing_can_hit and any(
            map(self.dummy.box.colliderect, hero.boxes("hit", swept=True))
        ):
            self.swing_can_hit = False
            self.dummy.hit(direction=-1 if hero.player.facing == "left" else 1)
            self.specks.burst(self.dummy.box.center, STRAW, count=14, speed=90)

    def draw(self) -> None:
        scene = self.backdrop.copy()
        self.dummy.draw(scene)
        self.hero.draw(scene)
        self.specks.draw(scene)
        pygame.transform.scale(scene, self.window.get_size(), self.window)
        if self.show_boxes:
            self.outline("red", *self.hero.boxes("hit"))
            self.outline(MINT, self.dummy.box)
        write(
            self.window,
            self.font,
            f"Health: {self.health}       Hits: {self.dummy.hits}",
            CREAM,
            24,
        )
        write(self.window, self.font, "       ".join(KEYS), CREAM, HEIGHT * ZOOM - 40)
        for warning in self.art.warnings[:1]:  # a bad save: the last good version plays on
            line = f"Line {warning.line}: " if warning.line else ""
            write(self.window, self.font, line + warning.message, STRAW, 56)
        pygame.display.flip()

    def outline(self, color: str, *boxes: flipsheet.Box | pygame.Rect) -> None:
        for box in boxes:
            pygame.draw.rect(self.window, color, [number * ZOOM for number in box], width=2)


def main() -> None:
    pygame.init()
    pygame.display.set_caption("flipsheet")
    game, clock = Game(), pygame.time.Clock()
    while game.running:
        game.tick(clock.tick(60) / 1000)
    pygame.quit()


if __name__ == "__main__":
    main()
