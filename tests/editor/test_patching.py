"""Each edit changes the lines that a person would, and no others."""

import codecs

import pytest

import flipsheet

from support.editing import READS_TOML_1_1, Edited, boxes, cells, marks, times
from support.preview import KNIGHT, write_sheet

HEAD = "version = 1\n\n[grid]\nsize = [8, 6]\n\n"
TYPED = f"""{HEAD}[animations.idle]
frames = "0-1"

# The quick one.
[animations.attack]
row = 1                                # the second row
ms = [100, 300, 200, 100]
next = "idle"
boxes.hurt = [1, 1, 4, 5]
at.1-2.boxes.hit = [4, 1, 4, 3]        # the blade
at.2.events = "swing"
at.last.cancel = ["idle", "attack"]

# More to come.
"""
HIT, BOX = (4, 1, 4, 3), [0, 0, 2, 2]


@pytest.fixture
def typed(tmp_path):
    return Edited(tmp_path, TYPED)


def test_a_value_changes_in_its_line_and_its_comment_keeps_its_column(typed):
    typed.put("attack", "boxes.hit", [-10, 1, 24, 3], [1, 2])
    assert typed.changes == [
        "-at.1-2.boxes.hit = [4, 1, 4, 3]        # the blade",
        "+at.1-2.boxes.hit = [-10, 1, 24, 3]     # the blade",
    ]


def test_one_step_of_a_range_gets_a_line_of_its_own(typed):
    typed.put("attack", "boxes.hit", BOX, [2])
    assert typed.changes[1:] == [
        "+at.1.boxes.hit = [4, 1, 4, 3]          # the blade",
        "+at.2.boxes.hit = [0, 0, 2, 2]",
    ]


def test_a_range_grows_and_shrinks_in_its_line(typed):
    typed.put("attack", "boxes.hit", list(HIT), [3])
    typed.put("attack", "boxes.hit", None, [1])
    assert typed.changes[1:] == ["+at.2-3.boxes.hit = [4, 1, 4, 3]        # the blade"]
    typed.put("attack", "boxes.hit", list(HIT))
    assert typed.changes[1:] == ["+boxes.hit = [4, 1, 4, 3]               # the blade"]


def test_a_step_may_differ_from_the_whole_or_lack_what_it_has(typed):
    typed.put("attack", "boxes.hurt", BOX, [0])
    assert typed.changes == ["+at.0.boxes.hurt = [0, 0, 2, 2]"]
    typed.put("attack", "boxes.hurt", None, [3])
    assert boxes(typed["attack"], "hurt") == [(0, 0, 2, 2), (1, 1, 4, 5), (1, 1, 4, 5), None]


def test_times_go_into_the_list_or_beside_the_rate(typed):
    typed.put("attack", "ms", 50, [0, 3])
    typed.put("idle", "ms", 500, [1])
    assert [line for line in typed.changes if line[0] == "+"] == [
        "+at.1.ms = 500",
        "+ms = [50, 300, 200, 50]",
    ]
    typed.put("attack", "fps", 10)
    assert "+fps = 10" in typed.changes
    assert times(typed["attack"]) == [100] * 4


def test_all_that_a_step_has_moves_with_it(tmp_path):
    edited = Edited(tmp_path, TYPED.replace('next = "idle"', 'loop = "1-2"'))
    edited.arrange("attack", 3, "knight_4", 0, 1, 2)
    attack = edited["attack"]
    assert (cells(attack), times(attack)) == ([7, 4, 4, 5, 6], [100, 100, 100, 300, 200])
    assert marks(attack) == ["", "", "", "", "swing"]
    assert boxes(attack, "hit") == [None, None, None, HIT, HIT]
    assert [step.cancel for step in attack.steps] == [("idle", "attack"), (), (), (), ()]
    assert (len(attack.intro), len(attack.cycle)) == (3, 2)
    assert '+frames = "3, 0, 0-2"' in edited.changes
    assert "+at.3-4.boxes.hit = [4, 1, 4, 3]        # the blade" in edited.changes


def test_a_frame_from_another_row_is_added_by_name(typed):
    typed.arrange("attack", 0, 1, "knight_0")
    assert cells(typed["attack"]) == [4, 5, 0]
    assert '+frames = ["0-1", "knight_0"]' in typed.changes


def test_overlapping_ranges_keep_their_winner_when_a_line_goes(tmp_path):
    lines = 'at.1.events = "a"\nat.0-2.boxes.hit = [4, 1, 4, 3]\nat.1.boxes.hit = [0, 0, 1, 1]\n'
    edited = Edited(tmp_path, f'{HEAD}[animations.a]\nframes = "0-2"\n{lines}')
    edited.put("a", "events", None, [1])
    assert boxes(edited["a"], "hit") == [HIT] * 3


