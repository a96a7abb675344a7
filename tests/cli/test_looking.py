"""`info`, `check`, and what all commands share."""

import json
import plistlib
from pathlib import Path

import pytest

from support.files import atlas, run, sfml, toml, write
from support.systems import link

COMMANDS = ["info", "check", "render", "preview", "edit", "convert", "pack", "unpack"]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example_and_wrong_usage_exits_with_2(command):
    assert f"flipsheet {command} " in run(command, "--help").stdout.split("Example:")[1]
    assert run(command).returncode == 2


@pytest.mark.parametrize(
    "command",
    ["info", "check", "render -o a.gif", "convert -o a.toml", "pack -o a.toml", "unpack -o a"],
)
def test_a_missing_file_exits_with_1(tmp_path, command):
    result = run(*command.split(), "gone.dab", cwd=tmp_path)
    assert result.returncode == 1
    assert "gone.dab: there is no such file" in result.stdout + result.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "command", [f"check {'x' * 300}", "unpack hero.txt -o loop", "convert . -o loop --to sfml"]
)
def test_an_impossible_path_exits_with_1(tmp_path, command):
    write(tmp_path / "hero.txt", sfml())
    if "loop" in command:
        link(tmp_path / "loop", "loop")
    assert run(*command.split(), cwd=tmp_path).returncode == 1


def test_info_prints_a_table_or_json(tmp_path):
    write(tmp_path / "hero.txt", sfml("walk", 3, 100, "loop") + sfml("die", 2, 50))
    rows = [line.split() for line in run("info", "hero.txt", cwd=tmp_path).stdout.splitlines()]
    assert ["walk", "walk_0", "3", "0.3", "s", "for", "ever"] in rows
    facts = json.loads(run("info", "hero.txt", "--json", cwd=tmp_path).stdout)
    assert facts["files"] == ["hero.txt", "hero.png"]
    assert facts["sources"] == [{"path": "hero.txt", "format": "sfml"}]
    assert facts["animations"]["die"]["cycle"][1] == {"frame": "die_1", "duration": 0.05}


@pytest.mark.parametrize("command", ["info", "check"])
def test_names_print_as_text(tmp_path, command):
    name = "[bold]:smile:[/x]\\u001b[31m"
    path = write(tmp_path / "hero.toml", toml(f'[animations."{name}"]\nframes = 0\nfsp = 1'))
    result = run(command, path)
    assert "[bold]:smile:[/x]\\x1b[31m" in result.stdout
    assert "\x1b" not in result.stdout + result.stderr


def test_check_lists_every_problem_with_its_line(tmp_path):
    write(tmp_path / "art" / "wide.txt", sfml("walk", 5, 100, "lop"))
    (tmp_path / "art" / "bad.txt").write_text(sfml("a", 0) + sfml("b", 1, "x"))
    write(tmp_path / "art" / "deep" / "torn.txt", sfml()).with_suffix(".png").write_bytes(b"x")
    result = run("check", "art", "--json", cwd=tmp_path)
    found = json.loads(result.stdout)
    places = {
        key: [(Path(each["path"]).as_posix(), each["line"]) for each in found[key]]
        for key in ("errors", "warnings")
    }
    assert places == {
        "errors": [
            ("art/bad.txt", 10),
            ("art/bad.txt", None),
            ("art/bad.txt", 4),
            ("art/deep/torn.png", None),
        ],
        "warnings": [("art/wide.txt", 6), ("art/wide.txt", 1)],
    }
    assert "outside the image" in found["warnings"][1]["message"]
    assert (result.returncode, found["ok"]) == (1, False)


def test_check_finds_a_box_that_was_measured_on_the_image(tmp_path):
    body = "[animations.a]\nframes = 3\nboxes.reach = [5, 0, 2, 2]\nboxes.hit = [13, 0, 2, 2]"
    output = run("check", write(tmp_path / "hero.toml", toml(body))).stdout
    assert 'hero.toml:5: animation "a": box "hit" lies far outside' in output
    assert "1 warning" in output


def test_warnings_fail_only_a_strict_check(tmp_path):
    path = write(tmp_path / "hero.txt", sfml("walk", 4, 100, "lop"))
    assert [run("check", path, *flag).returncode for flag in ([], ["--strict"])] == [0, 1]


def test_check_passes_over_what_is_no_sheet_and_pairs_lists_with_atlases(tmp_path):
    write(tmp_path / "atlases" / "lamp.plist", plistlib.dumps(atlas("on")).decode())
    animations = {"animations": {"shine": {"frames": ["on"], "delay": 0.1}}}
    (tmp_path / "shine.plist").write_bytes(plistlib.dumps(animations))
    (tmp_path / "fire.plist").write_bytes(plistlib.dumps({"maxParticles": 9, "emitterType": 0}))
    body = 'RessourceFile = "hero.png" InitialAnimation = "a" @insert "common.dab"\n'
    write(tmp_path / "hero.dab", body + "[Animations [a Frame = 1 Position = 0, 0]]")
    for name, text in {
        "common.dab": "Frequency = 5 [Clip Size = 4, 4]",
        "README.txt": "Read me.",
        "package.json": '{"name": "game"}',
        "pyproject.toml": '[project]\nname = "game"\nversion = "1"',
        "settings.ini": "[video]\nwidth=640",
        "level.tscn": '[gd_scene format=3]\n[node name="a" type="Node2D"]',
    }.items():
        (tmp_path / name).write_text(text)
    assert run("check", tmp_path, "--strict").stdout == "Checked 3 sheets: all fine\n"
