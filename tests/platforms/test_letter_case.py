"""`hero.dab` and `HERO.DAB` are one source if the disk takes them for one file, and else two."""

import pickle
import shutil
from pathlib import Path

import pytest
from PIL import Image

import flipsheet
from flipsheet.images import frame_image

from support.files import sfml, write
from support.systems import ignores_case, link, need_case_to_matter

HERO = Path(__file__).parents[2] / "examples" / "hero"


@pytest.fixture
def spellings(tmp_path):
    """Two spellings of one file. Where the disk minds case, a link makes them so."""
    (tmp_path / "art").mkdir()
    for name in ("hero.dab", "hero.png"):
        shutil.copy(HERO / name, tmp_path / "art")
    if not ignores_case(tmp_path):
        link(tmp_path / "ART", "art")
        link(tmp_path / "art" / "HERO.DAB", "hero.dab")
    return tmp_path / "art" / "hero.dab", tmp_path / "ART" / "HERO.DAB"


def test_a_file_given_in_both_spellings_is_read_once(spellings):
    assert flipsheet.load(*spellings).warnings == ()
    assert list(flipsheet.Library(*spellings)) == [str(spellings[0])]


@pytest.mark.parametrize("copy", [lambda same: same, lambda old: pickle.loads(pickle.dumps(old))])
def test_a_library_knows_its_source_by_either_spelling(spellings, copy):
    lower, upper = spellings
    library = copy(flipsheet.Library(lower))
    assert upper in library
    assert library[upper] is library[lower]
    library.add(upper)
    assert (len(list(library)), library.warnings) == (1, ())
    library.remove(upper)
    assert lower not in library
    assert not library.animations


def test_a_deleted_file_is_known_as_the_disk_would_know_it(tmp_path):
    library = flipsheet.Library(write(tmp_path / "hero.txt", sfml()))
    (tmp_path / "hero.txt").unlink()
    assert (tmp_path / "HERO.TXT" in library) == ignores_case(tmp_path)


def test_two_files_whose_names_differ_in_case_are_two_sources(tmp_path):
    need_case_to_matter(tmp_path)
    lower = write(tmp_path / "hero.txt", sfml("walk"))
    upper = write(tmp_path / "HERO.txt", sfml("run"))
    library = flipsheet.Library(lower)
    assert upper not in library
    library.add(upper)
    library.remove(lower)
    assert list(library.animations) == ["run"]


def test_a_folder_of_skins_matches_on_any_disk(tmp_path):
    (tmp_path / "red").mkdir()
    Image.new("RGBA", Image.open(HERO / "hero.png").size, "red").save(tmp_path / "red" / "HERO.png")
    red = flipsheet.load(HERO / "hero.dab").with_image(tmp_path / "red")
    assert frame_image(next(iter(red.frames.values()))).getpixel((0, 0)) == (255, 0, 0, 255)
