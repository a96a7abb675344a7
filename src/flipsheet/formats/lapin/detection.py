"""Tells a LibLapin sprite from other text, and its syntaxes from one another."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any

from flipsheet.formats.reading.source import Source
from flipsheet.sources.tree import in_lower_case

_OWN_KEYS = ("ressourcefile", "initialanimation")
_ASSIGNED = r"\b{}[^\S\n]*+="
_OWN_KEY = re.compile(_ASSIGNED.format("(?:ressourcefile|initialanimation)"))
_ANIMATION_PARTS = (
    re.compile(r"\[[^\S\n]*+animations\b"),
    re.compile(_ASSIGNED.format("frame")),
    re.compile(_ASSIGNED.format("position")),
)
_INSERT = re.compile(r'@in(?:sert|clude)\s++@?"[^"\n]{1,200}\.(?:dab|sic|dabsic|ini|json)"')
_BLOCK_COMMENT = re.compile(r"\[\*.*?(?:\*\]|\Z)|#/.*?(?:/#|\Z)", re.DOTALL)
_SIGNIFICANT_LINE = re.compile(r"^[^\S\n]*+([^\s#;'].*)", re.MULTILINE)
_STATEMENT = re.compile(r"[\w.\[\]]++\s*+=|[\[{]\s*+!?\w|@[a-z]")
_JSON_ARRAY = re.compile(r'\s*+\[\s*+(?:[-\[{"]|[0-9.]++\s*+,)')
_INI_SIGN = re.compile(
    r"^[^\S\n]*+(?:\[[^\S\n]*+\w[\w.]*+(?:\[\d++\][\w.]*+)*+[^\S\n]*+\]|\[\w++\.|\w++\.[\w.]++ *+="
    r"|;|#(?!!))",
    re.MULTILINE,
)
_DABSIC_SIGN = re.compile(
    r"^[^\S\n]*+(?:\[\w++(?:[^\S\n]*+$|[^\S\n]++[^]\s])|[]{}'=]|\[[*!])", re.MULTILINE
)
_SAMPLE = 64 * 1024


def is_sprite_text(source: Source) -> bool:
    if source.is_json:
        return False
    text = source.text.lower()
    # Plain searches first, since they are many times faster and most files have none of these.
    has_keys = (
        (any(key in text for key in _OWN_KEYS) and _OWN_KEY.search(text))
        or ("@in" in text and _INSERT.search(text))
        or ("animations" in text and all(part.search(text) for part in _ANIMATION_PARTS))
    )
    if not has_keys:
        return False
    # Prose or a program that quotes a sprite starts otherwise. One line may be a slip.
    lines = _SIGNIFICANT_LINE.finditer(_BLOCK_COMMENT.sub("", text[:_SAMPLE]))
    return any(_STATEMENT.match(line[1]) for line in islice(lines, 2))


def is_sprite_table(fields: Mapping[str, Any]) -> bool:
    first_animation = next(iter(in_lower_case(fields.get("animations")).values()), None)
    return any(key in fields for key in _OWN_KEYS) or (
        {"frame", "position"} <= in_lower_case(first_animation).keys()
    )


def syntax_of(source: Source) -> str:
    """The syntax with the most signs in the text. A flat list of keys leaves it to the suffix."""
    if source.is_json or _JSON_ARRAY.match(source.text):
        return "json"
    # A block comment counts, but what it holds does not.
    sample = _BLOCK_COMMENT.sub(lambda comment: comment[0][:2], source.text[:_SAMPLE])
    # Brackets outweigh comments, which people bring along from other languages.
    ini, dabsic = (
        sum(1 if sign.strip() in "#;'" else 100 for sign in signs.findall(sample))
        for signs in (_INI_SIGN, _DABSIC_SIGN)
    )
    if ini == dabsic:
        return "ini" if source.suffix == ".ini" else "dabsic"
    return "ini" if ini > dabsic else "dabsic"
