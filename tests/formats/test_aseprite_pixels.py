"""What an .aseprite file's frames look like."""

import pytest
from PIL import Image

import flipsheet
from flipsheet.images import frame_image

from support import aseprite as ase
from support.pictures import noise, visible

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def row(*pixels, mode="RGBA"):
    image = Image.new(mode, (len(pixels), 1))
    for x, pixel in enumerate(pixels):
        image.putpixel((x, 0), pixel)
    return image


def pictures(data, **options):
    return [frame_image(frame) for frame in flipsheet.loads(data, **options).frames.values()]


def top_row(data, frame=0, **options):
    image = pictures(data, **options)[frame]
    return [image.getpixel((x, 0)) for x in range(image.width)]


def stacked(below, above, bands="RGBA", **upper_layer):
    chunks = [ase.layer("below"), ase.layer("above", **upper_layer)]
    chunks += [ase.cel(0, row(below, mode=bands)), ase.cel(1, row(above, mode=bands))]
    return top_row(ase.sprite((1, 1), chunks, depth=8 * len(bands)))[0]


@pytest.mark.parametrize("raw", [False, True])
@pytest.mark.parametrize("at", [(2, 1), (-3, -2), (6, 5), (8, 0), (-200, 300)])
def test_a_cel_is_cut_to_the_canvas(at, raw):
    art, expected = noise((5, 4)), Image.new("RGBA", (8, 7))
    expected.paste(art, at)
    (picture,) = pictures(ase.sprite((8, 7), [ase.layer("a"), ase.cel(0, art, at=at, raw=raw)]))
    assert visible(picture) == visible(expected)


def test_a_large_cel_is_blended_to_its_last_row():
    art = noise((300, 300))
    (picture,) = pictures(ase.sprite(art.size, [ase.layer("a", opacity=9), ase.cel(0, art)]))
    art.putalpha(9)
    assert visible(picture) == visible(art)


@pytest.mark.parametrize(
    ("mode", "color"),
    [
        ("normal", (60, 140, 220)),
        ("multiply", (47, 55, 43)),
        ("screen", (213, 185, 227)),
        ("overlay", (171, 110, 86)),
        ("darken", (60, 100, 50)),
        ("lighten", (200, 140, 220)),
        ("color dodge", (255, 222, 255)),
        ("color burn", (21, 0, 17)),
        ("hard light", (94, 115, 199)),
        ("soft light", (177, 106, 96)),
        ("difference", (140, 40, 170)),
        ("exclusion", (166, 130, 184)),
        ("hue", (63, 138, 213)),
        ("saturation", (205, 98, 45)),
        ("color", (59, 139, 219)),
        ("luminosity", (200, 100, 50)),
        ("addition", (255, 240, 255)),
        ("subtract", (140, 0, 0)),
        ("divide", (255, 182, 58)),
    ],
)
def test_blend_modes(mode, color):
    assert stacked((200, 100, 50, 255), (60, 140, 220, 255), mode=mode) == (*color, 255)
    assert stacked(CLEAR, (60, 140, 220, 90), mode=mode) == (60, 140, 220, 90)
    assert stacked((200, 100, 50, 90), CLEAR, mode=mode) == (200, 100, 50, 90)


def test_a_blend_mode_fades_towards_normal_over_a_half_clear_backdrop():
    # Multiply gives 0. The backdrop's alpha takes Normal's 200 half way there, twice.
    assert stacked((0, 0, 0, 128), (200, 200, 200, 255), mode="multiply") == (50, 50, 50, 255)


def test_a_color_too_bright_for_its_hue_is_drawn_towards_grey():
    assert stacked((230, 230, 230, 255), BLUE, mode="color") == (226, 226, 255, 255)


def test_normal_rounds_a_change_of_color_towards_zero():
    # Both change by 39.6.
    assert stacked((0, 100, 7, 255), (100, 0, 7, 101)) == (39, 61, 7, 255)


def test_opacity_is_the_cels_times_the_layers():
    chunks = [ase.layer("a", opacity=128), ase.cel(0, row(RED), opacity=128)]
    assert top_row(ase.sprite((1, 1), chunks)) == [(255, 0, 0, 64)]
    assert top_row(ase.sprite((1, 1), chunks, flags=0)) == [(255, 0, 0, 128)]


