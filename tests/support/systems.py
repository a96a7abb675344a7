"""What a test needs and not every system or disk has. Without it, the test skips and says why."""

import os
import sys
from contextlib import suppress

import pytest


def link(path, target):
    """Make a symbolic link. Windows allows that only to some users, and wine makes none."""
    with suppress(OSError):
        path.symlink_to(target, target_is_directory=os.path.isdir(path.parent / target))
    if not path.is_symlink():
        pytest.skip("needs symbolic links, which cannot be made here")


def ignores_case(folder):
    return os.path.exists(str(folder).swapcase())


def need_case_to_matter(folder):
    if ignores_case(folder):
        pytest.skip("needs a disk that tells upper from lower case")


def needs_linux(what):
    return pytest.mark.skipif(sys.platform != "linux", reason=f"needs Linux's {what}")


def needs_posix(what):
    return pytest.mark.skipif(os.name != "posix", reason=f"needs {what}, which Windows lacks")