def test_a_rename_reaches_every_mention(tmp_path):
    rules = 'at.0.on.idle = "idle"\n[animations.land]\nframes = 7\nafter = ["attack", "idle"]\n'
    edited = Edited(tmp_path, f'initial = "idle"\n{TYPED}{rules}turn = "idle"\n')
    edited.edit("rename", "idle", name="at ease")
    text = edited.original.decode().replace('"idle"', "idle").replace("idle", '"at ease"')
    assert edited.path.read_text() == text


def test_deleting_takes_the_table_its_comment_and_its_mentions(typed):
    typed.edit("duplicate", "attack", name="attack2")
    assert boxes(typed["attack2"], "hit") == boxes(typed["attack"], "hit")
    typed.edit("delete", "attack2")
    assert typed.changes == []
    typed.edit("delete", "idle")
    assert (typed["attack"].next, typed["attack"].repeat) == (None, 1)
    typed.edit("create", name="run", frames=["knight_0", "knight_1", "knight_2", "knight_7"])
    typed.edit("delete", "attack")
    assert (
        typed.path.read_text() == f'{HEAD}[animations.run]\nframes = "0-2, 7"\n\n# More to come.\n'
    )


@pytest.mark.parametrize(
    ("passes", "region", "lines"),
    [
        (None, [0, 3], ["+loop = true"]),
        (1, [0, 3], []),
        (3, [0, 3], ["+repeat = 3"]),
        (2, [1, 2], ['+loop = "1-2"', "+repeat = 2"]),
    ],
)
def test_the_loop_takes_the_fewest_keys(typed, passes, region, lines):
    typed.edit("set_passes", "attack", passes=passes, region=region)
    assert typed.changes == lines


def test_positions_count_before_the_direction(typed):
    typed.edit("set_key", "attack", key="direction", value="reverse-bounce")
    typed.put("attack", "events", [{"name": "go", "data": {"n": "2", "s": "a b"}}], [0])
    assert marks(typed["attack"]) == ["", "swing", "", "go", "", "swing", ""]
    assert typed["attack"].steps[3].marks[0].data == {"n": 2, "s": "a b"}


@pytest.mark.parametrize(
    "table",
    [
        '[Animations.a]\nFrames = "0-2"\nAT.1.Boxes.hit = [4, 1, 4, 3]\n',
        '[animations]\na = { frames = "0-2", at = { 1 = { boxes = { hit = [4, 1, 4, 3] } } } }\n',
        '[animations]\na.frames = "0-2"\na.at.1.boxes.hit = [4, 1, 4, 3]\n',
        '[animations.a]\nframes = "0-2"\n[look]\n[animations.a.at.1.boxes]\nhit = [4, 1, 4, 3]\n',
        "[animations.a]\n  frames = [\n 0, # one\n 1,\n 2]\n"
        '[animations.a.at]\n"1".boxes.hit = [4, 1, 4, 3]',
        "[animations.a]\nframes\xa0=\xa0'0-last'\nat.1 = { boxes.hit = [4, 1, 4, 3] }\n",
    ],
)
def test_however_the_table_was_typed(tmp_path, table):
    edited = Edited(tmp_path, HEAD + table)
    edited.arrange("a", 1, 0, 2)
    edited.put("a", "boxes.hit", BOX, [2])
    edited.edit("rename_setting", "a", setting=["boxes", "hit"], to="cut")
    edited.edit("duplicate", "a", name="b")
    edited.edit("rename", "a", name="c")
    for name in "bc":
        assert cells(edited[name]) == [1, 0, 2]
        assert boxes(edited[name], "cut") == [HIT, None, tuple(BOX)]
    assert not flipsheet.load(edited.path).warnings