@pytest.mark.parametrize(
    ("mode", "value"), [("normal", 100), ("multiply", 78), ("luminosity", 100), ("addition", 144)]
)
def test_grayscale(mode, value):
    assert stacked((200, 255), (100, 255), "LA", mode=mode) == (value, value, value, 255)


def test_a_background_is_solid_and_stays_at_the_back():
    chunks = [ase.layer("sky", background=True, opacity=5), ase.layer("a")]
    chunks += [ase.cel(0, row(RED, RED)), ase.cel(1, row(BLUE), z=-9)]
    assert top_row(ase.sprite((2, 1), chunks)) == [BLUE, RED]


@pytest.mark.parametrize(("z", "color"), [(0, BLUE), (1, BLUE), (2, RED)])
def test_z_index_counts_hidden_layers_and_wins_ties(z, color):
    chunks = [ase.layer("a"), ase.layer("hidden", visible=False), ase.layer("b")]
    chunks += [ase.cel(0, row(RED), z=z), ase.cel(2, row(BLUE))]
    assert top_row(ase.sprite((1, 1), chunks)) == [color]


def test_a_linked_cel_has_its_own_place_and_opacity():
    first = [ase.layer("a"), ase.cel(0, row(RED))]
    data = ase.sprite((2, 1), first, [], [ase.linked_cel(0, 0, at=(1, 0), opacity=7)])
    assert top_row(data, 1) == [CLEAR, CLEAR]
    assert top_row(data, 2) == [CLEAR, (255, 0, 0, 7)]


def test_identical_frames_share_pixels_on_one_texture():
    art = noise((6, 6))
    first = [ase.layer("a"), ase.cel(0, art)]
    others = [ase.linked_cel(0, 0)], [ase.cel(0, art, at=(3, 3))], [ase.cel(0, noise((6, 6), 1))]
    frames = list(flipsheet.loads(ase.sprite((500, 500), first, *others)).frames.values())
    assert len({frame.texture for frame in frames}) == 1
    assert frames[0].rect == frames[1].rect == frames[2].rect != frames[3].rect
    assert len(frames[0].texture.data) == 2 * 6 * 6 * 4


# Layers


def dressed():
    layers = [
        ase.layer("body", group=True),
        ase.layer("arm", level=1),
        ase.layer("scar", level=1, visible=False),
        ase.layer("gear", group=True, visible=False),
        ase.layer("arm", level=1),
        ase.layer("hat"),
        ase.layer("sketch", reference=True),
    ]
    cels = [ase.cel(index, row(RED), at=(index, 0)) for index in (1, 2, 4, 5, 6)]
    return ase.sprite((7, 1), layers + cels)


@pytest.mark.parametrize(
    ("layers", "drawn"),
    [
        (None, [1, 5]),
        ("hat", [5]),
        ("body", [1]),
        (["gear", "scar"], [2, 4]),
        ("arm", [1, 4]),
        ("gear/arm", [4]),
    ],
)
def test_which_layers_are_drawn(layers, drawn):
    assert [x for x, pixel in enumerate(top_row(dressed(), layers=layers)) if pixel[3]] == drawn


def test_an_unknown_layer_is_refused_with_its_near_match():
    with pytest.raises(flipsheet.FlipsheetError, match='named "haat"; did you mean "hat"'):
        flipsheet.loads(dressed(), layers="haat")


@pytest.mark.parametrize(("flags", "warns"), [(1, False), (3, True)])
def test_a_group_is_only_a_folder(flags, warns):
    chunks = [ase.layer("g", group=True, opacity=0), ase.layer("a", level=1), ase.cel(1, row(RED))]
    data = ase.sprite((1, 1), chunks, flags=flags)
    assert top_row(data) == [RED]
    assert any('group "g"' in each.message for each in flipsheet.loads(data).warnings) == warns


# Indexed


def indexed(*first, then=(), **options):
    chunks = [*first, ase.cel(0, row(0, 1, 2, mode="L"))]
    return ase.sprite((3, 1), chunks, [*then, ase.linked_cel(0, 0)], depth=8, **options)


