"""Fixtures that give a test each real engine in turn."""

import ctypes
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

from support.stages import STAGES


@pytest.fixture(scope="session")
def display():
    """The environment in which windows open: the user's screen, or else one of Xvfb's."""
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        return {}
    if not shutil.which("Xvfb"):
        pytest.skip("there is no display, and Xvfb is not installed")
    server = subprocess.Popen(
        [
            "Xvfb",
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1400x900x24",
            "-nolisten",
            "tcp",
            "-terminate",
        ],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    with server.stdout:
        name = f":{int(server.stdout.readline())}"
    # Engines crash if the server stops before they exit, so it is left to stop by itself when its
    # last client has gone. This connection, never closed, is that client.
    ctypes.CDLL("libX11.so.6").XOpenDisplay(name.encode())
    return {"DISPLAY": name}


@pytest.fixture(params=STAGES)
def engine(request, monkeypatch):
    """Each engine's name in turn, with all that it needs to open a window."""
    name = request.param
    if find_spec(name) is None:
        pytest.skip(f'{name} is not installed: pip install ".[{name}]"')
    settings = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    if name != "pygame":
        settings = request.getfixturevalue("display")
    for variable, value in settings.items():
        monkeypatch.setenv(variable, value)
    return name


@pytest.fixture
def stage(engine):
    stage = STAGES[engine]()
    yield stage
    stage.close()
