"""`@insert`, `@include`, `@push` and `@addpath`, which Dabsic and INI share."""

import re

from flipsheet.formats.lapin.entries import Entry
from flipsheet.formats.lapin.evaluation import Evaluator
from flipsheet.formats.lapin.expressions import ExpressionParser
from flipsheet.formats.lapin.files import DefinitionFile
from flipsheet.formats.lapin.scanner import Scanner
from flipsheet.formats.reading.report import Place
from flipsheet.model.diagnostics import did_you_mean, quoted

# A word before the path names the file's syntax, as in `@insert ini "settings.txt"`.
DIRECTIVE = re.compile(r'@([A-Za-z]++)(?:[^\S\n]++([a-z]++)(?=[^\S\n]++@?"))?')

_KINDS = ("insert", "include", "push", "addpath")


def parse_directive(scanner: Scanner, file: DefinitionFile, entry: Entry) -> None:
    """Obey a directive that stands among the fields of `entry`, or as its value."""
    _obey(scanner, file, entry, as_item=False)


def parse_item_directive(scanner: Scanner, file: DefinitionFile, array: Entry) -> None:
    """Obey a directive that stands among the items of `array`."""
    _obey(scanner, file, array, as_item=True)


def _obey(scanner: Scanner, file: DefinitionFile, entry: Entry, *, as_item: bool) -> None:
    place = scanner.here()
    if not (match := scanner.take(DIRECTIVE)):
        raise scanner.expected('a directive such as @insert "file"')
    kind, syntax = match[1].lower(), match[2]
    if kind not in _KINDS:
        raise place.error(f"there is no directive @{match[1][:40]}{did_you_mean(kind, _KINDS)}")
    # Unlike other expressions it is worked out now, from what has been read so far.
    argument = ExpressionParser(scanner, file).parse()
    name = Evaluator(file.tree_root).evaluate(argument, Entry(place, entry, f"@{kind}"))
    if not isinstance(name, str):
        raise place.error(f"@{kind} takes a path in double quotes")

    if kind == "addpath":
        file.add_path(name, place)
    elif kind == "include":
        file.insert(name, file.tree_root, place, syntax)
    elif kind == "insert":
        file.insert(name, entry.append(place) if as_item else entry, place, syntax)
    else:
        pushed = Entry(place, entry)
        file.insert(name, pushed, place, syntax)
        _splice(pushed, entry, name, place)


def _splice(pushed: Entry, array: Entry, name: str, place: Place) -> None:
    if pushed.items is None and pushed.value is None:
        place.warn(f"{quoted(name)} holds no array, so there is nothing to push")
        return
    if array.items is None:
        array.items = []
    for item in [pushed] if pushed.items is None else pushed.items:
        item.parent = array
        array.items.append(item)
