"""Which files `check` takes for sheets in a whole repository."""

import json
import plistlib
from pathlib import Path

import pytest

from support.aseprite import walker
from support.files import run, toml, write
from support.pictures import noise

SETTINGS = plistlib.dumps({"com.apple.security.app-sandbox": True, "Window": [1]})
NO_SHEETS = {
    "tsconfig.json": '{\n // strict\n "compilerOptions": {"strict": true,},\n}',
    "launch.json": '// mine\n{"version": 1}',
    "log.json": '{"a": 1}\n{"a": 2}\n',
    "template.json": '{"name": {{ name }}}',
    "deep.json": '{"a":' + "[" * 100_000,
    "empty.json": "",
    "dump.txt": "x" * (17 << 20),
    "Settings.plist": SETTINGS,
    "Binary.plist": plistlib.dumps({"Name": "game"}, fmt=plistlib.FMT_BINARY),
    "Info.plist": "<plist><dict><key>Name</key><string>${NAME}</dict></plist>",
    "Old.plist": "{ Name = game; }",
    "Blank.plist": "<plist></plist>",
    "layout.xml": "<Layout><Button></Layout>",
    "map.xml": "<map><entry></map>",
    "App.tsx": "export const App = () => <tileset />",
    "words.tmx": '<?xml version="1.0"?><tmx version="1.4"><body/></tmx>',
    "Cargo.toml": "[package\nname = 1",
    "desktop.ini": "[.ShellClassInfo\n",
    "colors.ase": b"ASEF\0\1\0\0\0\0\0\0",
    "data.pack": b"PACK\0\0\0\2\xff\x81",
}
BROKEN_SHEETS = {
    "a.json": '{"frames": {"a": {"frame": {"x": 0,}}}}',
    "b.json": '// mine\n{"frames": {}}',
    "c.json": '{"anims": [{"key": "wa',
    "d.json": '{"tilewidth": 4 "image": "a.png"}',
    "e.json": "{\u201cframes\u201d: []}",
    "f.json": '{"assetPath": "a", "animations": [},',
    "g.plist": "<plist><dict><key>frames</key><dict></plist>",
    "h.plist": plistlib.dumps({"frames": {}}, fmt=plistlib.FMT_BINARY)[:-9],
    "i.xml": "<TextureAtlas><SubTexture></TextureAtlas>",
    "j.aseprite": b"cut short",
    "k.json": '{ /* mine */ "frames": {}}',
}


def check(folder, files=None):
    for name, content in (files or {}).items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return json.loads(run("check", folder, "--json").stdout)


def checked(folder):
    report = check(folder)
    assert report["errors"] == []
    return sorted(Path(path).relative_to(folder).as_posix() for path in report["checked"])


def save_film(path):
    noise((4, 4)).save(path, save_all=True, append_images=[noise((4, 4), 1)], duration=50)


def test_files_that_are_no_sheets_are_passed_over_even_if_they_do_not_parse(tmp_path):
    path = write(tmp_path / "hero.toml", toml("[animations.a]\nframes = 0"))
    report = check(tmp_path, NO_SHEETS)
    assert (report["errors"], report["warnings"], report["checked"]) == ([], [], [str(path)])
    assert "a comment" in run("check", tmp_path / "tsconfig.json").stdout


def test_a_broken_sheet_is_still_an_error(tmp_path):
    errors = check(tmp_path, BROKEN_SHEETS)["errors"]
    assert sorted(Path(error["path"]).name for error in errors) == list(BROKEN_SHEETS)


def test_a_plist_that_misspells_its_key_is_still_checked(tmp_path):
    report = check(tmp_path, {"a.plist": plistlib.dumps({"animation": {}})})
    assert 'did you mean "animations"' in report["warnings"][0]["message"]


def test_animated_images_are_listed_and_stills_are_not(tmp_path):
    for suffix in ("gif", "png", "webp"):
        save_film(tmp_path / f"coin.{suffix}")
    for suffix in ("png", "webp"):
        noise((4, 4)).save(tmp_path / f"logo.{suffix}")
    assert checked(tmp_path) == ["coin.gif", "coin.png", "coin.webp"]


@pytest.mark.parametrize("other", ["all.gif", "all.webp", "src/all.gif", "walk.aseprite"])
def test_a_folder_of_frames_is_kept_beside_its_preview_or_source(tmp_path, other):
    folder = tmp_path / "walk"
    (folder / "src").mkdir(parents=True)
    for number in range(2):
        noise((4, 4), number).save(folder / f"walk_{number}.png")
    if other.endswith("aseprite"):
        (folder / other).write_bytes(walker(2, (16, 16)))
    else:
        save_film(folder / other)
    assert checked(tmp_path) == ["walk", f"walk/{other}"]
    assert checked(folder) == [".", other]


def test_converting_such_a_folder_writes_only_within_the_output(tmp_path):
    folder, out = tmp_path / "walk", tmp_path / "out"
    folder.mkdir()
    for number in range(2):
        noise((4, 4), number).save(folder / f"walk_{number}.png")
    save_film(folder / "all.gif")
    run("convert", folder, "-o", out, "--to", "flipsheet")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["out", "walk"]
    assert sorted(each.name for each in out.glob("*.toml")) == ["all.toml", "walk.toml"]


def test_a_file_too_large_to_read_fails_only_if_it_starts_like_a_sheet(tmp_path):
    for name, start in {"dump.json": b'{"log": [', "hero.json": b'{"frames": {'}.items():
        with (tmp_path / name).open("wb") as file:
            file.write(start)
            file.truncate(129 << 20)
    assert [Path(error["path"]).name for error in check(tmp_path, {})["errors"]] == ["hero.json"]
