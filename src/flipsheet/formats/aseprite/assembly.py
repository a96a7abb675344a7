"""Makes frames and animations of an Aseprite file."""

from flipsheet.formats.aseprite.drawing import draw_frames
from flipsheet.formats.aseprite.layers import drawn_layers
from flipsheet.formats.aseprite.parsing import parse
from flipsheet.formats.aseprite.timeline import Tag, add_animations, make_step, shapes_by_frame
from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.source import Source
from flipsheet.model.frame import Frame
from flipsheet.model.time import TICKS_PER_MILLISECOND


def assemble(source: Source) -> Contents:
    place = source.at()
    sprite = parse(source.data, place)
    count = len(sprite.frames)
    layers = drawn_layers(sprite.layers, source.options.layers, place)
    shapes = shapes_by_frame(sprite.slices, range(count), place)
    tagged = [(tag, numbers) for tag in sprite.tags if (numbers := tag.numbers_within(count))]

    contents, steps = Contents(), []
    for number, (texture, rect, offset) in enumerate(draw_frames(sprite, layers, place)):
        name = f"{source.stem}_{number}"
        frame = Frame(name, texture, rect, sprite.size, offset, shapes[number].pivot)
        milliseconds, cels, _ = sprite.frames[number]
        user_data = [
            cel.art.user_data for cel in cels.values() if cel.art.user_data and cel.layer in layers
        ]
        ticks = milliseconds * TICKS_PER_MILLISECOND
        contents.add_frame(frame, place)
        steps.append(make_step(frame, ticks, shapes[number], user_data, place))

    tagged = tagged or [(Tag(source.stem, 0, count - 1, place), range(count))]
    add_animations(
        contents, ((tag, steps[numbers.start : numbers.stop]) for tag, numbers in tagged)
    )
    return contents
