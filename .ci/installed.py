"""Checks a new installation, with no engine in it, after it has rendered and previewed the hero."""

import shutil
import sys
from importlib import import_module, resources
from importlib.metadata import version
from pathlib import Path

from PIL import Image

import flipsheet
from flipsheet.images import frame_image

place = Path(sys.argv[1])
assert Path(flipsheet.__file__).is_relative_to(place)
assert Image.open(place / "run.gif").n_frames == 8
assert "data:image/png" in (place / "hero.html").read_text(encoding="utf-8")

shutil.copytree("hero", place / "package" / "game" / "art")
(place / "package" / "game" / "__init__.py").touch()
sys.path.append(shutil.make_archive(str(place / "game"), "zip", place / "package"))
for suffix in ("toml", "txt", "dab", "ini", "plist"):
    zipped = flipsheet.Library(resources.files("game") / "art" / f"hero.{suffix}", strict=True)
    on_disk = flipsheet.load(f"hero/hero.{suffix}")
    assert frame_image(flipsheet.Player(zipped).frame) == frame_image(
        flipsheet.Player(on_disk).frame
    )
    assert not zipped.reload()

for engine in ("pygame", "pyglet", "arcade", "sfml"):
    try:
        import_module(f"flipsheet.engines.{engine}")
    except ImportError as error:
        assert f"[{engine}]" in str(error)
    else:
        raise AssertionError(f"{engine} was installed without being asked for")

versions = ", ".join(f"{name} {version(name)}" for name in ("pillow", "numpy", "typer", "rich"))
print(f"installed {place.name}: {versions}")
