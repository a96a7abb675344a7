"""Loading, `Player` and reloading in Pyodide, the browser's Python, without Pillow or NumPy."""

import json
import runpy
import shutil
from pathlib import Path

import charset_normalizer
import pytest
import tomlkit

import flipsheet

from support.consumers import run_node
from support.files import sfml, write
from support.samples import write_samples

GAME = Path(__file__).with_name("game.py")
HERO = Path(__file__).parents[2] / "examples" / "hero"
NEED_PILLOW = {"aseprite", "image"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("art")
    by_format = write_samples(folder)
    samples = [each for name in by_format.keys() - NEED_PILLOW for each in by_format[name]]
    shutil.copytree(HERO, folder / "hero")
    old_encoding = write(folder / "notepad" / "hero.txt", "")
    old_encoding.write_text(sfml("héros_épée"), "cp1252")
    samples += [[old_encoding], [folder / "hero" / "hero.toml"]]
    names = [[path.relative_to(folder).as_posix() for path in sample] for sample in samples]
    (folder / "samples.json").write_text(json.dumps(names), "utf-8")
    return folder


def test_a_game_plays_in_pyodide_as_it_does_here(folder):
    packages = [Path(each.__file__).parent for each in (flipsheet, charset_normalizer, tomlkit)]
    there = run_node("pyodide.mjs", "pyodide", GAME, folder, *packages)
    here = json.loads(json.dumps(runpy.run_path(GAME)["run"](folder)))

    assert there == {"largest size": 2**31 - 1, **here}
    assert [(name, facing) for name, facing, *_ in there["rules"]] == [
        ("fall", "left"),
        ("land", "left"),
        ("attack", "left"),
        ("attack2", "left"),
        ("run", "right"),
    ]
    assert [(changed, seconds, problems) for changed, seconds, problems, _ in there["reloads"]] == [
        (False, 0.125, 0),
        (True, 0.05, 0),
        (False, 0.05, 1),
        (True, 0.125, 0),
    ]
