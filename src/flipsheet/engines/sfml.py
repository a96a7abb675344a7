"""Drawing with SFML."""

from flipsheet.engines._extras import importing

with importing("sfml"):
    from sfml import sf


from PIL import Image

from flipsheet.engines._geometry import Placement, picture_box
from flipsheet.engines._pages import Pages
from flipsheet.engines._pushing import Pushed
from flipsheet.engines._sprite import Tinted
from flipsheet.model.live import AnySheet, present
from flipsheet.playback.player import Player

__all__ = ["AnimatedSprite"]


def _upload(image: Image.Image, smooth: bool) -> sf.Texture:
    texture = sf.Texture.from_image(sf.Image.from_pixels(*image.size, image.tobytes()))
    texture.smooth = smooth
    return texture


_pages = Pages(_upload)


class AnimatedSprite(Tinted, Pushed, sf.TransformableDrawable):
    """A drawable that plays a sheet's animations. Call `animate` in each tick.

    follow: another sprite's player, which makes this one a layer that keeps in step with it.
    seed: fixes the picks of random animations.
    """

    def __init__(
        self,
        sheet: AnySheet,
        animation: str | None = None,
        *,
        follow: Player | None = None,
        seed: int | None = None,
    ) -> None:
        sf.TransformableDrawable.__init__(self)
        Pushed.__init__(self, sheet, animation, follow, seed)
        look = present(sheet).look
        self.position, self.scale, self.rotation = look.position, look.scale, look.rotation
        self._tint, self._opacity = look.tint, look.opacity
        self._restyle()
        self._watch()

    def draw(self, target: sf.RenderTarget, states: sf.RenderStates) -> None:
        """SFML calls this from `target.draw(sprite)`."""
        transform = sf.Transform().combine(states.transform).combine(self.transform)
        target.draw(
            self._sprite,
            sf.RenderStates(
                states.blend_mode, states.stencil_mode, transform, shader=states.shader
            ),
        )

    def _placement(self) -> Placement:
        pivot = self.transform.transform_point((0, 0))  # `position`, unless `origin` was moved.
        return Placement((pivot.x, pivot.y), (self.scale.x, self.scale.y), self.rotation.degrees)

    def _restyle(self) -> None:
        """Not left until `draw`, where SFML would swallow the error for a damaged image."""
        step = self._step()
        page, rect, offset = _pages.region(present(self._sheet), step.frame)
        box = picture_box(offset, rect[2:], step.pivot, self._flip_x, self._flip_y)
        sprite = sf.Sprite(page, rect)
        sprite.position = (box.x + box.width * self._flip_x, box.y + box.height * self._flip_y)
        sprite.scale = (-1 if self._flip_x else 1, -1 if self._flip_y else 1)
        sprite.color = sf.Color(*self._tint, self._opacity)
        self._sprite = sprite
