"""Packs that come as one image for each animation."""

import json

import pytest
from PIL import Image, ImageDraw

import flipsheet
from flipsheet import FlipsheetError
from flipsheet.images import frame_image

from support.files import run, toml
from support.pictures import noise

IMAGES = {
    "Idle.png": noise((8, 4), 1),
    "Run.png": noise((12, 8), 2),
    "orc/Run.png": noise((4, 4), 3),
}


@pytest.fixture
def load(tmp_path):
    (tmp_path / "orc").mkdir()
    for name, image in IMAGES.items():
        image.save(tmp_path / name)
    return lambda text: flipsheet.loads(text, base=tmp_path, strict=True)


@pytest.mark.parametrize("top_image", [None, "Idle.png"])
@pytest.mark.parametrize(
    ("name", "keys", "corners"),
    [
        ("Idle.png", "", [(0, 0), (4, 0)]),
        ("Run.png", "frames = '4-2'", [(4, 4), (0, 4), (8, 0)]),
        ("Run.png", "row = 1\nframes = 'last'", [(8, 4)]),
        ("orc/Run.png", "", [(0, 0)]),
    ],
)
def test_an_animation_counts_within_its_own_image(load, top_image, name, keys, corners):
    body = f"[animations.a]\nimage = 'Run.png'\n[animations.b]\nimage = '{name}'\n{keys}"
    sheet = load(toml(body, top_image))
    frames = [step.frame for step in sheet.animations["b"].cycle]
    assert list(map(frame_image, frames)) == [
        IMAGES[name].crop((x, y, x + 4, y + 4)) for x, y in corners
    ]
    assert all(sheet.frames[frame.name] is frame for frame in frames)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "version = 1\n[animations.a]\nimage = 'Run.png'",
            r':3: animation "a": .*needs a \[grid\]',
        ),
        (
            toml("[animations.a]\nimage = 'Rum.png'"),
            ':6: animation "a": the image "Rum.png" is missing',
        ),
        (toml("[animations.a]\nimage = 'Idle.png'\nframes = 2"), "numbered 0 to 1"),
    ],
)
def test_a_mistake_is_one_error(load, text, message):
    with pytest.raises(FlipsheetError, match=message) as caught:
        load(text)
    assert len(caught.value.errors) == 1


@pytest.mark.parametrize(
    ("grid", "keys", "rects"),
    [
        ("", "size = [6, 8]", [(0, 0, 6, 8), (6, 0, 6, 8)]),
        ("", "grid.columns = 2", [(0, 0, 6, 8), (6, 0, 6, 8)]),
        ("grid = { size = 4, rows = 1 }", "size = [12, 4]", [(0, 0, 12, 4), (0, 4, 12, 4)]),
        ("grid = { size = 4, spacing = 2 }", "size = [5, 8]", [(0, 0, 5, 8), (7, 0, 5, 8)]),
        ("grid = { size = [4, 8] }", "grid.spacing = 4", [(0, 0, 4, 8), (8, 0, 4, 8)]),
    ],
)
def test_an_animation_may_have_its_own_cells(load, grid, keys, rects):
    sheet = load(f"version = 1\n{grid}\n[animations.a]\nimage = 'Run.png'\n{keys}")
    assert [step.frame.rect for step in sheet.animations["a"].steps] == rects


def test_the_files_image_may_be_cut_again_into_larger_cells(load):
    sheet = load(toml("[animations.a]\nsize = [6, 4]\nrow = 1\nframes = 1", "Run.png"))
    frame = sheet.animations["a"].steps[0].frame
    assert (frame.name, frame.rect) == ("Run_6x4_3", (6, 4, 6, 4))


@pytest.mark.parametrize(
    ("name", "keys", "is_warned_of"),
    [
        ("Run (8x8).png", "", True),
        ("Run (4x4).png", "", False),
        ("Run (16x8).png", "", False),
        ("Run (8x8).png", "grid = { size = 4, columns = 4 }", False),
    ],
)
def test_a_name_that_disagrees_with_the_grid(tmp_path, name, keys, is_warned_of):
    noise((16, 8)).save(tmp_path / name)
    sheet = flipsheet.loads(toml(f"[animations.a]\nimage = '{name}'\n{keys}"), base=tmp_path)
    assert ["cells are 8 x 8" in each.message for each in sheet.warnings] == [True] * is_warned_of


@pytest.mark.parametrize(
    ("keys", "is_warned_of"),
    [
        ("size = 24", False),
        ("size = [18, 24]", True),
        ("grid = { size = [18, 24], columns = 8 }", False),
    ],
)
def test_check_holds_the_grid_against_the_ink(tmp_path, keys, is_warned_of):
    strip = Image.new("RGBA", (6 * 24, 24))
    for cell in range(6):
        ImageDraw.Draw(strip).ellipse((24 * cell + 4, 3 + cell % 2, 24 * cell + 19, 21), "red")
    strip.save(tmp_path / "run.png")
    path = tmp_path / "hero.toml"
    path.write_text(f"version = 1\n[animations.run]\nimage = 'run.png'\n{keys}")
    assert not flipsheet.load(path).warnings
    warnings = json.loads(run("check", path, "--json").stdout)["warnings"]
    found = [(each["line"], "look like cells of 24 x 24" in each["message"]) for each in warnings]
    assert found == [(4, True)] * is_warned_of


def test_a_folder_of_strips_is_warned_of(tmp_path):
    for number in (1, 2):
        noise((96, 16)).save(tmp_path / f"Attack{number}.png")
    (warning,) = flipsheet.load(tmp_path).warnings
    assert "looks like a strip" in warning.message


def test_a_dictionary_finds_its_image_in_the_working_directory(load, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(flipsheet.load({"version": 1, "image": "Run.png", "grid": {"size": 4}}).frames) == 6
