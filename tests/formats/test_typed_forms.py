"""Forms that people type, or that another machine leaves: each gives the clean file's result."""

import json
import re

import pytest

import flipsheet
from flipsheet import FlipsheetError
from flipsheet.formats.table import FORMATS

from support.pictures import noise
from support.samples import result, write_samples
from support.systems import link

TEXT_NAMES = [format.name for format in FORMATS if not format.magic]
NAMING_AN_IMAGE = [name for name in TEXT_NAMES if name not in ("sfml", "phaser", "funkin")]

_KEY = re.compile(
    r'(?<=")[A-Za-z]+(?=":)|(?<=<key>)[A-Za-z]+|\b[A-Za-z]+(?= ?=|: )|(?<=^\t)[a-z-]+', re.M
)
_NAMES = ("hero", "walk", "saut", "land", "hit")
_WHOLE_NUMBER = re.compile(r'(?:(?<=[ ,=>])|(?<=[a-z]=")(?<!id="))\d+(?![\w.])')


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    return write_samples(tmp_path_factory.mktemp("samples"))


def text_samples(samples, format):
    return [sources for sources in samples[format] if sources[-1].stem != "binary"]


def load_edited(sources, edit, encoding="utf-8"):
    path = sources[-1]
    before = path.read_bytes()
    after = edit(before.decode()).encode(encoding)
    assert after != before, "the edit changed nothing, so this case would test nothing"
    path.write_bytes(after)
    try:
        return flipsheet.load(*sources)
    finally:
        path.write_bytes(before)


def naming_an_image(samples):
    return next(sources[-1] for sources in samples if b".png" in sources[-1].read_bytes())


def with_image_named(samples, name, folder):
    original = naming_an_image(samples)
    folder.mkdir(exist_ok=True)
    path = folder / original.name
    path.write_text(re.sub(r"\w+\.png", lambda _: name, original.read_text()))
    return path


def outside_quotes(text, old, new):
    return re.sub(rf'("[^"\n]*")|{old}', lambda match: match[1] or new, text)


EDITS = {
    "keys in capitals": lambda text: _KEY.sub(
        lambda key: key[0] if key[0] in _NAMES else key[0].upper(), text
    ),
    "no-break spaces": lambda text: outside_quotes(text, " ", "\xa0"),
    "a zero-width space first": lambda text: "\u200b" + text,
    "whole numbers with a point": lambda text: _WHOLE_NUMBER.sub(r"\g<0>.0", text),
}


@pytest.mark.parametrize("format", TEXT_NAMES)
@pytest.mark.parametrize("edit", EDITS)
def test_a_typed_form_gives_the_clean_result(samples, format, edit):
    for sources in text_samples(samples, format):
        assert result(load_edited(sources, EDITS[edit])) == result(flipsheet.load(*sources))


@pytest.mark.parametrize("format", ["cocos2d", "sparrow", "tiled"])
def test_xml_tags_may_be_in_capitals(samples, format):
    def edit(text):
        return re.sub(r"</?\w+", lambda tag: tag[0].upper(), text)

    sources = samples[format][0]
    assert result(load_edited(sources, edit)) == result(flipsheet.load(*sources))


@pytest.mark.parametrize("format", ["flipsheet", "dabsic", "lapin-ini", "sfml", "libgdx"])
@pytest.mark.parametrize("name", ["\xe9t\xe9", "e\u0301te\u0301", "\u8d70\u308b", "\u0926\u094c"])
def test_a_bare_name_may_be_in_any_script(samples, format, name):
    sheet = load_edited(samples[format][0], lambda text: text.replace("saut", name))
    assert list(sheet.animations) == ["walk", name]


@pytest.mark.parametrize(
    ("declared", "encoding", "name"),
    [
        ("GB2312", "gbk", "\u9555"),
        ("Shift_JIS", "cp932", "\u2460"),
        ("latin1", "cp1252", "\u0153uf"),
    ],
)
def test_a_declared_encoding_is_taken_in_its_windows_form(samples, declared, encoding, name):
    def edit(text):
        return text.replace("UTF-8", declared).replace("saut", name)

    assert name in load_edited(samples["sparrow"][0], edit, encoding).animations


@pytest.mark.parametrize("format", NAMING_AN_IMAGE)
@pytest.mark.parametrize(
    "typed",
    [
        r"img\tiles.png",
        r".\img\Tiles.PNG",
        r"C:\Users\Zoe\img\tiles.png",
        "/home/zoe/img/tiles.png",
    ],
)
def test_an_image_path_from_another_machine_is_found(tmp_path, samples, format, typed):
    clean = flipsheet.load(naming_an_image(samples[format]))
    (tmp_path / "img").mkdir()
    (tmp_path / "img" / "tiles.png").write_bytes(next(iter(clean.frames.values())).texture.data)
    assert result(flipsheet.load(with_image_named(samples[format], typed, tmp_path))) == result(
        clean
    )


@pytest.mark.parametrize("format", NAMING_AN_IMAGE)
@pytest.mark.parametrize("typed", ["../secret.png", "{}/secret.png", "link.png"])
def test_no_image_is_read_from_outside_the_root(tmp_path, samples, format, typed):
    path = with_image_named(samples[format], typed.format(tmp_path.as_posix()), tmp_path / "mod")
    noise((16, 16)).save(tmp_path / "secret.png")
    if typed == "link.png":
        link(tmp_path / "mod" / typed, tmp_path / "secret.png")
    assert flipsheet.load(path).frames
    with pytest.raises(FlipsheetError, match="outside the root folder"):
        flipsheet.load(path, root=tmp_path / "mod")


def test_a_decimal_comma_in_json_is_named(samples):
    with pytest.raises(FlipsheetError, match=r"json:3: .* a decimal comma"):
        load_edited(samples["texturepacker"][0], lambda text: text.replace("0.5", "0,5"))


def test_no_break_spaces_do_not_hide_a_split_export(tmp_path):
    names = [f"hero\xa0#{tag}\xa0{number}.aseprite" for tag in "ab" for number in (0, 1)]
    frames = {
        name: {"frame": {"x": x, "y": 0, "w": 1, "h": 1}, "duration": 100}
        for x, name in enumerate(names)
    }
    tags = [{"name": "a", "from": 0, "to": 1}, {"name": "b", "from": 1, "to": 2}]
    noise((4, 1)).save(tmp_path / "hero.png")
    (tmp_path / "hero.json").write_text(json.dumps({"frames": frames, "meta": {"frameTags": tags}}))
    steps = flipsheet.load(tmp_path / "hero.json").animations["b"].steps
    assert [step.frame.name for step in steps] == names[2:]
