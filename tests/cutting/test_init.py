"""`flipsheet init`, and the commands that point to it."""

import json
import tomllib

import pytest
from PIL import Image

import flipsheet
from flipsheet.images import frame_image

from support.commands import command, tree
from support.figures import MAGENTA, lengths, saved, scattered, seen, sheet_of, shown, walk, walker
from support.pictures import visible


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def init(arguments, path="out/made.toml"):
    status, said = command(f"init {arguments} -o {path}")
    assert status == 0, said
    return flipsheet.load(path, strict=True)


def test_a_pack_becomes_a_character(tmp_path):
    for name, count in {"Attack1": 4, "Death": 5, "Idle": 3, "Jump": 1, "WallSlide": 2}.items():
        frames = walk(count, cell=(60, 40), feet=(21, 35))
        saved(sheet_of([frames]), tmp_path / "knight" / f"Knight_{name} (60x40).png")
    status, said = command("init knight")
    assert (status, "flipsheet edit knight/knight.toml" in said) == (0, True)
    sheet = flipsheet.load("knight/knight.toml", strict=True)
    assert lengths(sheet) == {"idle": 3, "attack1": 4, "death": 5, "jump": 1, "wall_slide": 2}
    assert [(each.repeat, each.next) for each in sheet.animations.values()] == [
        (None, None), (1, "idle"), (1, None), (1, None), (None, None),
    ]  # fmt: skip
    written = tomllib.loads((tmp_path / "knight" / "knight.toml").read_text())
    assert (written["initial"], written["pivot"]) == ("idle", [21, 35])
    assert written["grid"] == {"size": [60, 40]}


PICTURES = {
    "strip": sheet_of([walk(4)]),
    "column": sheet_of([[frame] for frame in walk(4)], canvas=(32, 192)),
    "grid": sheet_of([walk(5), walk(1), walk(3)]),
    "gaps": sheet_of([walk(5), walk(3)], 3, 2, MAGENTA),
    "padded": sheet_of([walk(5, cell=(30, 30))] * 2, canvas=(256, 128)),
    "loose": scattered([walk(6), walk(4), walk(5)], background=MAGENTA),
    "still": walker(),
    "misnamed_16x16": sheet_of([walk(6)]),
}


@pytest.mark.parametrize("name", PICTURES)
def test_the_file_shows_what_auto_does(tmp_path, name):
    path = saved(PICTURES[name], tmp_path / f"{name}.png")
    assert shown(init(path.name)) == shown(flipsheet.load(path, cell="auto"))
    assert command("check out/made.toml --strict").status == 0


def test_so_does_the_file_for_a_folder_of_all_kinds(tmp_path):
    for name, picture in PICTURES.items():
        saved(picture, tmp_path / "art" / f"{name}.png")
    for number, frame in enumerate(walk(3)):
        saved(frame, tmp_path / "art" / "climb" / f"{number}.png")
    assert sorted(shown(init("art"))) == sorted(shown(flipsheet.load("art", cell="auto")))


def test_cells_of_another_size_have_their_own_pivot(tmp_path):
    saved(sheet_of([walk(4)]), tmp_path / "art" / "idle.png")
    saved(sheet_of([walk(4, cell=(64, 48), feet=(20, 44))]), tmp_path / "art" / "attack.png")
    pivots = {name: each.steps[0].pivot for name, each in init("art").animations.items()}
    assert pivots == {"idle": (16, 30), "attack": (20, 44)}


def test_a_low_tail_is_no_foot(tmp_path):
    frames = walk(4, cell=(48, 32))
    for frame in frames:
        frame.paste("orange", (6, 20, 18, 29))
    saved(sheet_of([frames]), tmp_path / "idle.png")
    assert init("idle.png").animations["idle"].steps[0].pivot == (24, 30)


def test_a_given_cell_has_its_gaps_and_background_found(tmp_path):
    rows = [walk(5, cell=(30, 28)), walk(3, cell=(30, 28))]
    saved(sheet_of(rows, 5, 3, MAGENTA), tmp_path / "hero.png")
    assert shown(init("hero.png --cell 30x28")) == seen(rows)