@pytest.mark.parametrize(
    ("mark", "encoding", "end"),
    [
        (b"", "utf-8", "\r\n"),
        (b"", "utf-8", "\r"),
        (codecs.BOM_UTF8, "utf-8", "\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (b"", "cp1252", "\r\n"),
    ],
)
def test_encoding_mark_and_line_ends_stay(tmp_path, mark, encoding, end):
    text = f"{HEAD}[animations.épée] # déjà\nframes = 0"
    edited = Edited(tmp_path, mark + text.replace("\n", end).encode(encoding))
    edited.put("épée", "data.note", "é", [0])
    text += '\ndata.note = "é"'
    assert edited.path.read_bytes() == mark + text.replace("\n", end).encode(encoding)
    edited.edit("rename", "épée", name='剣 "1"\\')
    assert cells(edited['剣 "1"\\']) == [0]


def test_one_facing_or_all(tmp_path):
    edited = Edited(tmp_path, f'{HEAD}[animations.walk]\nrow = 0\nfacings = ["up", "right"]\n')
    edited.put("walk", "boxes.hit", BOX, [1], facing="up", only_facing=True)
    edited.put("walk", "events", [{"name": "step", "data": {}}], [1], facing="up")
    edited.arrange("walk", 1, "knight_3", facing="right")
    assert sorted(edited.changes) == [
        '+at.0.events = "step"',
        "+facing.up.at.0.boxes.hit = [0, 0, 2, 2]",
        '+frames = "1, 3"',
    ]
    up, right = edited["walk"].facings.values()
    assert (cells(up), cells(right)) == ([1, 3], [5, 7])
    edited.put("walk", "boxes.hit", list(HIT), [0], facing="right")
    assert [boxes(each, "hit") for each in edited["walk"].facings.values()] == [[HIT, None]] * 2


@pytest.fixture
def built_on(tmp_path):
    write_sheet(tmp_path, KNIGHT.replace('"swing"', '["swing", "shout"]'), "base")
    return Edited(tmp_path, 'version = 1\nsource = "base.toml"\n')


def test_what_a_source_gives_can_be_taken_away(built_on):
    built_on.put("attack", "boxes.hit", None, [2])
    built_on.put("attack", "events", [{"name": "shout", "data": {}}], [2])
    built_on.edit("rename_setting", "attack", setting=["points", "tip"], to="end")
    built_on.edit("set_key", "attack", key="next", value=None)
    attack = built_on["attack"]
    assert (boxes(attack, "hit"), marks(attack)[2]) == ([None] * 4, "shout")
    assert (attack.steps[2].points, attack.next) == ({"end": (1, 2)}, None)
    built_on.edit("delete", "attack")
    assert built_on.changes == []


@pytest.mark.parametrize("name", ["attack", "charge"])
def test_a_source_animation_keeps_all_it_had_when_its_steps_change(built_on, name):
    before = built_on[name]
    built_on.arrange(name, 0, 1, 2, 3, 3)
    after = built_on[name]
    assert after.steps == (*before.steps, before.steps[3])
    assert (after.intro, after.next, after.repeat) == (before.intro, before.next, before.repeat)


def test_a_file_without_animations_keeps_its_one_loop(tmp_path):
    edited = Edited(tmp_path, HEAD)
    edited.edit("create", name="still", frames=["knight_2"])
    assert (cells(edited["knight"]), cells(edited["still"])) == (list(range(8)), [2])


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"kind": "put", "setting": ["ms"], "value": 0}, "take no time"),
        ({"kind": "put", "setting": ["pivot"], "value": [1, 2], "positions": [9]}, "no such step"),
        ({"kind": "rename", "name": "idle"}, "already"),
        ({"kind": "arrange", "steps": [], "facing": "right"}, "at least one step"),
        ({"kind": "set_key", "key": "next", "value": "idel"}, 'did you mean "idle"'),
        ({"kind": "set_key", "key": "image", "value": "other.png"}, "cannot be edited"),
    ],
)
def test_an_edit_that_would_not_load_is_refused(typed, edit, cause):
    with pytest.raises(flipsheet.FlipsheetError, match=cause):
        typed.edit(animation="attack", **edit)
    assert typed.path.read_bytes() == typed.original


def test_a_table_in_braces_keeps_the_comments_in_its_lists(tmp_path):
    text = f"{HEAD}[animations]\nwalk = {{ frames = [\n  0,  # heel\n  1,  # toe\n], ms = 50 }}\n"
    edited = Edited(tmp_path, text)
    edited.put("walk", "ms", 80)
    assert edited.changes == ["-], ms = 50 }", "+], ms = 80 }"]


def test_a_table_in_braces_is_spaced_as_people_type_it(tmp_path):
    edited = Edited(tmp_path, f"{HEAD}[animations]\nwalk = {{ row = 0, ms = 50 }}\n")
    edited.put("walk", "ms", 80)
    assert edited.changes[1:] == ["+walk = { row = 0, ms = 80 }"]


def test_a_table_in_braces_over_several_lines(tmp_path):
    text = f"{HEAD}[animations]\nwalk = {{\n  row = 0,  # first\n  # quick\n  ms = 50,\n}}\n"
    if READS_TOML_1_1:
        edited = Edited(tmp_path, text)
        edited.put("walk", "ms", 80)
        assert edited.changes == ["-  ms = 50,", "+  ms = 80,"]
    else:
        with pytest.raises(flipsheet.FlipsheetError, match=r":7: .* must end on its first line"):
            flipsheet.loads(text)
