import pytest

from support.artist import Artist
from support.browser import browser, expect, knight, serve, visit  # noqa: F401


@pytest.fixture
def sit_down(serve, visit):  # noqa: F811
    """Opens the editor on a path. `file` is the flipsheet file, where that is another."""

    def start(path, file=None):
        page = visit(serve(path, edit=True), viewport={"width": 1280, "height": 800})
        return Artist(page, file or path)

    return start


@pytest.fixture
def artist(knight, sit_down):  # noqa: F811
    return sit_down(knight)
