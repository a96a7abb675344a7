"""What a game does with flipsheet, as JSON. It runs in Pyodide and in the tests' own Python."""

import json
import logging
import shutil
import sys
import tempfile
from pathlib import Path

import flipsheet


def shown(player, events):
    step = player.step
    told = [(event.kind, event.name) for event in events]
    return [player.animation, player.facing, step.frame.rect, step.flip_x, player.time, told]


def play_all(sheet):
    trace = [each.message for each in sheet.warnings]
    for name in sheet.animations:
        player = flipsheet.Player(sheet, name, seed=1)
        trace += [shown(player, player.update(seconds)) for seconds in (0, 0.07, 0.25, 3)]
        player.restore(json.loads(json.dumps(player.snapshot())))
        player.seek(1e6)  # Far more ticks than 32 bits hold.
        trace.append(shown(player, player.update(0.1)))
    return trace


def follow_rules(sheet):
    hero, trace = flipsheet.Player(sheet), []
    for dx, wish, attacks, seconds in [
        (-1, "fall", False, 0.1),
        (-1, "run", False, 0.1),
        (0, "idle", True, 0.1),
        (0, "idle", True, 0.2),
        (1, "run", False, 2),
    ]:
        hero.face(dx)
        hero.prefer(wish)
        if attacks:
            hero.trigger("attack")
        trace.append(shown(hero, hero.update(seconds)))
    return trace


def reload(path):
    library, text = flipsheet.Library(path), path.read_text("utf-8")
    player, trace = flipsheet.Player(library, "idle"), []
    for version in (text, text.replace("ms = 125", "ms = 50"), "version = 1\n[", text):
        path.write_text(version, "utf-8")
        changed, duration = library.reload(), library.animations["idle"].steps[0].duration
        trace.append([changed, duration, len(library.warnings), shown(player, player.update(0.1))])
    return trace


def run(given):
    samples = json.loads((given / "samples.json").read_text("utf-8"))
    with tempfile.TemporaryDirectory() as scratch:  # In Pyodide, this is in memory, as in a page.
        art = shutil.copytree(given, Path(scratch, "art"))
        return {
            "formats": {
                names[-1]: play_all(flipsheet.load(*(art / name for name in names)))
                for names in samples
            },
            "rules": follow_rules(flipsheet.load(art / "hero" / "hero.toml")),
            "reloads": reload(art / "hero" / "hero.toml"),
        }


if __name__ == "__main__":
    logging.disable()  # Warnings are compared as part of the result.
    print(json.dumps({"largest size": sys.maxsize, **run(Path("/given"))}))
