"""The image that a file names may be stale, in the wrong case, or only a Git LFS pointer."""

import builtins
import os
import shutil
from pathlib import Path

import pytest

import flipsheet
from flipsheet import FlipsheetError
from flipsheet.formats.table import FORMATS

from support.pictures import noise
from support.samples import play_and_draw, result, write_samples

ATLASES = [format.name for format in FORMATS if format.names_frames]
POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:" + b"0" * 64 + b"\nsize 9\n"


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    return write_samples(tmp_path_factory.mktemp("samples"))


@pytest.fixture(params=ATLASES)
def renamed(request, samples, tmp_path):
    """An atlas and its image, copied to `orc`, and the sheet that they should give."""
    atlas = next(s[-1] for s in samples[request.param] if b"hero.png" in s[-1].read_bytes())
    for name in ("hero.png", "orc.png"):
        shutil.copy(atlas.with_name("hero.png"), tmp_path / name)
    path = Path(shutil.copy(atlas, tmp_path / f"orc{atlas.suffix}"))
    return path, flipsheet.load(path, strict=True)


def test_the_namesake_is_used_where_the_frames_fit_only_it(renamed):
    path, clean = renamed
    noise((2, 2)).save(path.with_name("hero.png"))
    sheet = flipsheet.load(path)
    assert result(sheet) == result(clean)
    assert ["do not fit" in each.message for each in sheet.warnings] == [True]


def test_the_namesake_does_not_hide_that_the_named_image_is_damaged(renamed):
    path, _ = renamed
    path.with_name("hero.png").write_bytes(POINTER)
    with pytest.raises(FlipsheetError, match=r"hero\.png: .*git lfs pull"):
        play_and_draw(flipsheet.load(path))


@pytest.mark.parametrize("size", [(2, 2), (64, 64)])
def test_a_namesake_that_differs_gets_a_warning(renamed, size):
    path, clean = renamed
    noise(size, 5).save(path.with_name("orc.png"))
    sheet = flipsheet.load(path)
    assert result(sheet) == result(clean)
    assert ['"orc.png"' in each.message for each in sheet.warnings] == [True]
    assert str(path.with_name("orc.png")) not in sheet.files
    assert not flipsheet.load(path, image=path.with_name("hero.png")).warnings


@pytest.mark.parametrize("format", [format.name for format in FORMATS])
def test_a_git_lfs_pointer_is_named_in_place_of_any_file(samples, format):
    sources = samples[format][0]
    for path in map(Path, flipsheet.load(*sources).files):
        before = path.read_bytes()
        path.write_bytes(POINTER)
        try:
            with pytest.raises(FlipsheetError, match=f"{path.name}: .*git lfs pull"):
                play_and_draw(flipsheet.load(*sources))
        finally:
            path.write_bytes(before)


@pytest.fixture
def folder_that_ignores_case(tmp_path, monkeypatch):
    """On a disk that minds case, looking up a path under it is made to ignore case."""

    def stored(path):
        if isinstance(path, int) or tmp_path not in Path(path).parents:
            return path
        folder = stored(Path(path).parent)
        names = {name.lower(): name for name in listdir(folder)} if isdir(folder) else {}
        return Path(folder, names.get(Path(path).name.lower(), Path(path).name))

    def isdir(path):
        return any(each == Path(path) for each in folders)

    (tmp_path / "art").mkdir()
    folders, listdir = [tmp_path, tmp_path / "art"], os.listdir
    if not (tmp_path / "ART").exists():
        for module, name in ((os, "stat"), (os, "listdir"), (os, "scandir"), (builtins, "open")):
            real = getattr(module, name)
            monkeypatch.setattr(module, name, lambda p, *a, f=real, **k: f(stored(p), *a, **k))
    return tmp_path


@pytest.mark.parametrize(
    "typed", ["art/hero.png", "art/Hero.PNG", "Art/hero.png", "x/../ART/hero.png"]
)
def test_the_wrong_case_gets_a_warning_on_a_disk_that_ignores_it(folder_that_ignores_case, typed):
    image, path = folder_that_ignores_case / "art" / "hero.png", folder_that_ignores_case / "a.toml"
    noise((4, 4)).save(image)
    path.write_text(f'version = 1\nimage = "{typed}"\n[grid]\nsize = 4')
    assert image.with_name("HERO.png").is_file()
    warnings = [each.message for each in flipsheet.load(path).warnings]
    assert len(warnings) == (typed != "art/hero.png")
    assert all(each.startswith(f'there is no "{typed}"') for each in warnings)
    assert all(each.endswith('hero.png"') for each in warnings)
