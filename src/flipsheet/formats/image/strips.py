"""Cuts plain pictures into frames and animations, as `cell=` asks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from flipsheet.formats.image.film import Film
from flipsheet.formats.image.names import named_cell, sequences, strip_names
from flipsheet.formats.reading.contents import Contents
from flipsheet.images.cutting import cut as cuts
from flipsheet.images.cutting.aligning import Piece
from flipsheet.images.cutting.cut import Cut
from flipsheet.images.cutting.grid import Grid
from flipsheet.images.cutting.ink import Ink
from flipsheet.images.cutting.ranking import agreed, ranked
from flipsheet.model import limits
from flipsheet.model.animation import Animation, Step
from flipsheet.model.frame import Frame, Size, Texture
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


def cut_pictures(
    films: Mapping[str, Film], cell: Size | Literal["auto"], report: Report, *, gaps: bool = False
) -> Iterator[Strip]:
    """Cut still pictures, given by their paths from a folder.

    A given size is cut from the very corner, and clears no colour. With `gaps`, its margin, spacing
    and background are found, as they are for "auto".
    """
    folders: dict[str, dict[str, Film]] = defaultdict(dict)
    for file, film in films.items():
        folders[file[: file.rfind("/") + 1]][file] = film
    for folder, members in folders.items():
        places = [Line(report, film.path) for film in members.values()]
        inks = [
            ink_of(film, place, find_background=gaps or cell == "auto")
            for film, place in zip(members.values(), places, strict=True)
        ]
        if cell == "auto":
            found = _guessed(list(members), inks, places)
        else:
            found = [_given(ink, cell, at, gaps) for ink, at in zip(inks, places, strict=True)]
        # Stills are named apart, since a cover or a portrait lacks the words that the strips share.
        cut_files = [file for file, cut in zip(members, found, strict=True) if not cut.is_whole]
        names = strip_names(members, cut_files if len(cut_files) > 1 else members)
        for (file, film), cut in zip(members.items(), found, strict=True):
            yield Strip(file, folder + names[file], film, cut)


def cut_folder(
    films: Mapping[str, Film],
    cell: Size | Literal["auto"],
    top: str,
    place: Place,
    *,
    gaps: bool = False,
) -> tuple[list[Strip], dict[str, list[str]]]:
    """The strips of the folder called `top`, and its animations that have a file for each frame."""
    stills = {file: film for file, film in films.items() if film.length == 1}
    strips = list(cut_pictures(stills, cell, place.report, gaps=gaps))
    whole = [strip.file for strip in strips if strip.cut.is_whole]
    numbered = {name: files for name, files in sequences(whole, top, place.warn) if len(files) > 1}
    frames = {file for files in numbered.values() for file in files}
    return [strip for strip in strips if strip.file not in frames], numbered


def ink_of(film: Film, place: Place, *, find_background: bool = True) -> Ink:
    film.spend(place)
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


def _guessed(files: Sequence[str], inks: Sequence[Ink], places: Sequence[Place]) -> list[Cut]:
    rankings = [ranked(ink, named_cell(f, ink.size)) for f, ink in zip(files, inks, strict=True)]
    found = []
    for ink, guesses, place in zip(
        inks, agreed(rankings, [i.size for i in inks]), places, strict=True
    ):
        place.check(limits.FRAMES, guesses[0].grid.cells, "this picture")
        found.append(cut := cuts.by_guess(ink, guesses))
        if cut.rivals or not cut.grid:
            place.warn(_doubt(cut, ink.size))
    return found


def _doubt(cut: Cut, picture: Size) -> str:
    rivals = " or ".join("one whole picture" if g.cell == picture else str(g) for g in cut.rivals)
    if cut.grid is None:
        choice = "no grid fits, so the frames are a guess, found figure by figure"
    elif cut.is_whole:
        choice = "that this is one whole picture is a guess"
    else:
        choice = f"the cell of {cut.grid} is a guess"
    return f"{choice}; next likeliest: {rivals}. To choose, give the size as cell= (--cell)"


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
