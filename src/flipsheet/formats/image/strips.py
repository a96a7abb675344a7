"""Cuts plain pictures into frames and animations, as `cell=` asks."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from flipsheet.formats.image.film import Film
from flipsheet.formats.image.names import named_cell, sequences, strip_names
from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.numbered import numbered_groups
from flipsheet.images.cutting import cut as cuts
from flipsheet.images.cutting.aligning import Piece
from flipsheet.images.cutting.cut import Cut
from flipsheet.images.cutting.ink import Ink
from flipsheet.images.cutting.ranking import agreed, ranked
from flipsheet.model import limits
from flipsheet.model.animation import Animation, Step
from flipsheet.model.frame import Frame, Size, Texture
from flipsheet.model.grid import Grid
from flipsheet.sources.report import Line, Place, Report
from flipsheet.sources.textures import shared_texture


class Strip(NamedTuple):
    """A picture that was cut. It may have several rows."""

    file: str
    """Its path from the folder."""
    name: str
    film: Film
    cut: Cut

    @property
    def texture(self) -> Texture:
        return shared_texture(self.film.path, self.film.data, None, self.cut.background)

    def animations(self) -> dict[str, list[Piece]]:
        if len(self.cut.rows) == 1:
            return dict.fromkeys([self.name], *self.cut.rows.values())
        return {f"{self.name}_row{number}": row for number, row in self.cut.rows.items()}


def cut_picture(
    file: str, film: Film, cell: Size | Literal["auto"], report: Report, *, gaps: bool = False
) -> Strip:
    """Cut a still picture.

    A given size is cut from the very corner, and clears no colour. With `gaps`, its margin, spacing
    and background are found, as they are for "auto".
    """
    cut = _cuts({file: film}, cell, report, gaps)[file]
    _warn_of_doubt(cut, film, report)
    return Strip(file, strip_names([file])[file], film, cut)


def cut_folder(
    films: Mapping[str, Film],
    cell: Size | Literal["auto"],
    top: str,
    place: Place,
    *,
    gaps: bool = False,
) -> tuple[list[Strip], dict[str, list[str]]]:
    """The strips of the folder called `top`, and its animations that have a file for each frame."""
    folders: dict[str, dict[str, Film]] = defaultdict(dict)
    for file, film in films.items():
        if film.length == 1:
            folders[file[: file.rfind("/") + 1]][file] = film
    strips, numbered = [], {}
    for folder, members in folders.items():
        found = _cuts(members, cell, place.report, gaps)
        for name, files in sequences(_single_frames(members, found), top, place.warn):
            if len(files) > 1:
                numbered[name] = files
                for file in files:
                    del found[file]
        # A cover or a portrait lacks the words that the strips share.
        several = [file for file, cut in found.items() if not cut.is_whole]
        names = strip_names(found, several if len(several) > 1 else found)
        for file, cut in found.items():
            _warn_of_doubt(cut, films[file], place.report)
            strips.append(Strip(file, folder + names[file], films[file], cut))
    return strips, numbered


def ink_of(film: Film, place: Place, *, find_background: bool = True) -> Ink:
    film.spend(place)
    if find_background:  # Guessing follows, whose work grows faster than a side's length.
        place.check(limits.SEARCHED_SIDE, max(film.size), "this picture")
    [(picture, _)] = film.pictures(place)
    return Ink(picture, find_background=find_background)


def add_strip(strip: Strip, contents: Contents, report: Report, ticks: int) -> None:
    cut, texture, place = strip.cut, strip.texture, Line(report, strip.film.path)
    stem, count = strip.file.removesuffix(PurePosixPath(strip.file).suffix), 0
    for name, pieces in strip.animations().items():
        steps = []
        for rect, offset in pieces:
            # As a flipsheet file names them, so that a game can move on to one.
            number = cut.grid.number_at(rect) if cut.grid else count
            frame = Frame(contents.free_name(f"{stem}_{number}"), texture, rect, cut.size, offset)
            steps.append(Step(contents.add_frame(frame, place), ticks))
            count += 1
        contents.add_animation(Animation(name, tuple(steps)), place)


def _cuts(
    films: Mapping[str, Film], cell: Size | Literal["auto"], report: Report, gaps: bool
) -> dict[str, Cut]:
    places = {file: Line(report, film.path) for file, film in films.items()}
    inks = {
        file: ink_of(film, places[file], find_background=gaps or cell == "auto")
        for file, film in films.items()
    }
    if cell != "auto":
        return {file: _given(ink, cell, places[file], gaps) for file, ink in inks.items()}
    alone = [ranked(ink, named_cell(file, ink.size)) for file, ink in inks.items()]
    together = agreed(alone, [film.size for film in films.values()])
    found = {}
    for (file, ink), guesses in zip(inks.items(), together, strict=True):
        places[file].check(limits.FRAMES, guesses[0].grid.cells, "this picture")
        found[file] = cuts.by_guess(ink, guesses)
    # A single pose among strips has their background.
    cleared = {cut.background for cut in found.values()}
    for file, ink in inks.items():
        if ink.background in cleared:
            found[file] = found[file]._replace(background=ink.background)
    return found


def _single_frames(films: Mapping[str, Film], found: Mapping[str, Cut]) -> list[str]:
    """The whole pictures. With them, numbered ones of their size, or that are mostly whole."""
    singles = {file for file, cut in found.items() if cut.is_whole}
    for files in numbered_groups(films, "").values():
        areas = [math.prod(films[file].size) for file in files if file in singles]
        is_one_size = len({films[file].size for file in files}) == 1
        if 2 * len(areas) > len(files) or (areas and is_one_size):
            singles.update(f for f in files if math.prod(films[f].size) < 2 * max(areas))
    return [file for file in films if file in singles]


def _warn_of_doubt(cut: Cut, film: Film, report: Report) -> None:
    if not cut.rivals:
        return
    if cut.grid is None:
        choice = "no grid fits, so the frames are a guess, found figure by figure"
    elif cut.is_whole:
        choice = "leaving this picture whole is a guess"
    else:
        choice = f"the cell of {cut.grid} is a guess"
    Line(report, film.path).warn(
        f"{choice}; the next likeliest: {listed(cut.rivals)}."
        " To choose, give a size as cell= (--cell)"
    )


def listed(grids: Sequence[Grid]) -> str:
    return ", ".join("the whole picture" if grid.cells == 1 else str(grid) for grid in grids)


def _given(ink: Ink, cell: Size, place: Place, gaps: bool) -> Cut:
    grid = Grid.filling(ink.size, cell)
    picture = "the picture is {} x {}".format(*ink.size)
    if not grid.cells:
        place.warn(f"{picture}, too little for a cell of {grid}, and is left whole")
        return cuts.whole(ink)
    place.check(limits.FRAMES, grid.cells, f"cutting cells of {grid}")
    if gaps:
        grid = ranked(ink, cell=cell)[0].grid
    if ink.amounts(grid).sum() < ink.total:
        place.warn(
            f"{picture}, so cells of {grid} leave some of it out; if it has a margin or spacing,"
            ' cell="auto" (--cell auto) or `flipsheet init` finds them'
        )
    return cuts.by_grid(ink, grid)
