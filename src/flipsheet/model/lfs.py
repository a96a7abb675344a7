"""A clone made without Git LFS has a few lines of text in place of each large file."""

import re

_POINTER = re.compile(rb"version https://(?:git-lfs|hawser)\.github\.com/spec/v\d")

LFS_CAUSE = "this is a Git LFS pointer, not the file itself; install Git LFS and run `git lfs pull`"


def is_lfs_pointer(data: bytes) -> bool:
    return _POINTER.match(data) is not None
