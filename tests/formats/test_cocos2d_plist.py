import plistlib
import struct
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import flipsheet
from flipsheet import FlipsheetError

from support.cocos2d import atlas, save

LIST = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "PropertyList-1.0.dtd">
<plist version="1.0"><dict>
<key>animations</key><dict><key>marché</key><dict>
  <key>delayPerUnit</key><real>0.5</real>
  <key>loops</key><integer>2</integer>
  <key>restoreOriginalFrame</key><true/>
  <key>frames</key><array><dict><key>spriteframe</key><string>A</string>
    <key>notification</key><dict><key>volume</key><real>0.25</real></dict></dict></array>
</dict></dict>
<key>properties</key><dict><key>format</key><integer>2</integer>
  <key>spritesheets</key><array><string>atlas.plist</string></array></dict>
</dict></plist>
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return atlas(tmp_path_factory.mktemp("plist"), "A").parent


@pytest.mark.parametrize(
    "data",
    [
        *(LIST.encode(each) for each in ("utf-8-sig", "utf-16", "latin-1")),
        LIST.replace("UTF-8", "GBK").encode("gbk"),
        "\n <!-- mine -->\n" + LIST,
        LIST.split("\n", 1)[1],
        LIST + "left over\0",
        LIST.replace('.dtd">', '.dtd"/>'),
        LIST.replace("<key>loops", "<!-- a -- b --><key>loops"),
        LIST.replace("<key>loops", "<key>note</key><string>a & b</string><key>loops"),
        LIST.replace("<key>loops", "<key>loops</key><integer>9</integer><key>loops"),
        LIST.replace("<key>loops", "<key>lonely</key><key>loops"),
        LIST.replace("<key>loops", "<key>spare</key><real/><key>loops"),
        LIST.replace("0.5", " 0.5f\n"),
        LIST.replace("<real>0.5</real>", "<integer>0.5</integer>"),
        LIST.replace("real>", "float>"),
        LIST.replace(">2<", ">2.0<"),
        LIST.replace("<true/>", "<True/>"),
        LIST.replace(">A<", "><![CDATA[A]]><"),
    ],
    ids=range(19),
)
def test_an_imperfect_list_reads_as_the_clean_one(folder, data):
    clean = flipsheet.loads(LIST, base=folder, strict=True).animations
    assert clean["marché"].duration == 1
    assert flipsheet.loads(data, base=folder).animations == clean


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("0.5", "0,5", 5, '"delayPerUnit" must be a number with a decimal point and no comma'),
        ("0.25", "0,25", 9, '"volume" must be a number with a decimal point and no comma'),
        ("<integer>2</integer>\n  <key>r", "<real>2.5</real>\n<key>r", 6, "a whole number"),
        ("<true/>", "<ture/>", 7, 'did you mean "true"'),
        ("</array>\n", "\n", 10, "not valid XML"),
        ("<true/>", "<array>" * 99 + "</array>" * 99, 7, "levels of nesting"),
    ],
    ids=range(6),
)
def test_a_fault_is_refused_at_its_line(folder, old, new, line, said):
    with pytest.raises(FlipsheetError, match=said) as refusal:
        flipsheet.loads(LIST.replace(old, new), base=folder)
    assert refusal.value.diagnostic.line == line


_TEXT = st.text(st.characters(categories=["L", "N", "P", "Zs"]), max_size=4)
_VALUES = st.recursive(
    _TEXT | st.booleans() | st.integers(-(2**62), 2**62) | st.floats(-1e9, 1e9),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(_TEXT, values, max_size=3),
)


@given(_VALUES)
def test_any_value_reads_as_plistlib_wrote_it(folder, value):
    root = plistlib.loads(LIST.encode())
    root["animations"]["marché"]["frames"][0]["notification"] = {"value": value}
    text = plistlib.dumps(root).decode()
    (step,) = flipsheet.loads(text, base=folder).animations["marché"].cycle
    assert step.marks[0].data == {"value": value}


def test_a_long_file_loses_nothing(folder):
    value = {f"key {n}": {"text": " " * (n % 7), "list": [n, n / 4, True]} for n in range(2000)}
    root = plistlib.loads(LIST.encode())
    root["animations"]["marché"]["frames"][0]["notification"] = value
    (step,) = flipsheet.loads(plistlib.dumps(root), base=folder).animations["marché"].cycle
    assert step.marks[0].data == value


@given(st.sampled_from(plistlib.PlistFormat), st.data())
def test_damage_gives_a_sheet_or_a_refusal(folder, fmt, data):
    damaged = bytearray(plistlib.dumps(plistlib.loads(LIST.encode()), fmt=fmt))
    damaged[data.draw(st.integers(0, len(damaged) - 1))] = data.draw(st.integers(0, 255))
    with suppress(FlipsheetError):
        sheet = flipsheet.loads(damaged, base=folder)
        assert all(animation.duration > 0 for animation in sheet.animations.values())


def test_binary_objects_may_not_hold_themselves_or_multiply():
    circle, doubled = [], ["x"]
    circle.append(circle)
    for _ in range(50):
        doubled = [doubled, doubled]
    for value, said in ((circle, "nesting"), (doubled, "written out in full")):
        with pytest.raises(FlipsheetError, match=said):
            flipsheet.loads(plistlib.dumps({"animations": value}, fmt=plistlib.FMT_BINARY))


def test_binary_objects_may_not_overlap():
    array, string = b"\xae" + bytes(range(1, 15)), b"\x5f\x10\xc8" + b"x" * 200
    offsets = bytes([8] + [8 + len(array)] * 14)
    body = b"bplist00" + array + string
    with pytest.raises(FlipsheetError, match="damaged"):
        flipsheet.loads(body + offsets + struct.pack(">6xBBQQQ", 1, 1, 15, 0, len(body)))


@pytest.mark.parametrize(
    ("root", "said"),
    [
        ({"maxParticles": 9, "textureFileName": "fire.png"}, "particle emitter"),
        ({"spriteFrameFiles": ["a.plist"]}, "index of sprite sheets"),
        ({"format": "APPL", "images": []}, "SpriteKit"),
        ([1, 2], "no <dict> at its root"),
    ],
)
def test_look_alikes_are_refused_by_name(tmp_path, root, said):
    with pytest.raises(FlipsheetError, match=said):
        flipsheet.load(save(tmp_path / "other.plist", root))


def test_any_other_dictionary_is_a_warning(tmp_path):
    sheet = flipsheet.load(save(tmp_path / "level.plist", {"enemies": 3}))
    assert (len(sheet.frames), len(sheet.warnings)) == (0, 1)


@pytest.mark.parametrize(("text", "said"), [("", "empty"), ("{ delay = 0.5; }", "plutil")])
def test_other_contents_of_a_plist_file(tmp_path, text, said):
    (tmp_path / "a.plist").write_text(text)
    with pytest.raises(FlipsheetError, match=said):
        flipsheet.load(tmp_path / "a.plist")