def test_odd_names_stay_text(tmp_path):
    for name in ["héros #1 [x] {facing}", "Run", "run_", "a'b = 2"]:
        saved(sheet_of([walk(3)]), tmp_path / "art" / f"{name}.png")
    assert lengths(init("art")) == dict.fromkeys(["a_b_2", "héros_1_x_facing", "run", "run_2"], 3)


def test_no_file_is_replaced_without_force(tmp_path):
    saved(PICTURES["strip"], tmp_path / "run.png")
    (tmp_path / "run.toml").write_text("# Mine.")
    before = tree(tmp_path)
    status, said = command("init run.png")
    assert (status, "--force" in said, tree(tmp_path)) == (1, True, before)
    assert command("init run.png --force").status == 0
    before = tree(tmp_path)
    for line in ("init run.toml --force", "init run.png -o run.png --force"):
        assert command(line).status != 0
    assert tree(tmp_path) == before


def test_any_other_sheet_becomes_the_source(tmp_path):
    for name in ("attack", "idle"):
        for number, frame in enumerate(walk(3)):
            saved(frame, tmp_path / "frames" / f"{name}_{number}.png")
    assert command("pack frames -o atlas.xml").status == 0
    for source in ("frames", "atlas.xml"):
        sheet = init(f"{source} --force")
        assert tomllib.loads((tmp_path / "out/made.toml").read_text())["source"] == f"../{source}"
        assert shown(sheet) == seen([walk(3)] * 2)
        assert (sheet.initial, sheet.animations["attack"].next) == ("idle", "idle")
        assert sheet.animations["idle"].steps[0].pivot == (16, 30)


def numbered_cells(columns, rows, cell):
    """Each cell's shirt tells its row and column."""
    return [
        [walker(0, cell, shirt=(4 * y, 16 * x, 200)) for x in range(columns)] for y in range(rows)
    ]


def facing_shows(sheet, name, facing):
    player = flipsheet.Player(sheet)
    player.play(name)
    player.face(facing)
    return visible(frame_image(player.step.frame))


FOUR = ["down", "right", "left", "up"]


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("Hero_{}_{}.png", ["Down", "Right", "Left", "Up"]),
        ("{}/{}.png", ["south", "east", "west", "north"]),
        ("{1}-{0}.png", ["front", "side", None, "back"]),
    ],
)
def test_a_strip_for_each_facing_makes_one_animation(tmp_path, pattern, words):
    cells = dict(zip(FOUR, numbered_cells(3, 4, (32, 32)), strict=True))
    drawn = {facing: word for facing, word in zip(FOUR, words, strict=True) if word}
    for name in ("walk", "attack"):
        for facing, word in drawn.items():
            saved(sheet_of([cells[facing]]), tmp_path / "art" / pattern.format(name, word))
    sheet = init("art")
    assert {name: each.repeat for name, each in sheet.animations.items()} == {
        "walk": None,
        "attack": 1,
    }
    for facing in drawn:
        assert facing_shows(sheet, "attack", facing) == visible(cells[facing][0])


def test_folders_that_are_only_called_after_facings_are_a_walk(tmp_path):
    for facing, row in zip(FOUR, numbered_cells(3, 4, (32, 32)), strict=True):
        for number, frame in enumerate(row):
            saved(frame, tmp_path / "art" / facing / f"{number}.png")
        saved(row[0], tmp_path / "art" / f"{facing}_idle" / "0.png")
    sheet = init("art")
    assert (lengths(sheet), sheet.initial) == ({"idle": 1, "walk": 3}, "idle")
    assert list(sheet.animations["walk"].facings) == FOUR


@pytest.mark.parametrize(
    "names", [["climb_up", "climb_down"], ["idle", "punch_left", "punch_right"]]
)
def test_some_directions_are_no_facings(tmp_path, names):
    for name in names:
        saved(sheet_of([walk(3)]), tmp_path / "art" / f"{name}.png")
    assert sorted(init("art").animations) == sorted(names)


