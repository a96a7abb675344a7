"""Typed access to parsed data, with messages that name the key and its line."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from flipsheet.model import limits
from flipsheet.model.diagnostics import FlipsheetError, did_you_mean, near_match, quoted
from flipsheet.sources.report import Place, Report

Address = tuple[str | int, ...]
"""The keys and indexes that lead from the root to a value."""

_Choice = TypeVar("_Choice")

_TABLE, _LIST = (dict, Mapping), (list, tuple)
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_NEAR_ENOUGH_FOR_A_TYPO = 0.8
# No table of settings is longer, and searching one for each of its frames would take an age.
_MOST_KEYS_SEARCHED = 100


class RepeatedKeys(dict[str, Any]):
    """A table that was written with a key twice. Look-ups find the later value."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


@dataclass(slots=True)
class Tree:
    """What the nodes of one document share."""

    report: Report
    locate: Callable[[Address], tuple[str, int | None]]

    def root(self, value: Any) -> Node:
        return Node(self, value, None, "", None)


class Node(Place):
    """A value in a tree of dicts, lists and scalars. Asking for the wrong type is a refusal."""

    __slots__ = ("key", "parent", "tree", "value")

    def __init__(
        self, tree: Tree, value: Any, parent: Node | None, key: str | int, animation: str | None
    ) -> None:
        self.tree = tree
        self.report = tree.report
        self.value = value
        self.parent = parent
        self.key = key
        self.animation = animation

    @property
    def address(self) -> Address:
        return () if self.parent is None else (*self.parent.address, self.key)

    @property
    def label(self) -> str:
        """What a message calls this value."""
        if self.parent is None:
            return "the file"
        if isinstance(self.key, int):
            return f"item {self.key + 1} of {self.parent.label}"
        return quoted(self.key)

    def locate(self) -> tuple[str, int | None]:
        return self.tree.locate(self.address)

    def about(self, animation: str) -> Node:
        """The same value, with messages from it and below it naming `animation`."""
        return Node(self.tree, self.value, self.parent, self.key, animation)

    def expected(self, what: str) -> FlipsheetError:
        return self.error(f"{self.label} must be {what}, not {_describe(self.value)}")

    # Tables and lists

    @property
    def is_table(self) -> bool:
        return isinstance(self.value, _TABLE)

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, _LIST)

    def within(self, limit: limits.Limit) -> Node:
        """Itself, unless it is a table or a list with more members than the limit."""
        if self.is_table or self.is_list:
            self.check(limit, len(self.value), self.label)
        return self

    def get(self, key: str) -> Node | None:
        """The value under `key`, or failing that in another case; None if absent or null."""
        table = self._table()
        if key not in table:
            lower = key.lower()
            for each in islice(table, _MOST_KEYS_SEARCHED):
                if isinstance(each, str) and len(each) == len(key) and each.lower() == lower:
                    key = each
                    break
        value = table.get(key)
        return None if value is None else Node(self.tree, value, self, key, self.animation)

    def optional(self, key: str, default: Any) -> Node:
        return self.get(key) or Node(self.tree, default, self, key, self.animation)

    def __getitem__(self, key: str) -> Node:
        if node := self.get(key):
            return node
        typo = near_match(key, map(str, self._table()), _NEAR_ENOUGH_FOR_A_TYPO)
        hint = f"; is {quoted(typo)} a misspelling of it?" if typo and typo != key else ""
        named_already = self.parent is None or self.key == self.animation
        where = "" if named_already else f" from {self.label}"
        raise self.error(f"{quoted(key)} is missing{where}{hint}")

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None

    def items(self, *, with_repeats: bool = False) -> Iterator[tuple[str, Node]]:
        table = self._table()
        repeats = with_repeats and isinstance(table, RepeatedKeys)
        if repeats:
            self.spend(limits.LIST_ITEMS, len(self.value.pairs))
        for key, value in self.value.pairs if repeats else table.items():
            yield str(key), Node(self.tree, value, self, str(key), self.animation)

    def elements(self, count: int | None = None) -> list[Node]:
        if not self.is_list or count not in (None, len(self.value)):
            raise self.expected("a list" if count is None else f"a list of {count} values")
        self.spend(limits.LIST_ITEMS, len(self.value))
        return [Node(self.tree, each, self, i, self.animation) for i, each in enumerate(self.value)]

    def unknown_keys(self, known: Collection[str]) -> Iterator[tuple[str, Node]]:
        lower = {key.lower() for key in known}
        return ((key, node) for key, node in self.items() if key.lower() not in lower)

    def warn_of_typos(self, known: Collection[str]) -> None:
        """For formats that ignore unknown keys: warn of those that are nearly a `known` one."""
        for key, node in self.unknown_keys(known):
            if not self.report.may_search(known):
                return
            if match := near_match(key, known, _NEAR_ENOUGH_FOR_A_TYPO):
                node.warn(f"unknown key {quoted(key)} is ignored; did you mean {quoted(match)}?")

    def _table(self) -> Mapping[str, Any]:
        value = self.value
        if type(value) is dict or isinstance(value, Mapping):
            return value
        raise self.expected("a table of keys and values")

    # Scalars

    def text(self) -> str:
        if isinstance(self.value, str):
            return self.value
        if type(self.value) is int and abs(self.value) < 2**64:  # A name such as 7, without quotes.
            return str(self.value)
        raise self.expected("text")

    def number(self, *, least: float = -math.inf) -> float:
        """A finite number, which may be written as text."""
        try:
            number = math.nan if isinstance(self.value, bool) else float(self.value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not math.isfinite(number):
            has_comma = isinstance(self.value, str) and "," in self.value
            raise self.expected("a number" + " with a decimal point and no comma" * has_comma)
        if number < least:
            raise self.expected(f"at least {least:g}")
        return number

    def positive(self) -> float:
        if (number := self.number()) <= 0:
            raise self.expected("more than 0")
        return number

    def integer(self, *, least: float = -math.inf) -> int:
        """A whole number, which may be written `85.0` or as text."""
        if not (number := self.number(least=least)).is_integer():
            raise self.expected("a whole number")
        return int(number)

    def coordinate(self, *, least: float = -math.inf) -> float:
        """A distance in pixels, within the limit. Whole ones come back as int."""
        number = self.number(least=least)
        if abs(number) > limits.COORDINATE.most:
            raise self.error(f"{self.label} is past {limits.COORDINATE}")
        return int(number) if number.is_integer() else number

    def pixels(self, *, least: float = -math.inf) -> int:
        """A distance rounded to whole pixels."""
        return math.floor(self.coordinate(least=least) + 0.5)

    def flag(self) -> bool:
        if isinstance(self.value, bool | int | float) and self.value in (0, 1):
            return bool(self.value)
        if isinstance(self.value, str) and (word := self.value.strip().lower()) in _FLAGS:
            return _FLAGS[word]
        raise self.expected("true or false")

    def choice(self, meanings: Mapping[str, _Choice]) -> _Choice:
        """The meaning of one of several words, in any letter case."""
        word = self.text().strip()
        for known, meaning in meanings.items():
            if known.casefold() == word.casefold():
                return meaning
        raise self.error(
            f"{self.label} must be {one_of(meanings)}, not {quoted(word)}"
            + did_you_mean(word, meanings)
        )

    def data(self, depth: int = 0) -> Any:
        """A copy as free data for the game, which the file's own tree cannot change later."""
        self.check(limits.NESTING, depth, "this data")
        if self.is_table:
            return {key: node.data(depth + 1) for key, node in self.items()}
        return [node.data(depth + 1) for node in self.elements()] if self.is_list else self.value


def in_lower_case(table: Any) -> dict[str, Any]:
    """A bare table's first keys, to recognise a format by; empty for any other value."""
    pairs = islice(table.items(), _MOST_KEYS_SEARCHED) if isinstance(table, Mapping) else ()
    return {str(key).lower(): value for key, value in pairs}


def one_of(words: Iterable[str]) -> str:
    *others, last = map(quoted, words)
    return f"{', '.join(others)} or {last}" if others else last


def _describe(value: Any) -> str:
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if value is None or isinstance(value, bool):
        return {None: "nothing", True: "true", False: "false"}[value]
    return str(value) if isinstance(value, int | float) else quoted(value)
