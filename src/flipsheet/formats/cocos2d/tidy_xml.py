"""A short cut for XML as exporters write it, where building elements is half the cost of a load."""

import re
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


def parse_tidy_xml(text: str) -> Any:
    """The root value; None at the first thing out of the ordinary, which needs a real parser."""
    start, end = _START.match(text), text.rfind("</plist>")
    if start is None or "&" in text:
        return None
    roots: list[Any] = []
    holder: Any = roots
    outer: list[Any] = []
    body = text[start.end() : end].rstrip()
    for token in _TOKEN.finditer(body):
        key, string, tag, integer, real, unexpected = token.groups()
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
            holder[intern(key)] = value  # Every frame has the same keys.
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
