"""Printing. Names come from other people's files, so they are never read as markup."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, TypeVar

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Column, Table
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


def print_table(headers: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Columns that no row fills are left out, to leave the names room."""
    filled = [at for at in range(len(headers)) if any(row[at] != "" for row in rows)]
    table = Table(*(Column(headers[at], overflow="fold") for at in filled), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(plain(row[at]) for at in filled))
    if rows:
        stdout.print(table)


def passes_in_words(repeat: int | None) -> str:
    return {None: "for ever", 1: "once"}.get(repeat, f"{repeat} times")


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
