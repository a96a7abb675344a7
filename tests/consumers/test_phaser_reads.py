"""Phaser reads what we write as `aseprite-json`, and plays its own animation JSON as we do."""

import json
from dataclasses import replace
from itertools import groupby, product

import flipsheet
from flipsheet import Animation, Player

from support.consumers import (
    ELSEWHERE,
    PLAIN,
    TRIMMED,
    TURNED,
    awkward_sheet,
    looks,
    run_node,
    sampled,
    sheet_showing,
    timed,
)
from support.sheets import sheet_of

MILLISECONDS_WATCHED = 3000


def in_phaser(sheet, folder):
    flipsheet.save(sheet, folder / "out.json", "aseprite-json")
    return run_node("phaser.cjs", "phaser", folder / "out.json")


def runs(values):
    return [(value, len(list(same))) for value, same in groupby(values)]


def shown_by_phaser(seen, name):
    """Each picture, and its milliseconds."""
    pictures = {key: sampled(frame) for key, frame in seen["frames"].items()}
    return runs(pictures[key] for key in seen["animations"][name])


def frame_in_each_millisecond(sheet, name, **options):
    player = Player(sheet)
    player.play(name, restart=True, **options)
    for _ in range(MILLISECONDS_WATCHED):
        if player.finished:
            return
        yield player.frame
        player.update(0.001)


def shown_by_us(sheet, name, **options):
    shown = runs(frame_in_each_millisecond(sheet, name, **options))
    return [(looks(frame), milliseconds) for frame, milliseconds in shown]


def test_pictures_order_and_timing(tmp_path):
    a, b, c = timed(PLAIN, TRIMMED, TURNED, ms=[40, 250, 90])
    sheet = sheet_showing(
        Animation("uneven", (a, b, c), repeat=1),
        Animation("backwards", (c, b, a), repeat=1),
        Animation("bounce", (a, b, c, b), outro=(a,), repeat=1),
        Animation("attack", (b, c), intro=(a,), outro=timed(ELSEWHERE), repeat=2),
    )
    seen = in_phaser(sheet, tmp_path)
    assert list(seen["animations"]) == list(sheet.animations)
    assert not any(frame["rotated"] for frame in seen["frames"].values())
    for name in sheet.animations:
        assert shown_by_phaser(seen, name) == shown_by_us(sheet, name), name


def test_a_tag_plays_one_pass_because_phaser_ignores_its_count(tmp_path):
    a, b, c = timed(PLAIN, TRIMMED, TURNED)
    sheet = sheet_showing(
        Animation("loop", (a, b)),
        Animation("thrice", (b, c), repeat=3),
        Animation("bounce", (c, b, a, b), outro=(c,)),
    )
    seen = in_phaser(sheet, tmp_path)
    for name in sheet.animations:
        assert shown_by_phaser(seen, name) == shown_by_us(sheet, name, loop=False), name


def test_a_rate_between_milliseconds_does_not_drift(tmp_path):
    sheet = sheet_showing(Animation("run", timed(*[PLAIN, TRIMMED] * 12, ms=1000 / 24)))
    times = [time for _, time in shown_by_phaser(in_phaser(sheet, tmp_path), "run")]
    assert (len(times), set(times), sum(times)) == (24, {41, 42}, 1000)


def test_anchors(tmp_path):
    steps = timed(replace(TRIMMED, pivot=(2, 9)), PLAIN, replace(TURNED, pivot=(-5, 2.5)))
    seen = in_phaser(sheet_showing(Animation("walk", steps)), tmp_path)
    anchors = [seen["frames"][key]["anchor"] for key, _ in runs(seen["animations"]["walk"])]
    assert anchors == [[0.25, 1], [0, 0], [-1, 0.25]]


def test_awkward_names(tmp_path):
    sheet = awkward_sheet()
    seen = in_phaser(sheet, tmp_path)
    assert {name: shown_by_phaser(seen, name) for name in seen["animations"]} == {
        name: [(looks(frame), 100)] for name, frame in sheet.frames.items()
    }


def test_we_play_animation_json_as_phaser_does(tmp_path):
    rates = [{"frameRate": 10}, {"duration": 600}, {"frameRate": 0}]
    anims = []
    for letters, rate, repeat, yoyo, delay, repeat_delay in product(
        ["A", "AB", "ABC"], rates, [0, 2, -1], [False, True], [0, 60], [0, 140]
    ):
        frames = [
            {"key": "atlas", "frame": each, "duration": 40 * (each == "A" != letters)}
            for each in letters
        ]
        keys = {**rate, "repeat": repeat, "yoyo": yoyo, "delay": delay, "repeatDelay": repeat_delay}
        anims.append({"key": f"{letters} {keys}", "frames": frames, **keys})
    paths = tmp_path / "atlas.json", tmp_path / "anims.json"
    flipsheet.save(sheet_of(), paths[0], "texturepacker")
    paths[1].write_text(json.dumps({"anims": anims, "globalTimeScale": 2}))

    seen = run_node("phaser.cjs", "phaser", *paths)["animations"]
    sheet = flipsheet.load(*paths, strict=True)
    assert list(seen) == list(sheet.animations)
    for name, shown in seen.items():
        assert runs(each.name for each in frame_in_each_millisecond(sheet, name)) == runs(shown), (
            name
        )
