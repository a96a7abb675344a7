"""A fox and a straw dummy. Edit hero/hero.toml or hero/hero.png while it runs, and it follows.

Usage: python examples/game.py
"""

from pathlib import Path

import pygame
from scenery import CREAM, GROUND, HEIGHT, MINT, STRAW, WIDTH, Dummy, Specks, paint_backdrop, write

import flipsheet
from flipsheet.engines.pygame import AnimatedSprite

HERO = Path(__file__).parent / "hero" / "hero.toml"
KEYS = ("Arrows: run", "Space: jump", "X: attack, twice to chain", "S: slow motion", "B: boxes")
ZOOM = 4
RUN_SPEED, JUMP_SPEED, GRAVITY = 70, 210, 700  # in pixels and seconds
SLOW_MOTION = 0.2
FOLLOW_UP = {"attack": "attack2", "attack2": "attack"}


class Game:
    def __init__(self, definition: Path = HERO) -> None:
        self.window = pygame.display.set_mode((WIDTH * ZOOM, HEIGHT * ZOOM))
        self.font = pygame.font.Font(None, 26)
        self.backdrop = paint_backdrop()
        self.dummy = Dummy(x=160)
        self.specks = Specks()

        self.art = flipsheet.Library(definition)
        self.hero = AnimatedSprite(self.art, "idle")
        self.hero.position = (90, GROUND)
        self.fall_speed = 0.0
        self.swing_can_hit = False

        self.held: set[int] = set()
        self.running = True
        self.slow = self.show_boxes = False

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
        self.animate(seconds)
        self.move(seconds)
        self.draw()

    def press(self, key: int) -> None:
        if key == pygame.K_x:
            # During a swing, the next one waits its turn. Anything else is cut short.
            follow_up = FOLLOW_UP.get(self.hero.player.animation)
            self.hero.play(follow_up or "attack", interrupt=not follow_up)
        elif key == pygame.K_SPACE and self.hero.position[1] == GROUND:
            self.fall_speed = -JUMP_SPEED
        elif key == pygame.K_s:
            self.slow = not self.slow
        elif key == pygame.K_b:
            self.show_boxes = not self.show_boxes
        elif key == pygame.K_ESCAPE:
            self.running = False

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
            self.dummy.hit(direction=-1 if hero.flip_x else 1)
            self.specks.burst(self.dummy.box.center, STRAW, count=14, speed=90)

    def move(self, seconds: float) -> None:
        hero = self.hero
        x, y = hero.position
        direction = (pygame.K_RIGHT in self.held) - (pygame.K_LEFT in self.held)
        swinging = hero.player.animation in FOLLOW_UP
        if not swinging or y < GROUND:
            x = pygame.math.clamp(x + direction * RUN_SPEED * seconds, 10, WIDTH - 10)
        y = min(GROUND, y + (self.fall_speed + GRAVITY * seconds / 2) * seconds)
        self.fall_speed = self.fall_speed + GRAVITY * seconds if y < GROUND else 0
        hero.position = (x, y)
        if not swinging:
            hero.play("jump" if y < GROUND else "run" if direction else "idle")
            if direction:
                hero.flip_x = direction < 0

    def draw(self) -> None:
        scene = self.backdrop.copy()
        self.dummy.draw(scene)
        self.hero.draw(scene)
        self.specks.draw(scene)
        pygame.transform.scale(scene, self.window.get_size(), self.window)
        if self.show_boxes:
            self.outline("red", *self.hero.boxes("hit"))
            self.outline(MINT, self.dummy.box)
        write(self.window, self.font, f"Hits: {self.dummy.hits}", CREAM, 24)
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
