"""A short cut for XML as exporters write it, where building elements is half the cost of a load."""

import re
from collections.abc import Iterator
from itertools import chain
from sys import intern
from typing import Any

from flipsheet.model import limits

_START = re.compile(r'(?:<[?!][^<>]*+>|\s)*+<plist(?: version="1.0")?>')
# A key if there is one; then a string, a number, a lone tag, or something that is none of those.
_TOKEN = re.compile(
    r"\s*+(?:<key>([^<]++)</key>\s*+|)"
    r"(?:<string>([^<]*+)</string>|(</?[a-z]++/?>)(?![-\d])"
    r"|<integer>(-?\d{1,18})</integer>|<real>(-?\d++(?:\.\d++)?)</real>|(.).*)",
    re.DOTALL | re.ASCII,
)
_CLOSING_TAGS: dict[type, str] = {dict: "</dict>", list: "</array>"}
_BLOCK_LENGTH = 32_768


def parse_tidy_xml(text: str) -> Any:
    """The root value; None at the first thing out of the ordinary, which needs a real parser."""
    start, end = _START.match(text), text.rfind("</plist>")
    if start is None or "&" in text:
        return None
    roots: list[Any] = []
    holder: Any = roots
    outer: list[Any] = []
    tokens = chain.from_iterable(map(_tokens, _blocks(text[start.end() : end])))
    for _, key, string, tag, integer, real, unexpected in tokens:
        if string and key and type(holder) is dict:  # Most are.
            holder[intern(key)] = string  # Every frame has the same keys.
            continue
        value: Any
        if not tag:
            if unexpected:
                return None
            value = int(integer) if integer else float(real) if real else string
        elif tag in ("<true/>", "<false/>"):
            value = tag == "<true/>"
        elif tag in ("<dict>", "<dict/>"):
            value = {}
        elif tag == "<array>":
            value = []
        elif tag == "<array/>":
            value = ()  # Every frame has one, and lists would keep the garbage collector busy.
        elif tag == _CLOSING_TAGS[type(holder)] and outer and not key:
            holder = outer.pop()
            continue
        else:
            return None

        if key and type(holder) is dict:
            holder[intern(key)] = value
        elif not key and type(holder) is list:
            holder.append(value)
        else:
            return None
        if tag in ("<dict>", "<array>"):
            outer.append(holder)
            holder = value
            if len(outer) >= limits.NESTING.most:
                return None
    return roots[0] if len(roots) == 1 and not outer and end > 0 else None


def _blocks(body: str) -> Iterator[str]:
    """Cut before a key, and short enough that a block's tokens stay in the processor's cache."""
    start = 0
    while (end := body.find("<key>", start + _BLOCK_LENGTH)) >= 0:
        yield body[start:end]
        start = end
    yield body[start:]


def _tokens(block: str) -> Iterator[tuple[str, ...]]:
    """The gap before each token, and its groups. One flat list is quicker than match objects."""
    parts = iter(_TOKEN.split(block.rstrip()))
    return zip(*[parts] * (1 + _TOKEN.groups), strict=False)
