"""LibLapin's INI and JSON, telling the syntaxes apart, and damaged files."""

import json
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import flipsheet
from flipsheet.images import frame_image

from support.lapin import IMAGE, dabsic, ini, load, refusal, times
from support.pictures import png

TREE = {
    "RessourceFile": "sheet.png",
    "InitialAnimation": "Run",
    "Frequency": 10,
    "Clip": {"Size": [10, 10]},
    "Animations": {"Run": {"Position": [0, 0], "Frame": 3, "FramePlay": [3, 1, 2]}},
}
SAMPLES = {
    "dabsic": dabsic("FramePlay = 1 + 2, [.].Clip.Size[0] / 10, 2 ' slow"),
    "lapin-ini": ini("FramePlay=3, $ [].Clip.Size[0] / 10, 2 # slow"),
    "lapin-json": json.dumps(TREE, indent=1),
}


@pytest.mark.parametrize("suffix", [".dab", ".ini", ".json", ".toml", ".txt", ""])
@pytest.mark.parametrize("syntax", SAMPLES)
def test_each_syntax_gives_the_same_sprite_under_any_suffix(tmp_path, syntax, suffix):
    sheet = load(tmp_path, SAMPLES[syntax], f"sprite{suffix}", strict=True)
    assert sheet.animations == flipsheet.loads(TREE, base=tmp_path).animations
    assert times(sheet) == [300, 100, 200]


@pytest.mark.parametrize("change", [str.lower, str.upper])
@pytest.mark.parametrize("syntax", SAMPLES)
def test_keys_may_be_in_another_letter_case(tmp_path, syntax, change):
    sheet = load(tmp_path, change(SAMPLES[syntax]), "sprite.txt")
    assert times(sheet, change("Run")) == [300, 100, 200]


@pytest.mark.parametrize(
    "text",
    [
        "[window]\nwidth=640\nposition=1,2\n",
        '[project]\nname = "game"\nanimations = true\nframe = 2\nposition = [1, 2]\n',
        '{"Animations": ["run"], "Frequency": 3}',
        f"How to write a sprite.\nHere is one:\n\n{ini()}",
    ],
)
def test_other_files_are_not_claimed(text):
    with pytest.raises(flipsheet.FlipsheetError, match="no known format"):
        flipsheet.loads(text)


@pytest.mark.parametrize(
    "run",
    [
        "FramePlay = 3,\n  1, 2",
        "FramePlay=3,1\nFramePlay=2",
        "FramePlay=9\nFramePlay=3,1,2",
        "FramePlay=0x3,TRUE,2.0 ; slow\n; more\n#/ a\nFrame=9 /#",
        'FramePlay="3",1,2 Speed=4',
        "FramePlay[2]=2\nFramePlay[0]=3\nFramePlay[1]=1",
        "[Animations]\nRun.FramePlay=3,1,2",
        "[Other]\nAuthor=\n[ animations.Run ]\nFramePlay=3,1,2",
        '@insert "all.dab"',
        'FramePlay=@push "two.json",2',
    ],
)
def test_ini_syntax(tmp_path, run):
    files = {"all.dab": "{FramePlay 3, 1, 2}", "two.json": "[3, 1]"}
    assert times(load(tmp_path, ini(run), "a.ini", files, strict=True)) == [300, 100, 200]


@pytest.mark.parametrize("name", ["2x", "Défense", "攻撃", "De\u0301fense"])
def test_ini_names(tmp_path, name):
    assert load(tmp_path, ini().replace("Run", name), "a.ini").initial == name


@pytest.mark.parametrize(
    ("typed", "path"),
    [("a #1.png  ", "a #1.png"), ("a.png ; art", "a.png"), (r"in\new.png", "in/new.png")],
)
def test_unquoted_text(tmp_path, typed, path):
    text = ini(root=f"RessourceFile={typed}")
    sheet = load(tmp_path, text, "a.ini", {path: png(IMAGE)}, strict=True)
    assert sheet.frames["Run_0"].texture.path == str(tmp_path / path)


def test_an_unquoted_colour_is_no_comment(tmp_path):
    assert load(tmp_path, ini(root="ColorMask=#102030"), "a.ini").look.tint == (16, 32, 48)


