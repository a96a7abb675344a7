"""How each reader's time and memory grow, from a usual file to one ten times the size."""

import json
import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

from PIL import Image

import flipsheet
from benchmarks.timing import growth, target
from flipsheet.formats.table import FORMATS

USUAL_FRAMES = 200
_CELL = 16
_COLUMNS = 10
"""Each row of cells is an animation."""


def run() -> None:
    print(f"\nLoad {USUAL_FRAMES:,} frames, and {10 * USUAL_FRAMES:,}")
    time_ratios, memory_ratios = [], []
    with tempfile.TemporaryDirectory() as folder:
        usual, large = (_write_all(Path(folder), n * USUAL_FRAMES // _COLUMNS) for n in (1, 10))
        for format in usual:
            loads = [partial(flipsheet.load, *sources[format]) for sources in (usual, large)]
            short, long = growth(*loads, rounds=7)
            less, more = map(_peak_bytes, loads)
            time_ratios.append(long / short)
            memory_ratios.append(more / less)
            print(
                f"  {format:<14}{short * 1e3:>7.1f}{long * 1e3:>7.1f} ms {long / short:>5.1f}x"
                f"{less / 1e6:>9.2f}{more / 1e6:>7.2f} MB {more / less:>5.1f}x"
            )
    target("the most time for ten times the frames", max(time_ratios), most=15)
    target("the most memory for ten times the frames", max(memory_ratios), most=15)


def _peak_bytes(load: partial[flipsheet.Sheet]) -> int:
    tracemalloc.start()
    load()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def _write_all(parent: Path, rows: int) -> dict[str, list[Path]]:
    """The same frames in every format, as the sources to load."""
    folder = parent / str(rows)
    folder.mkdir()
    size = (_CELL, _CELL)
    cells = [Image.new("RGBA", size, (n % 256, n // 256, 0, 255)) for n in range(rows * _COLUMNS)]
    image = Image.new("RGBA", (_CELL * _COLUMNS, _CELL * rows))
    for number, cell in enumerate(cells):
        image.paste(cell, (number % _COLUMNS * _CELL, number // _COLUMNS * _CELL))
    image.save(folder / "art.png")
    grid = {
        "version": 1,
        "image": "art.png",
        "grid": {"size": _CELL},
        "animations": {f"clip{row}": {"row": row} for row in range(rows)},
    }
    sheet = flipsheet.loads(grid, base=folder)

    paths = {format.name: folder / f"{format.name}{format.suffixes[0]}" for format in FORMATS}
    for format in FORMATS:
        if format.writes:
            flipsheet.save(sheet, paths[format.name], format.name)
    for name, table in _unwritten_formats(sheet).items():
        paths[name].write_text(json.dumps(table))
    paths["aseprite"].write_bytes(_aseprite(cells))
    cells[0].save(paths["image"], save_all=True, append_images=cells[1:], duration=100)
    sources = {name: [path] for name, path in paths.items()}
    sources["phaser"].insert(0, paths["texturepacker"])
    return sources


def _unwritten_formats(sheet: flipsheet.Sheet) -> dict[str, object]:
    clips = list(sheet.animations.values())
    anims = [
        {"key": f"play{row}", "frames": [{"key": "art", "frame": s.frame.name} for s in clip.steps]}
        for row, clip in enumerate(clips)
    ]
    scopes = {
        clip.name: {"Frame": _COLUMNS, "Position": clip.steps[0].frame.rect[:2]} for clip in clips
    }
    tiles = [
        {"id": first, "animation": [{"tileid": first + n, "duration": 80} for n in range(_COLUMNS)]}
        for first in range(0, len(sheet.frames), _COLUMNS)
    ]
    return {
        "phaser": {"anims": anims},
        "funkin": {
            "image": "sparrow",
            "animations": [
                {"anim": f"play_{each.name}", "name": f"{each.name}_"} for each in clips
            ],
        },
        "lapin-json": {
            "RessourceFile": "art.png",
            "InitialAnimation": sheet.initial,
            "Frequency": 12,
            "Clip": {"Size": [_CELL, _CELL]},
            "Animations": scopes,
        },
        "tiled": {"tilewidth": _CELL, "tileheight": _CELL, "image": "art.png", "tiles": tiles},
    }


def _aseprite(cells: list[Image.Image]) -> bytes:
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    from support.aseprite import cel, layer, sprite

    frames = [[cel(0, cell)] for cell in cells]
    frames[0].insert(0, layer("body"))
    data: bytes = sprite(cells[0].size, *frames)
    return data
