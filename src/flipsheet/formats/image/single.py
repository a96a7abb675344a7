"""One image file as one animation."""

from flipsheet.formats.image.film import Film
from flipsheet.formats.image.gathering import gather
from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.source import Source
from flipsheet.model.animation import Animation, Step
from flipsheet.model.frame import Frame
from flipsheet.sources.textures import shared_texture


def read_file(source: Source) -> Contents:
    film = Film.of(source.data, source.path)
    name = source.location.name if source.location else source.stem
    if film.length > 1:
        return gather({name: film}, source)
    animation = source.stem
    if cell := source.options.cell:
        from flipsheet.formats.image.strips import add_strip, cut_picture  # It needs NumPy.

        strip = cut_picture(name, film, cell, source.report)
        if not strip.cut.is_whole:
            add_strip(strip, contents := Contents(), source.report, source.default_ticks)
            return contents
        animation = strip.name
    contents, place = Contents(is_still=True), source.at()
    texture = shared_texture(source.path, source.data)
    frame = contents.add_frame(Frame(name, texture, (0, 0, *film.size), film.size), place)
    contents.add_animation(Animation(animation, (Step(frame, source.default_ticks),)), place)
    return contents
