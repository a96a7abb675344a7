"""flipsheet's own format. tests/compatibility pins the meaning of each key."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import flipsheet
from flipsheet import FlipsheetError
from flipsheet.images import frame_image

from support.pictures import noise, visible
from support.sheets import played

GRID = 'version = 1\nimage = "hero.png"\n[grid]\nsize = 8\n'
RUN = GRID + "[animations.run]\n"  # The next line is number 6.
PICTURE = noise((32, 16))


@pytest.fixture
def load(tmp_path):
    PICTURE.save(tmp_path / "hero.png")

    def load(text, *others, **options):
        (tmp_path / "hero.toml").write_text(text, "utf-8")
        return flipsheet.load(tmp_path / "hero.toml", *others, **options)

    return load


def shown(animation):
    return [step.frame.name for step in animation.steps]


def test_the_first_example_of_the_reference_plays(tmp_path):
    reference = (Path(__file__).parents[2] / "docs/toml.md").read_text("utf-8")
    noise((384, 144)).save(tmp_path / "hero.png")
    example = re.search(r"```toml\n(.*?)```", reference, re.DOTALL)[1]
    sheet = flipsheet.loads(example, base=tmp_path, strict=True)
    steps = [(frame.name, ms) for frame, ms in played(sheet, "attack", most=5)]
    assert steps[2:] == [("hero_18", 120), ("hero_19", 100), ("hero_0", 100)]


# Grids


@pytest.mark.parametrize(
    ("grid", "count", "last"),
    [
        ("size = 8", 8, (24, 8, 8, 8)),
        ("size = [16, 4]", 8, (16, 12, 16, 4)),
        ("columns = 4", 4, (24, 0, 8, 16)),
        ("columns = 2\nrows = 2", 4, (16, 8, 16, 8)),
        ("size = 8\ncolumns = 3\nrows = 1", 3, (16, 0, 8, 8)),
        ("size = 6\nmargin = 1\nspacing = 2", 8, (25, 9, 6, 6)),
        ("columns = 4\nrows = 2\nmargin = 1\nspacing = 2", 8, (25, 9, 6, 6)),
    ],
)
def test_a_grid_is_cut(load, grid, count, last):
    sheet = load(f"version = 1\n[grid]\n{grid}", strict=True)
    x, y, width, height = last
    assert shown(sheet.animations["hero"]) == [f"hero_{number}" for number in range(count)]
    picture = frame_image(sheet.frames[f"hero_{count - 1}"])
    assert visible(picture) == visible(PICTURE.crop((x, y, x + width, y + height)))


def test_the_colour_key_is_clear(load):
    sheet = load(GRID + f"color_key = {list(PICTURE.getpixel((0, 0))[:3])}")
    picture = frame_image(sheet.frames["hero_0"])
    assert (picture.getpixel((0, 0))[3], picture.getpixel((1, 0))[3]) == (0, 255)


def test_a_grid_that_gives_its_sizes_needs_no_pillow(load, tmp_path):
    load(GRID + "columns = 4\nrows = 2")
    program = "import flipsheet, sys; flipsheet.load('hero.toml'); sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == 0


# Sources


@pytest.fixture
def atlas(tmp_path):
    frames = "".join(f'"walk_{n}.png" = [{n}, 0, 2, 2]\n' for n in (10, 2, 1))
    path = tmp_path / "atlas.toml"
    path.write_text(f'version = 1\nimage = "hero.png"\n[frames]\n{frames}')
    return path


def test_numbered_frames_of_a_bare_atlas_are_its_animations(load, atlas):
    sheet = load('version = 1\nsource = "atlas.toml"\nfps = 20\nanimations.walk.loop = false')
    steps = [(frame.name, ms) for frame, ms in played(sheet, "walk")]
    assert steps == [("walk_1.png", 50), ("walk_2.png", 50), ("walk_10.png", 50)]


def test_names_bind_in_a_file_loaded_beside_it(load, atlas):
    sheet = load('version = 1\npivot = "bottom"\nanimations.a.frames = "walk_{2-1}.png"', atlas)
    assert shown(sheet.animations["a"]) == ["walk_2.png", "walk_1.png"]
    assert sheet.animations["a"].steps[0].pivot == (1, 2)


def test_sources_bind_in_one_another(load, atlas, tmp_path):
    (tmp_path / "moves.toml").write_text('version = 1\nanimations.a.frames = "walk_2.png"')
    sheet = load('version = 1\nsource = ["moves.toml", "atlas.toml"]', strict=True)
    assert {name: shown(each) for name, each in sheet.animations.items()} == {"a": ["walk_2.png"]}


def test_an_override_keeps_all_that_it_does_not_say(load, tmp_path):
    base = 'frames = "0-3"\nms = [1, 2, 3, 4]\nloop = "1-2"\nboxes.hurt = [0, 0, 1, 1]\n'
    (tmp_path / "base.toml").write_text(RUN + base + 'at.0.events = "go"\nat.3.events = "stop"')
    changed = load(
        'version = 1\nsource = "base.toml"\n[animations.run]\nnext = "run"\n'
        "at.1.boxes.hit = [1, 1, 1, 1]\nat.3.events = []"
    )
    expected = load(
        RUN + base + 'next = "run"\nat.0.events = "go"\nat.1.boxes.hit = [1, 1, 1, 1]'
    ).animations["run"]
    assert changed.animations["run"] == expected
    assert (len(expected.intro), len(expected.outro), expected.repeat) == (1, 1, None)


def test_next_ends_a_source_s_plain_loop(load, atlas):
    sheet = load('version = 1\nsource = "atlas.toml"\nanimations.walk.next = "walk"')
    assert sheet.animations["walk"].repeat == 1


def test_a_folder_is_a_source(load, tmp_path):
    (tmp_path / "art/run").mkdir(parents=True)
    PICTURE.save(tmp_path / "art/run/1.png")
    sheet = load('version = 1\nsource = "art"\nms = 30')
    assert [(frame.name, ms) for frame, ms in played(sheet, "run", 1)] == [("run/1.png", 30)]


def test_image_reskins_a_source(load, atlas, tmp_path):
    noise((32, 16), seed=1).save(tmp_path / "red.png")
    sheet = load('version = 1\nsource = "atlas.toml"\nimage = "red.png"')
    assert sheet.frames["walk_1.png"].texture.path.endswith("red.png")


def test_a_library_watches_the_source(load, atlas, tmp_path):
    load('version = 1\nsource = "atlas.toml"\nanimations.walk.at.last.events = "end"')
    library = flipsheet.Library(tmp_path / "hero.toml")
    assert str(atlas) in library.files
    assert [len(step.marks) for step in library.animations["walk"].steps] == [0, 0, 1]


# As people type it


@pytest.mark.parametrize(
    "text",
    [
        'VERSION = 1\nImage = "hero.png"\n[Grid]\nSize = 8\n[Animations.run]\nFrames = "1-2"',
        'version = "1"\n[grid]\nsize = [8.0, "8"]\n[animations.run]\nframes = ["1", 2.0]',
        RUN + 'frames\xa0=\xa0"1\xa0\u2013\xa02"\xa0',
        "\ufeff\n\n" + RUN.replace("\n", "\r\n") + 'frames = "1-2"\r\ndirection = "Forward"',
    ],
)
def test_other_spellings_mean_the_same(load, text):
    assert shown(load(text, strict=True).animations["run"]) == ["hero_1", "hero_2"]


@pytest.mark.parametrize("path", [r'"art\hero.png"', r'"art\tiles.png"', r"'art\tiles.png'"])
def test_windows_paths(load, tmp_path, path):
    (tmp_path / "art").mkdir()
    for name in ("hero.png", "tiles.png"):
        PICTURE.save(tmp_path / "art" / name)
    sheet = load(GRID.replace('"hero.png"', path), strict=True)
    assert Path(sheet.files[-1]).parent.name == "art"


def test_a_backslash_that_toml_1_1_takes_for_the_escape_key(tmp_path):
    (tmp_path / "art" / "enemies").mkdir(parents=True)
    PICTURE.save(tmp_path / "art" / "enemies" / "walk_0.png")
    assert flipsheet.loads({"version": 1, "source": "art\x1bnemies"}, base=tmp_path).frames


@pytest.mark.parametrize(
    "text",
    [
        RUN + 'frames = "1-2"',
        'version = 1\nimage = "hero.png"\nframes.a.rect = [0, 0, 2, 2]\nanimations.a.frames = "a"',
    ],
)
def test_a_dictionary(load, tmp_path, text):
    from_dictionary = flipsheet.loads(tomllib.loads(text), base=tmp_path)
    assert from_dictionary.animations == load(text).animations


@pytest.mark.parametrize(
    "text",
    [
        '[project]\nname = "game"\nversion = "1"\n[tool.coverage.run]\nsource = ["src"]',
        'version = 3\n[[package]]\nname = "game"\nsource = "registry"',
    ],
)
def test_other_toml_is_not_ours(load, text):
    with pytest.raises(FlipsheetError, match="no known format"):
        load(text)


def test_liblapin_ini_is_not_ours(tmp_path):
    PICTURE.save(tmp_path / "hero.png")
    text = 'RessourceFile="hero.png"\n[Clip]\nSize=8,8\n[Animations.Idle]\nFrequency=5\nFrame=2\n'
    text += "Position=0,0\n"
    assert list(flipsheet.loads('InitialAnimation="Idle"\n' + text, base=tmp_path).animations) == [
        "Idle"
    ]


# Messages


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (RUN + "row = 0\nfsp = 8", 7, 'unknown key "fsp" is ignored; did you mean "fps"?'),
        (RUN + "row = 0\nduration = 8", 7, 'did you mean "ms"?'),
        (RUN + 'row = 0\nevents = "a"', 7, "at.2.events"),
        (RUN + "row = 0\nat = { 1 = { bxes = 1 } }", 7, 'did you mean "boxes"?'),
        (RUN + 'row = 0\ndata.a = """\n[x]\n"""\n"fsp" = 8', 10, '"fsp"'),
        (RUN + "row = 0\nfps = 8\nFPS = 9", 8, "twice"),
        (GRID + "fps = 8", 5, "belongs at the top of the file"),
        (GRID.replace("8", "10\nrows = 1"), 4, "3 columns of 10 leave 2 over"),
        (GRID + '[images."hreo.png"]', 5, 'did you mean "hero.png"?'),
    ],
)
def test_warnings(load, text, line, words):
    (warning,) = load(text).warnings
    assert words in warning.message
    assert warning.line == line


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("[grid]\nsize = 8", None, "start the file with version = 1"),
        ('source = "a.json"', None, "start the file with version = 1"),
        (GRID.replace("1", "2"), 1, "upgrade flipsheet"),
        ('version = 1\nimage = "hero.png"', None, "there are no frames"),
        ('version = 1\nsource = "hero.toml"', 2, "in a cycle"),
        ('version = 1\nsource = "gone.json"', 2, '"gone.json" is missing'),
        ('initial = "rnu"\n' + RUN + "row = 0", 1, 'did you mean "run"?'),
        (GRID.replace("size = 8", "columns = 5"), 4, "does not make 5 equal columns"),
        (GRID.replace("8", '"8x8"'), 4, "[width, height]"),
        (GRID.replace("8", "64"), 4, "too little for a cell of 64"),
        (GRID + "columns = 1000\nrows = 1000", 3, "100,000 frames"),
        (GRID + '[frames]\na = "hero_O"', 6, "did you mean"),
        (RUN + "fps = 8", 5, '"frames" or "row" is missing'),
        (RUN + "frames = 0-3", 6, 'ranges need "quotes"'),
        (RUN + "frames = \u201c0-3\u201d", 6, "curly quotes"),
        (RUN + "fps = 2,5", 6, "decimal point"),
        (RUN + "loop = False", 6, "small letters"),
        (RUN + "row = 0\nrow = 1", 7, "given twice"),
        (RUN + 'frames = "6-8"', 6, "no number 8: this file's frames are numbered 0 to 7"),
        (RUN + 'frames = [\n  0,\n  "her_1",\n]', 8, 'did you mean "hero_1"?'),
        (RUN + "frames = []", 6, "is empty"),
        (RUN + "row = 2", 6, "from 0 to 1"),
        (RUN + 'row = 1\nat.5.events = "a"', 7, "within this animation"),
        (RUN + "row = 0\nms = [1, 2]", 7, "2 times for 4 frames"),
        (RUN + "row = 0\nms = 0", 5, "take no time"),
        (RUN + "row = 0\nfps = 1\nms = 1", 8, "not both"),
        (RUN + "row = 0\nloop = 3", 7, 'a count goes in "repeat"'),
        (RUN + "row = 0\nloop = false\nrepeat = 2", 8, "contradicts"),
        (RUN + "row = 0\nrepeat = 0", 7, '"forever"'),
        (RUN + 'row = 0\nnext = "rnu"', 7, 'did you mean "run"?'),
        (RUN + 'row = 0\npivot = "botom"', 7, 'did you mean "bottom"?'),
        (RUN + 'frames = "a{0-999999999}"', 6, "200,000 steps"),
        (RUN + "a" + ".a" * 100 + " = 1", None, "levels of nesting"),
        (RUN + "a = " + "[" * 5000, None, "levels of nesting"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_refusals(load, text, line, words):
    with pytest.raises(FlipsheetError) as refusal:
        load(text)
    assert words in str(refusal.value)
    assert refusal.value.diagnostic.line == line


def test_every_faulty_animation_is_named(load):
    with pytest.raises(FlipsheetError) as refusal:
        load(RUN + "row = 9\n[animations.idle]\nframes = 99")
    assert [error.animation for error in refusal.value.errors] == ["run", "idle"]
