"""What holds for every format: detection, files as people save them, damage, and reloading."""

import gc
import re
import shutil
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import flipsheet
from flipsheet import FlipsheetError
from flipsheet.formats.table import FORMATS
from flipsheet.images import frame_image

from support.pictures import noise
from support.samples import play_and_draw, result, write_samples

NAMES = [format.name for format in FORMATS]
TEXT_NAMES = [format.name for format in FORMATS if not format.magic]


def indented(text, by):
    return re.sub(r"(?m)^[ \t]+", lambda match: by * len(match[0]), text)


SAVED_AS = {
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "tabs": lambda text: indented(text, "\t").encode(),
    "no-break spaces": lambda text: indented(text, "\xa0").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "leading blank lines": lambda text: f"\n \n{text}".encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "trailing NUL": lambda text: f"{text}\0".encode(),
}


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    return write_samples(tmp_path_factory.mktemp("samples"))


def load_changed(sources, data, suffix=None):
    """Load with the last source's bytes replaced, from the same folder."""
    *others, own = sources
    path = own.with_name(f"changed{suffix or own.suffix}")
    path.write_bytes(data)
    if own.with_suffix(".png").exists() and own.suffix != ".png":
        shutil.copy(own.with_suffix(".png"), path.with_suffix(".png"))
    return flipsheet.load(*others, path)


@pytest.mark.parametrize("format", NAMES)
def test_content_decides_under_any_suffix(samples, format):
    for sources in samples[format]:
        data = sources[-1].read_bytes()
        expected = result(load_changed(sources, data))
        assert expected
        for suffix in (
            ".dat",
            ".txt",
            ".json",
            ".xml",
            ".ini",
            ".dab",
            ".atlas",
            ".plist",
            ".toml",
        ):
            assert result(load_changed(sources, data, suffix)) == expected, suffix


@pytest.mark.parametrize("format", TEXT_NAMES)
@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_clean_result(samples, format, saved_as):
    for sources in (each for each in samples[format] if each[-1].stem != "binary"):
        text = sources[-1].read_text().replace("saut", "saut\xe9")
        clean, saved = (
            load_changed(sources, data) for data in (text.encode(), SAVED_AS[saved_as](text))
        )
        assert result(saved) == result(clean)
        assert saved.warnings == clean.warnings


@pytest.mark.parametrize("format", ["cocos2d", "sparrow", "tiled"])
@pytest.mark.parametrize(
    "fault",
    [
        lambda text: "<!-- a -- b -->\n" + text,
        lambda text: text + "left over",
        lambda text: re.sub(r"<\?xml.*?\?>\s*(<!DOCTYPE.*?>)?", "<!DOCTYPE a/>", text),
        lambda text: re.sub(r"(<(?:dict|SubTexture|tile)\b)", r"<!-- R&D -- x -->\1", text),
        lambda text: text.replace("UTF-8", "GBK").replace("utf-8", "GBK"),
    ],
)
def test_imperfect_xml_gives_the_clean_result(samples, format, fault):
    sources = samples[format][0]
    text = sources[-1].read_text()
    assert result(load_changed(sources, fault(text).encode())) == result(flipsheet.load(*sources))


@pytest.mark.parametrize(
    ("name", "encoding"), [("R&D", "utf-8"), ("<", "utf-8"), ("\u8d70", "gbk")]
)
def test_xml_names_as_exporters_write_them(samples, name, encoding):
    (path,) = sources = samples["sparrow"][0]
    text = re.sub("(?i)utf-8", encoding, path.read_text()).replace("saut", name)
    assert name in load_changed(sources, text.encode(encoding)).animations


@pytest.mark.parametrize("format", ["cocos2d", "sparrow", "tiled"])
def test_text_before_the_root_is_named(samples, format):
    sources = samples[format][0]
    text = sources[-1].read_text().replace("?>", "?>\n\npasted by mistake", 1)
    with pytest.raises(FlipsheetError, match=r":3: .* text before the root element"):
        load_changed(sources, text.encode())


@pytest.mark.parametrize("format", ["cocos2d", "sparrow", "tiled"])
def test_xml_entities_are_refused(samples, format):
    sources = samples[format][0]
    text = sources[-1].read_text().replace("?>", '?><!DOCTYPE a [<!ENTITY b "c">]>', 1)
    with pytest.raises(FlipsheetError, match=r":1: XML entity declarations are refused"):
        load_changed(sources, text.encode())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"rotated"', "\u201crotated\u201d", "curly quotes"),
        ("}}", "},}", "trailing comma"),
        ('"meta"', '// by hand\n"meta"', "comment"),
    ],
)
def test_json_that_cannot_be_read_names_the_cause_and_line(samples, old, new, cause):
    sources = samples["texturepacker"][0]
    with pytest.raises(FlipsheetError, match=rf"json:\d+: this is not valid JSON: .*{cause}"):
        load_changed(sources, sources[-1].read_text().replace(old, new).encode())


_PIECES = st.binary(max_size=3) | st.sampled_from(
    [b"-1", b"0", b"1e99", b"99999999999", b"null", b"[", b"{}", b'""', b"\n", b"\xff\xff\xff\x7f"]
)
_EDITS = st.tuples(st.integers(0, 10_000), st.integers(0, 8), _PIECES)


@pytest.mark.parametrize("format", NAMES)
@settings(max_examples=60)
@given(st.integers(0, 9), st.lists(_EDITS, max_size=3), st.none() | st.integers(0, 10_000))
def test_a_damaged_file_plays_or_is_refused(samples, format, which, edits, length):
    sources = samples[format][which % len(samples[format])]
    data = sources[-1].read_bytes()
    for start, count, piece in edits:
        start %= len(data)
        data = data[:start] + piece + data[start + count :]
    try:
        play_and_draw(load_changed(sources, data[: length and length % len(data)]))
    except FlipsheetError as error:
        assert error.diagnostic.path


@pytest.mark.parametrize("format", TEXT_NAMES)
def test_a_reload_follows_the_image_and_frees_the_old_one(tmp_path, format):
    library = flipsheet.Library(*write_samples(tmp_path)[format][0])
    player = flipsheet.Player(library)
    before, texture = frame_image(player.frame), weakref.ref(player.frame.texture)
    gc.disable()
    try:
        noise((32, 32), 1).save(texture().path)
        assert library.reload()
        assert texture() is None
    finally:
        gc.enable()
    assert frame_image(player.frame) != before