def test_a_hurt_cuts_an_attack_short(tmp_path):
    for name in ("Idle", "Attack", "Take hit"):
        saved(sheet_of([walk(3)]), tmp_path / "art" / f"{name}.png")
    player = flipsheet.Player(init("art"))
    assert [player.trigger(name) for name in ("attack", "take_hit", "attack")] == [
        True,
        True,
        False,
    ]


def test_effects_play_once_about_their_middle(tmp_path):
    for name in ("smoke", "spark"):
        saved(sheet_of([walk(3)]), tmp_path / "particles" / f"{name}.png")
    effects = init("particles").animations.values()
    assert [(each.repeat, each.steps[0].pivot) for each in effects] == [(1, (16, 16))] * 2


@pytest.mark.parametrize(("rows", "idle_row"), [(21, 8), (54, 22)])
def test_the_lpc_layout(tmp_path, rows, idle_row):
    cells = numbered_cells(13, rows, (64, 64))
    saved(sheet_of(cells), tmp_path / "body.png")
    assert "--layout lpc" in command("init body.png").said
    sheet = init("body.png --layout lpc")
    assert (sheet.initial, lengths(sheet)["walk"], "run" in sheet.animations) == (
        "idle",
        8,
        rows > 21,
    )
    for offset, facing in enumerate(["up", "left", "down", "right"]):
        assert facing_shows(sheet, "walk", facing) == visible(cells[8 + offset][1])
        assert facing_shows(sheet, "idle", facing) == visible(cells[idle_row + offset][0])
        assert facing_shows(sheet, "hurt", facing) == visible(cells[20][0])


@pytest.mark.parametrize(
    ("file", "counts", "name", "corner"),
    [("$a", (3, 4), "walk", (0, 0)), ("a", (3, 4), "walk", (0, 0)),
     ("a", (12, 8), "character6_walk", (4, 6))],
)  # fmt: skip
def test_the_rpg_maker_layout(tmp_path, file, counts, name, corner):
    cells, (y, x) = numbered_cells(*counts, (48, 48)), corner
    saved(sheet_of(cells), tmp_path / f"{file}.png")
    assert "--layout rpgmaker" in command(f"init {file}.png").said
    sheet = init(f"{file}.png --layout rpgmaker")
    walking = [visible(frame_image(step.frame)) for step in sheet.animations[name].steps]
    assert walking == [visible(cells[y][x + column]) for column in (1, 2, 1, 0)]
    for offset, facing in enumerate(["down", "left", "right", "up"]):
        assert facing_shows(sheet, name, facing) == visible(cells[y + offset][x + 1])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [("a.png --layout lpc", "832 x 1344"), ("a.png --layout rpgmaker", "3 x 4"),
     (". --layout lpc", "one still picture"), ("b.png", "b.png"), ("cut.png", "damaged")],
)  # fmt: skip
def test_what_cannot_be_drafted_writes_nothing(tmp_path, arguments, words):
    path = saved(Image.effect_noise((50, 50), 50), tmp_path / "a.png")
    (tmp_path / "cut.png").write_bytes(path.read_bytes()[:200])
    before = tree(tmp_path)
    status, said = command(f"init {arguments}")
    assert (status, words in said, tree(tmp_path)) == (1, True, before)


@pytest.mark.parametrize("name", ["info", "check"])
def test_a_picture_that_looks_like_a_sheet_points_to_init(tmp_path, name):
    saved(PICTURES["grid"], tmp_path / "grid.png")
    saved(PICTURES["still"], tmp_path / "still.png")
    assert "flipsheet init" in command(f"{name} grid.png").said
    [warning] = json.loads(command(f"{name} grid.png --json").said)["warnings"]
    assert "9 frames of 32 x 32" in warning["message"]
    assert "init" not in command(f"{name} still.png").said
    assert "init" not in command(f"{name} grid.png --cell 32").said
