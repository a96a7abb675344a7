"""Bytes to text, however an editor saved them."""

import codecs
import re

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w.-]+)""")
_ODD_SPACES = "\xa0\u2007\u2009\u202f\u3000"
_STRING_OR_ODD_SPACE = re.compile(rf'("(?:[^"\\\n]|\\.)*+"?)|[{_ODD_SPACES}\u200b\ufeff]')
_CURLY_QUOTES = re.compile("[\u2018\u2019\u201c\u201d\u201e]")


def decode_text(data: bytes) -> str:
    """The text, with no byte-order mark, and with line ends as a bare newline."""
    return normalise(_decode(data))


def normalise(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def plain_spaces(text: str) -> str:
    """Turn no-break spaces, as pasted from web pages, into plain ones outside double quotes."""
    if text.isascii():
        return text
    return _STRING_OR_ODD_SPACE.sub(lambda match: match[1] or " ", text)


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def syntax_hint(text: str, line: int | None) -> str:
    """The end of a syntax error's message, where its line shows a cause that is hard to see."""
    lines = text.split("\n", line or 0)
    if line and line <= len(lines) and _CURLY_QUOTES.search(lines[line - 1]):
        return '; this line has curly quotes, where plain ones (") are needed'
    return ""


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # Every format starts with ASCII, which shows UTF-16 without its mark by the zeros.
    for zeros, letters, encoding in ((1, 0, "utf-16-le"), (0, 1, "utf-16-be")):
        if data[zeros:4:2] == b"\0\0" and 0 not in data[letters:4:2]:
            return data.decode(encoding, "replace")
    # Editors save as UTF-8 without touching the declaration, and other encodings hardly ever pass
    # for it, so it goes first.
    declared = _DECLARED_ENCODING.search(data, 0, 1000)
    for encoding in ("utf-8", declared[1].decode() if declared else "utf-8"):
        try:
            if not encoding.lower().startswith(("utf-16", "utf-32")):
                return data.decode(encoding)
        except (ValueError, LookupError):
            continue
    return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