@pytest.mark.parametrize(
    ("run", "text"),
    [
        ("Loop", "write Loop=1"),
        ("Frequency=2,5", "decimal comma"),
        ("Frame=2 * 3", 'needs a "$"'),
        ("NextAnimation=2 x", "needs quotes"),
        ("NextAnimation=\u201cRun\u201d", "curly quotes"),
        ("NextAnimation=Walk", "no animation"),
        ("FramePlay=1,2", "but has 2"),
        ("FramePlay=1,2,3,\nLoop=1", "comma"),
        ("[Animations.Walk", '"]"'),
        ("[Animations.Walk left]", "letters, digits"),
        ("#/ open", "no closing"),
        ("A[999999999]=1", "limit"),
        ("A." * 100 + "A=1", "levels of nesting"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_in_ini_gives_one_message_with_its_line(tmp_path, run, text):
    error = refusal(tmp_path, ini(run), "sprite.txt")
    assert error.line == 10
    assert text in error.message


def test_a_pair_in_quotes_is_refused_for_its_quotes(tmp_path):
    assert "no quotes" in refusal(tmp_path, ini(root='Origin="5,10"'), "a.ini").message


def test_a_mistake_in_json_has_its_line(tmp_path):
    text = SAMPLES["lapin-json"].replace('"Frame": 3', '"Frame": 2')
    error = refusal(tmp_path, text, "a.json")
    assert "FramePlay" in text.splitlines()[error.line - 1]


def test_a_backslash_path_in_json(tmp_path):
    text = SAMPLES["lapin-json"].replace("sheet.png", r"in\frames.png")
    sheet = load(tmp_path, text, "a.json", {"in/frames.png": png(IMAGE)}, strict=True)
    assert sheet.files[-1] == str(tmp_path / "in/frames.png")


def test_a_dictionary_that_holds_itself_is_refused():
    tree = dict(TREE)
    tree["Self"] = tree
    with pytest.raises(flipsheet.FlipsheetError, match="nesting"):
        flipsheet.loads(tree)


def test_a_sprite_that_gives_its_size_loads_without_pillow(tmp_path):
    load(tmp_path, dabsic())
    program = "import sys, flipsheet; flipsheet.load('sprite.dab'); print('PIL' in sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert output.strip() == "False"


@settings(max_examples=300)
@given(
    syntax=st.sampled_from(sorted(SAMPLES)),
    start=st.integers(0, 260),
    length=st.sampled_from([0, 1, 3, 1000]),
    patch=st.text("[]{}(),.=\"'#@$*/%-\\\n 09eA", max_size=4),
)
def test_a_damaged_file_plays_or_is_refused(syntax, start, length, patch):
    text = SAMPLES[syntax][:start] + patch + SAMPLES[syntax][start + length :]
    with suppress(flipsheet.FlipsheetError):
        player = flipsheet.Player(flipsheet.loads(text, format=syntax, image=png(IMAGE)))
        player.update(1)
        assert frame_image(player.frame).size == player.frame.size


@pytest.mark.parametrize("typed", ["1O", "1o", "1l", "2.O", "1O.5", "0x1G", "1e", "10fps", "08O"])
@pytest.mark.parametrize("key", ["Frequency = ", "FramePlay = 1, 1, ", "Intertile = "])
def test_a_letter_in_a_number_is_refused_with_its_line(tmp_path, key, typed):
    for text, name, line in [
        (dabsic(key + typed), "a.dab", 7),
        (dabsic(f"{key}2 * {typed}"), "a.dab", 7),
        (ini(key + typed), "a.ini", 10),
        (ini(f"{key}${typed}"), "a.ini", 10),
    ]:
        error = refusal(tmp_path, text, name)
        assert (error.line, f'a number, not "{typed}"' in error.message) == (line, True)


def test_letters_may_follow_a_number_as_the_next_key_or_under_a_game_s_own(tmp_path):
    sheet = load(tmp_path, dabsic("Frequency=5Intertile=0 Reach = 12px"), strict=True)
    assert times(sheet) == [200] * 3
