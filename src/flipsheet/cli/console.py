"""Printing. Names come from other people's files, so they are never read as markup."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import track
from rich.text import Text

from flipsheet.model.diagnostics import Diagnostic, printable

_Item = TypeVar("_Item")

stdout = Console(markup=False, emoji=False, highlight=False)
stderr = Console(markup=False, emoji=False, highlight=False, stderr=True)


def plain(value: object, style: str = "") -> Text:
    return Text(printable(str(value)), style)


def say(message: str) -> None:
    stdout.print(plain(message), soft_wrap=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def print_problems(
    errors: Iterable[Diagnostic] = (), warnings: Iterable[Diagnostic] = (), *, to: Console = stderr
) -> None:
    for label, style, problems in (("warning", "yellow", warnings), ("error", "bold red", errors)):
        for problem in problems:
            to.print(Text.assemble((f"{label}: ", style), str(problem)), soft_wrap=True)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, default=asdict))


@contextmanager
def working(description: str) -> Iterator[None]:
    """Show a spinner, where someone is watching."""
    with stderr.status(plain(description)):
        yield


def progress(items: Iterable[_Item], total: int, description: str) -> Iterable[_Item]:
    """Show a bar while `items` are gone through, where someone is watching."""
    hidden = not stderr.is_terminal
    return track(items, description, total, console=stderr, transient=True, disable=hidden)
