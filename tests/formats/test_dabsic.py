"""The Dabsic language: its syntax, expressions, directives and limits."""

import pytest

import flipsheet

from support.lapin import IMAGE, cells, dabsic, load, refusal, times
from support.pictures import png


@pytest.mark.parametrize(
    "fields",
    [
        "FramePlay = 3, 1, 2",
        "FramePlay = 3\n, 1,\n2",
        "{FramePlay 3, 1, 2}",
        "{FramePlay = 99 3, 1, 2}",
        "FramePlay = {3, 1, 2}",
        "FramePlay = {Label 3, 1, 2}",
        "FramePlay = [Array 3, 1, 2]",
        "FramePlay = [Data 3 1 2]",
        "FramePlay = 9, 9, 9, 9 FramePlay = 3, 1, 2",
        "FramePlay = 3, ' a \"comment ]\n [* it's\n ] *] 1, 2",
        "FramePlay = 3, 1, 2 [!Off [Inner ] ] {!FramePlay 1, {2} }",
        "Times = 3, 1, 2 FramePlay = Times",
        "] [Run FramePlay = 3, 1, 2",
        "frameplay = 3, 1, 2",
    ],
)
def test_ways_to_write_an_array(tmp_path, fields):
    assert times(load(tmp_path, "#!/bin/game\n" + dabsic(fields), strict=True)) == [300, 100, 200]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        *[("0x1F", 31), ("014", 12), ("0b101", 5), ("-2.5", -2.5), ("5.", 5), ("50%", 0.5)],
        *[("2.5e2", 250), ("true + true + false", 2), ('"4" * 2', 8), ("{7}", 7)],
        *[("2 + 3 * 4", 14), ("(2 + 3) * 4", 20), ("10 - 2 - 3", 5), ("2 *\n -3", -6)],
        *[("7 / 2", 3), ("-7 / 2", -3), ("7 / 2 * 2", 7), ("(7 / 2) * 2", 6), ("7.0 / 2", 3.5)],
        *[("-7 % 4", -3), ("2 * 3 ** 2", 18), ("2 ** 3 ** 2", 64), ('2 * "1" # "5"', 30)],
        *[("2 * [.].Clip.Size[1]", 20), ("[].Animations.Run.Frame", 3), ("Frequency[0]", 10)],
        ("Later Later = 1 Later = 2", 2),
        ("Table[Row] Row = 1 Table = 5, 6", 6),
        ("Alias[1] Alias = Table Table = 5, 6", 6),
        ("Pair[1] Pair = 5, [].Pair[0] + 1", 6),
        ("Both + Both.Inner [Both = 4 Inner = 1 ]", 5),
        ("+".join(["1"] * 5000), 5000),
    ],
    ids=lambda value: str(value)[:30],
)
def test_values(tmp_path, expression, value):
    assert load(tmp_path, dabsic(root=f"Rotation = {expression}")).look.rotation == value


def test_a_bare_name_is_looked_for_in_the_direct_parent_and_then_at_the_root(tmp_path):
    sheet = load(
        tmp_path, dabsic("N = 2 Frame = N Position = 10 * N, 0 AnimationPlay = 1", "N = 5")
    )
    assert cells(sheet) == "56"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (r'"a\tb\"\\\'"', "a\tb\"\\'"),
        (r'"\x41-\0102-\u0143"', "A-B-C"),
        (r'"\xc3\xa9é"', "éé"),
        ('"two\nlines \' [* *]"', "two\nlines ' [* *]"),
        ('"hit" # 2 # Suffix', "hit2!"),
    ],
)
def test_strings(tmp_path, typed, name):
    root = (
        f'Suffix = "!" {{CollisionShapes {{ [ Type = "Dot" Position = 0, 0 Name = {typed} ] }} }}'
    )
    sheet = load(tmp_path, dabsic("Collision = 0", root))
    assert list(sheet.animations["Run"].cycle[0].boxes) == [name]


