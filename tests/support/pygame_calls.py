"""A program that makes every pygame call on a drawn sprite's image. A crash ends it, not pytest."""

import contextlib
import sys
import warnings

import pygame

from flipsheet import Crowd
from flipsheet.engines.pygame import AnimatedSprite, CrowdRenderer

from support.reference import awkward_sheet

warnings.simplefilter("ignore")
SCREEN = pygame.display.set_mode((64, 64))
RED = (255, 0, 0, 255)


def arguments(image):
    """For functions that take more than a surface. Those not listed are given only that."""
    pixels = pygame.surfarray.array3d(pygame.Surface(image.get_size()))
    width, height = image.get_size()
    corners = [(0, 0), (width, 1), (width, height), (1, height)]
    return {
        "average_surfaces": ([image, image],),
        "blit_array": (image, pixels),
        "array_to_surface": (image, pixels),
        "bloom": (image, 1, 1),
        "box_blur": (image, 2),
        "chop": (image, (1, 1, 2, 2)),
        "flip": (image, True, False),
        "from_threshold": (image, RED),
        "gaussian_blur": (image, 2),
        "hsl": (image, 30),
        "make_surface": (pygame.surfarray.array3d(image),),
        "map_array": (image, pixels),
        "pixelate": (image, 2),
        "rotate": (image, 30),
        "rotozoom": (image, 30, 2),
        "scale": (image, (20, 20)),
        "scale_by": (image, 2),
        "skew": (image, corners),
        "smoothscale": (image, (20, 20)),
        "smoothscale_by": (image, 2),
        "solid_overlay": (image, RED),
        "surface_to_array": (pixels, image),
        "threshold": (image.copy(), image, RED),
    }


def through_pixel_array(image):
    with pygame.PixelArray(image) as pixels:
        pixels.compare(pixels)
        pixels.extract(RED)
        pixels.transpose().make_surface()
        pixels.replace(RED, RED)
        pixels[0, 0] = pixels[1, 1]


def functions():
    for module in (pygame.transform, pygame.surfarray, pygame.mask):
        for name, function in vars(module).items():
            takes_no_surface = "_backend" in name or "arraytype" in name or name.startswith("numpy")
            is_function = callable(function) and not isinstance(function, type)
            if is_function and not name.startswith(("_", "pix_")) and not takes_no_surface:
                yield name, function
    yield "PixelArray", through_pixel_array


def drawn_images(scale, rotation):
    sheet = awkward_sheet()
    crowd, sprite = Crowd(sheet), AnimatedSprite(sheet)
    sprite.position, sprite.scale, sprite.rotation = (30, 30), scale, rotation
    crowd.spawn(1)
    crowd.position, crowd.scale, crowd.rotation = (30, 30), scale, rotation
    CrowdRenderer(crowd).draw(SCREEN)
    sprite.draw(SCREEN)
    pygame.sprite.Group(sprite).draw(SCREEN)
    for image in (sprite.image, sprite.image.copy(), sprite.image.subsurface((1, 1, 7, 7))):
        SCREEN.blit(image, (0, 0))
        assert not image.get_flags() & (pygame.RLEACCEL | pygame.RLEACCELOK)
        yield image


worked = set()
for name, function in functions():
    print(name, file=sys.stderr, flush=True)
    for image in (*drawn_images(1, 0), *drawn_images(2, 30)):
        # A later pygame may add a function that wants other arguments.
        with contextlib.suppress(TypeError, ValueError):
            function(*arguments(image).get(name, (image,)))
            worked.add(name)
print(*worked)
