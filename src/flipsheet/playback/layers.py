"""What engines ask of a player beyond its own step: the steps it crossed, and a layer's steps."""

from flipsheet.model.animation import Step
from flipsheet.model.sheet import Sheet
from flipsheet.playback.player import Player
from flipsheet.playback.playhead import Shown
from flipsheet.playback.track import track_of


def layer_step(player: Player, layer: Sheet) -> Step | None:
    """The step of `layer` at the player's animation, facing and step; None if it lacks that."""
    return _counterpart(player._place().shown(), player.facing, layer)


def crossed_steps(player: Player, layer: Sheet | None = None) -> list[Step]:
    """Steps that began during the last update and no longer show, once each; or a layer's."""
    showing = player._place().shown()
    if player._trail is None:
        return []
    crossed = {
        (id(track.animation), index): (track, index)
        for track, start, end in player._trail.spans
        for index in map(track.file_index, range(start, end))
    }
    crossed.pop((id(showing.animation), showing.index), None)
    if layer is None:
        return [track.step_at(index) for track, index in crossed.values()]
    steps = (
        _counterpart(
            Shown(track.animation, index), track.facing if track.facings else player.facing, layer
        )
        for track, index in crossed.values()
    )
    return [step for step in steps if step is not None]


def _counterpart(shown: Shown, facing: str, layer: Sheet) -> Step | None:
    if animation := layer.animations.get(shown.animation.name):
        return track_of(layer, animation, facing=facing).step_at(shown.index, shown.choice)
    return None