@pytest.mark.parametrize(
    ("run", "text"),
    [
        ("A = 1, B = 2", "comma"),
        ("{A 1, 2, }", "comma"),
        ("A = 1, 2,", "comma"),
        ("{A 1 2}", 'expected ","'),
        ("A = 1 2", "need commas"),
        ("A.B = 1", "no dots"),
        ("[A.B ]", "no dots"),
        ("A = [ B = 1 ]", 'a scope is written "[A ... ]"'),
        ("A = {B, 1}", "names the item"),
        ("A =\nB = 1", "no value"),
        ("Frame 3", '"=" after "Frame"'),
        ("A = .5", "0.5"),
        ("A = 09", "octal"),
        ("A = -B", "minus"),
        ("A = (1 ]", '")"'),
        (r'A = "\q"', "no escape"),
        ('A = "open\nB = "next"', "no closing"),
        ("A = 'text'", "double quotes"),
        ("A = \u201ctext\u201d", "curly quotes"),
        ("[* open", "no closing"),
        ("{!Off", "no closing"),
        ("// note", "a comment starts with '"),
        ("A = [Function\n]", "functions"),
        ('@insret "a.dab"', 'did you mean "insert"?'),
        ('@insert "a.dab"', '"a.dab" is missing'),
        ("Browsing = RightToLeft", 'write "RightToLeft" in quotes'),
        ("Frame = [].Clip.Sise[0]", 'did you mean "Size"?'),
        ("Frame = [].Clip.Size[2]", "no item"),
        ("Frame = 1 / 0", "divides by zero"),
        ('Frame = "x" + 1', "needs a number"),
        ("Frame = A + 1 A = Frame", 'cycle: "Frame" -> "A" -> "Frame"'),
        ("Frame = 9 ** (9 ** 9)", "too large"),
        ("A = " + "9" * 5000, "too many digits"),
        ("A = " + "(" * 5000, "levels of nesting"),
        ("[A " * 5000, "levels of nesting"),
        ("A = " + "{ " * 5000, "levels of nesting"),
        ("A = " + "B[" * 5000, "levels of nesting"),
        ("Frame = A0 " + " ".join(f"A{n} = A{n + 1}" for n in range(500)), "levels of nesting"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_gives_one_message_with_its_line(tmp_path, run, text):
    error = refusal(tmp_path, dabsic(run))
    assert (error.line, error.animation) == (7, "Run")
    assert text in error.message


def test_an_operator_shares_a_line_with_its_left_operand(tmp_path):
    assert refusal(tmp_path, dabsic("Frame = 1\n+ 1")).line == 8


@pytest.mark.parametrize(("root", "text"), [("[Open\n\n", '"[Open" has no'), ("]", "closes")])
def test_unbalanced_brackets(tmp_path, root, text):
    error = refusal(tmp_path, dabsic(root=root))
    assert (error.line, text in error.message) == (11, True)


def test_strings_that_double_are_refused(tmp_path):
    root = 'S0 = "xx" ' + " ".join(f"S{n + 1} = S{n} # S{n}" for n in range(25))
    assert "past the limit" in refusal(tmp_path, dabsic("NextAnimation = S25", root)).message


def test_arrays_that_double_cost_nothing(tmp_path):
    root = "A0 = 1, 1 " + " ".join(f"A{n + 1} = A{n}, A{n}" for n in range(30))
    assert "must be one value" in refusal(tmp_path, dabsic("Frame = A30", root)).message


@pytest.mark.parametrize(
    ("run", "files"),
    [
        ('@insert "a.dab"', {"a.dab": "FramePlay = 3, 1, 2"}),
        ('@insert "a.dab" FramePlay = 3, 1, 2', {"a.dab": "FramePlay = 1"}),
        ('@insert @"a.ini"', {"a.ini": "FramePlay=3,1,2 # slow"}),
        ('@insert ini "a.txt"', {"a.txt": "FramePlay=3,1,2 # slow"}),
        ('@insert "a.json"', {"a.json": '{"FramePlay": [3, 1, 2]}'}),
        ('Name = "a" @insert Name # ".dab"', {"a.dab": "FramePlay = 3, 1, 2"}),
        ('FramePlay = @insert "a.json"', {"a.json": "[3, 1, 2]"}),
        ('{FramePlay 3, @insert "a.dab", 2}', {"a.dab": "= 1"}),
        ('{FramePlay @push "b", @push "a.dab", 2}', {"a.dab": "= 3, 1", "b": ""}),
        ('{FramePlay @push "all"}', {"all/1.dab": "= 3", "all/2.dab": "= 1, 2"}),
        ('@include "a.ini"', {"a.ini": "[Animations.Run]\nFramePlay=3,1,2"}),
        ('@insert "a.dab"', {"a.dab": "T = 3 FramePlay = [.].T, 1, [].Frequency / 5"}),
        ('@addpath "in" @insert "a.dab"', {"in/a.dab": "FramePlay = 3, 1, 2"}),
        (r'@insert "in\times.dab"', {"in/times.dab": "FramePlay = 3, 1, 2"}),
        (
            '@insert "in/a.dab"',
            {"in/a.dab": '@insert "b.dab"', "in/b.dab": '@insert "c.dab"', "b.dab": "?"}
            | {"c.dab": "FramePlay = 3, 1, 2"},
        ),
    ],
)
def test_directives(tmp_path, run, files):
    assert times(load(tmp_path, dabsic(run), files=files, strict=True)) == [300, 100, 200]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.dab", "\nFrame = 0"), ("a.ini", "\nFrame=0"), ("a.json", '{\n"Frame": 0}')],
)
def test_a_message_points_into_the_inserted_file(tmp_path, name, text):
    error = refusal(tmp_path, dabsic(f'@insert "{name}"'), files={name: text})
    assert (error.path, error.line, error.animation) == (str(tmp_path / name), 2, "Run")


def test_files_that_insert_each_other_are_refused(tmp_path):
    files = {"a.dab": '@insert "sprite.dab"'}
    assert "cycle" in refusal(tmp_path, dabsic('@insert "a.dab"'), files=files).message


def test_inserts_that_double_are_refused(tmp_path):
    files = {f"{n}.dab": f'@insert "{n + 1}.dab"\n' * 2 for n in range(12)} | {"12.dab": ""}
    assert "inserted files" in refusal(tmp_path, dabsic('@insert "0.dab"'), files=files).message


def test_an_insert_stays_within_the_root(tmp_path):
    (tmp_path / "a.dab").write_text("Frame = 2")
    error = refusal(tmp_path / "mod", dabsic('@insert "../a.dab"'), root=tmp_path / "mod")
    assert "outside the root" in error.message


def test_an_inserted_file_is_among_those_that_were_read(tmp_path):
    sheet = load(tmp_path, dabsic('@insert "a.dab"'), files={"a.dab": "Frame = 2"})
    assert str(tmp_path / "a.dab") in sheet.files


@pytest.mark.parametrize(
    ("path", "found"),
    [
        ('@"sheet.png"', "in/sheet.png"),
        ('"sheet.png"', "sheet.png"),
        (r'"in\frames.png"', "in/frames.png"),
        (r'"in\sheet.png"', "in/sheet.png"),
        (r'"in\\sheet.png"', "in/sheet.png"),
        (r'"she\x65t.png"', "sheet.png"),
    ],
)
def test_where_the_image_is_looked_for(tmp_path, path, found):
    files = dict.fromkeys(["in/sheet.png", "in/frames.png"], png(IMAGE))
    files["in/a.dab"] = f"RessourceFile = {path}"
    sheet = load(tmp_path, dabsic(root='@include "in/a.dab"'), files=files, strict=True)
    assert sheet.frames["Run_0"].texture.path == str(tmp_path / found)


def test_an_image_may_be_named_from_the_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    load(tmp_path, dabsic(), "deep/sprite.dab")
    assert flipsheet.load("deep/sprite.dab", strict=True).files[-1] == "sheet.png"
