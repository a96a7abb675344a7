"""What the example game shows besides its hero: backdrop, thorns, dummy, specks and text."""

import math
import random
from dataclasses import dataclass

import pygame

WIDTH, HEIGHT, GROUND = 240, 135, 108
INK, CREAM, STRAW, MINT = "#2d1b36", "#fff4dc", "#ffd866", "#6ff0cf"
THORNS = pygame.Rect(16, GROUND - 8, 20, 8)
SKY = ("#4b4e9c", "#5f62b8", "#8474c0", "#b184bf", "#e59bb0", "#ffbfa3", "#ffd9ae")


def paint_backdrop() -> pygame.Surface:
    backdrop = pygame.Surface((WIDTH, HEIGHT))
    chance = random.Random(3)
    for band, color in enumerate(SKY):
        top = band * 13
        backdrop.fill(color, (0, top, WIDTH, HEIGHT))
        backdrop.fill(color, (0, top - 2, WIDTH, 1))
    for x in range(4, WIDTH, 14):
        backdrop.set_at((x + chance.randrange(8), chance.randrange(10, 36)), SKY[-1])
    pygame.draw.circle(backdrop, CREAM, (58, 60), 13)
    for color, level, length in (("#b58ac0", 68, 23), ("#8a78b8", 79, 31)):
        for x in range(WIDTH):
            top = level + 6 * math.sin(x / length + level) + 2 * math.sin(x / 9 + length)
            backdrop.fill(color, (x, round(top), 1, HEIGHT))
    for x in range(2, WIDTH, 13):
        paint_fir(backdrop, x + chance.randrange(7), GROUND - chance.randrange(16, 34))
    backdrop.fill("#3b2f52", (0, GROUND, WIDTH, HEIGHT))
    for x in range(0, WIDTH, 3):
        backdrop.fill("#2f8068", (x, GROUND, 3, chance.randrange(4, 7)))
        backdrop.fill("#58b368", (x, GROUND, 3, chance.randrange(2, 4)))
        backdrop.fill("#58b368", (x, GROUND - chance.choice((0, 0, 0, 1, 2)), 1, 2))
    paint_thorns(backdrop)
    return backdrop


def paint_fir(surface: pygame.Surface, x: int, top: int) -> None:
    for row in range(GROUND - top):
        reach = row // 6 + row % 6 // 2
        surface.fill("#6a64a6", (x - reach, top + row, 2 * reach + 1, 1))


def paint_thorns(surface: pygame.Surface) -> None:
    for x in range(THORNS.left, THORNS.right, 5):
        spike = [(x, GROUND), (x + 2, THORNS.top - x % 2 * 2), (x + 5, GROUND)]
        pygame.draw.polygon(surface, "#ff8f8a", spike)
        pygame.draw.polygon(surface, INK, spike, 1)


class Dummy:
    """A straw target on a post, which rocks when it is hit."""

    def __init__(self, x: int) -> None:
        self.box = pygame.Rect(x - 7, GROUND - 33, 14, 26)
        self.hits = 0
        self._since_hit = math.inf
        self._push = 0
        # The foot of the post is the picture's centre, about which pygame rotates.
        self._picture = picture = pygame.Surface((26, 70), pygame.SRCALPHA)
        for color, part, rounding in (
            ("#8a4a44", (11, 20, 4, 16), 0),
            ("#8a4a44", (0, 14, 26, 4), 0),
            (STRAW, (6, 11, 14, 17), 5),
            ("#f0c9a4", (7, 1, 12, 12), 4),
        ):
            pygame.draw.rect(picture, color, part, border_radius=rounding)
            pygame.draw.rect(picture, INK, part, 1, border_radius=rounding)
        for color, radius in (("#c9502f", 4), (CREAM, 3), ("#c9502f", 1)):
            pygame.draw.circle(picture, color, (13, 20), radius)
        for eye in (10, 14):
            picture.fill(INK, (eye, 6, 1, 2))

    def hit(self, direction: int) -> None:
        self.hits += 1
        self._since_hit, self._push = 0, direction

    def update(self, seconds: float) -> None:
        self._since_hit += seconds

    def draw(self, surface: pygame.Surface) -> None:
        time = min(self._since_hit, 1)
        lean = 24 * self._push * (1 - time) ** 3 * math.sin(18 * time)
        picture = pygame.transform.rotate(self._picture, -lean)
        if time < 0.05:
            picture.fill((50, 50, 50), special_flags=pygame.BLEND_RGB_ADD)
        surface.blit(picture, picture.get_rect(center=(self.box.centerx, GROUND)))


@dataclass
class Speck:
    position: pygame.Vector2
    velocity: pygame.Vector2
    color: str
    life: float


class Specks(list[Speck]):
    """Dust and straw, which fly up and shrink."""

    def burst(self, at: tuple[float, float], color: str, count: int, speed: float) -> None:
        for _ in range(count):
            velocity = pygame.Vector2(speed * random.uniform(0.4, 1), 0)
            velocity.rotate_ip(-random.uniform(0, 180))
            self.append(Speck(at + velocity / 8, velocity, color, random.uniform(0.25, 0.45)))

    def update(self, seconds: float) -> None:
        for speck in self:
            speck.position += speck.velocity * seconds
            speck.life -= seconds
        self[:] = [speck for speck in self if speck.life > 0]

    def draw(self, surface: pygame.Surface) -> None:
        for speck in self:
            size = 2 if speck.life > 0.15 else 1
            pygame.draw.rect(surface, speck.color, (speck.position, (size, size)))


def write(window: pygame.Surface, font: pygame.font.Font, text: str, color: str, y: int) -> None:
    """One line, centred."""
    line = font.render(text, True, color)
    window.blit(line, line.get_rect(center=(window.get_width() // 2, y)))