def test_the_transparent_index_is_solid_only_on_a_background():
    colors = ase.palette([RED, GREEN, BLUE])
    assert top_row(indexed(colors, ase.layer("a"), transparent_index=1)) == [RED, CLEAR, BLUE]
    on_background = indexed(colors, ase.layer("a", background=True), transparent_index=1)
    assert top_row(on_background) == [RED, GREEN, BLUE]


def test_an_index_ignores_opacity_and_is_not_drawn_past_the_palette():
    data = indexed(ase.palette([RED, (0, 9, 0, 50)]), ase.layer("a", opacity=3))
    assert top_row(data) == [CLEAR, (0, 9, 0, 50), CLEAR]


def test_a_later_frame_changes_the_palette():
    change = ase.palette([RED], first=1, size=3)
    data = indexed(ase.palette([RED, GREEN, BLUE]), ase.layer("a"), then=[change])
    assert (top_row(data), top_row(data, 1)) == ([CLEAR, GREEN, BLUE], [CLEAR, RED, BLUE])


@pytest.mark.parametrize(
    "chunks",
    [
        [ase.old_palette([RED, GREEN] + [BLUE] * 254)],
        [ase.old_palette([(63, 0, 0), (0, 63, 0), (0, 0, 63)], six_bits=True)],
        [ase.palette([RED, GREEN, BLUE]), ase.old_palette([RED] * 3)],
        [ase.palette([RED, GREEN] + [BLUE] * 300)],
    ],
)
def test_palette_chunks(chunks):
    assert top_row(indexed(*chunks, ase.layer("a"))) == [CLEAR, GREEN, BLUE]


# Tilemaps


def tiled(tile, entries, **options):
    chunks = [ase.tileset(3, [noise(tile.size, 9), tile], **options), ase.layer("a", tileset=3)]
    size = (tile.width * len(entries[0]), tile.height * len(entries))
    return pictures(ase.sprite(size, [*chunks, ase.tilemap_cel(0, entries)]))[0]


@pytest.mark.parametrize(
    ("flips", "turn"),
    [
        (ase.FLIP_X, Image.Transpose.FLIP_LEFT_RIGHT),
        (ase.FLIP_Y, Image.Transpose.FLIP_TOP_BOTTOM),
        (ase.TRANSPOSE, Image.Transpose.TRANSPOSE),
        (ase.TRANSPOSE | ase.FLIP_X, Image.Transpose.ROTATE_270),
        (ase.TRANSPOSE | ase.FLIP_X | ase.FLIP_Y, Image.Transpose.TRANSVERSE),
    ],
)
def test_tiles_are_laid_and_flipped(flips, turn):
    tile, expected = noise((3, 3)), Image.new("RGBA", (6, 6))
    expected.paste(tile, (3, 0))
    expected.paste(tile.transpose(turn), (0, 3))
    assert visible(tiled(tile, [[0, 1], [1 | flips, 77]])) == visible(expected)


def test_a_transposed_oblong_tile_is_cut_to_a_square():
    tile = noise((2, 3))
    expected = tile.transpose(Image.Transpose.TRANSPOSE).crop((0, 0, 2, 3))
    assert visible(tiled(tile, [[1 | ase.TRANSPOSE]])) == visible(expected)


def test_in_an_early_tileset_the_first_tile_is_drawn():
    picture = tiled(noise((2, 2)), [[0, 0xFFFFFFFF]], first_is_empty=False)
    assert visible(picture) == visible(noise((2, 2), 9).crop((0, 0, 4, 2)))


def test_an_external_tileset_is_refused_only_if_it_shows():
    def data(visible):
        layer = ase.layer("ground", tileset=0, visible=visible)
        chunks = [*ase.external_tileset(0, "tiles.aseprite"), layer, ase.tilemap_cel(0, [[1]])]
        return ase.sprite((1, 1), chunks)

    assert top_row(data(visible=False)) == [CLEAR]
    with pytest.raises(flipsheet.FlipsheetError, match=r'"ground".*"tiles.aseprite"; embed it'):
        flipsheet.loads(data(visible=True))
