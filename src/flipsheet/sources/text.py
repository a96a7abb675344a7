"""Bytes to text, however an editor saved them."""

import codecs
import re
from itertools import accumulate

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w.-]+)""")
# What files that declare the first are really in, as browsers know too.
_WIDER_ENCODINGS = {"iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932"}
_ODD_SPACES = "\xa0\u2007\u2009\u202f\u3000"
_STRING_OR_ODD_SPACE = re.compile(rf'("(?:[^"\\\n]|\\.)*+"?)|[{_ODD_SPACES}\u200b\ufeff]')
_FILE_SUFFIX = re.compile(r"\.\w{2,8}\Z")
_ESCAPED_TEXT = re.compile(r'(?:[^\\]|\\[btnfr"/\\]|\\u[\da-fA-F]{4}|\\U[\da-fA-F]{8})*+')
_BLOCK_LENGTH = 4096
_CURLY_QUOTES = re.compile("[\u2018\u2019\u201c\u201d\u201e]")


def decode_text(data: bytes) -> str:
    """The text, with no byte-order mark, and with line ends as a bare newline."""
    return normalise(_decode(data))


def normalise(text: str) -> str:
    text = text.lstrip("\ufeff\u200b").rstrip("\0\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def plain_spaces(text: str) -> str:
    """Turn no-break spaces, as pasted from web pages, into plain ones outside double quotes."""
    if text.isascii():
        return text
    return _STRING_OR_ODD_SPACE.sub(lambda match: match[1] or " ", text)


def plain_slashes(string: str) -> str:
    """Give forward slashes to a Windows path that was typed where a backslash is an escape."""
    is_path = _FILE_SUFFIX.search(string[-9:]) and not _ESCAPED_TEXT.fullmatch(string)
    return string.replace("\\", "/") if is_path else string


class LineIndex:
    """Finds the line of an offset, without counting from the top for each of many messages."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._first_lines: list[int] = []

    def line_at(self, offset: int) -> int:
        text = self._text
        if not self._first_lines:
            starts = range(0, len(text), _BLOCK_LENGTH)
            breaks = (text.count("\n", start, start + _BLOCK_LENGTH) for start in starts)
            self._first_lines = list(accumulate(breaks, initial=1))
        block = offset // _BLOCK_LENGTH
        return self._first_lines[block] + text.count("\n", block * _BLOCK_LENGTH, offset)


def line_of(text: str, number: int) -> str:
    """Empty past the end."""
    match = re.match(rf"(?:.*+\n){{{number - 1}}}+(.*)", text)
    return match[1] if match else ""


def syntax_hint(text: str, line: int | None) -> str:
    """The end of a syntax error's message, where its line shows a cause that is hard to see."""
    if line and _CURLY_QUOTES.search(line_of(text, line)):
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
            name = codecs.lookup(encoding).name
            if not name.startswith(("utf-16", "utf-32")) and "escape" not in name:
                return data.decode(_WIDER_ENCODINGS.get(name, name))
        except (ValueError, LookupError):
            continue
    return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
