"""What engines ask of a player beyond its own step: the steps it crossed, and a layer's steps."""

from flipsheet.model.animation import Step
from flipsheet.model.sheet import Sheet
from flipsheet.playback.player import Player
from flipsheet.playback.playhead import Shown, step_shown


def layer_step(player: Player, layer: Sheet) -> Step | None:
    """The step of `layer` at the player's animation and step; None if it lacks that animation."""
    return _counterpart(player._playhead().shown(), layer)


def crossed_steps(player: Player, layer: Sheet | None = None) -> list[Step]:
    """Steps that began during the last update and no longer show, once each; or a layer's."""
    if player._trail is None:
        return []
    showing = player._playhead().shown()
    crossed = {
        (id(track.animation), index): Shown(track.animation, index)
        for track, start, end in player._trail.spans
        for index in map(track.file_index, range(start, end))
    }
    crossed.pop((id(showing.animation), showing.index), None)
    steps = (
        step_shown(shown) if layer is None else _counterpart(shown, layer)
        for shown in crossed.values()
    )
    return [step for step in steps if step is not None]


def _counterpart(shown: Shown, layer: Sheet) -> Step | None:
    animation = layer.animations.get(shown.animation.name)
    return step_shown(shown, animation) if animation else None
