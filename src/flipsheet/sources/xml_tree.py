"""XML text to elements, mending the faults that engines overlook."""

import codecs
import re
from contextlib import suppress
from functools import cached_property
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers import expat

from flipsheet.model import limits
from flipsheet.sources.report import Line
from flipsheet.sources.text import LineIndex, encoding_of, normalise, plain_spaces, syntax_hint
from flipsheet.sources.tree import Node, Tree

_PROLOG_PART = r"<!--.*?-->|<\?.*?\?>|<!DOCTYPE[^>[]*+(?:\[.*?\]\s*+)?>"
_OPENING_TAG = r"<([A-Za-z_][\w.:-]*)"
_ROOT = re.compile(rf"(?:\s+|{_PROLOG_PART})*+{_OPENING_TAG}", re.DOTALL)
# A file that declares itself XML is recognised despite stray text, so that the refusal can name it.
_DECLARED = r"\s*+(?=<\?xml)"
_DECLARED_ROOT = re.compile(rf"{_DECLARED}(?:[^<]+|{_PROLOG_PART})*+{_OPENING_TAG}", re.DOTALL)
_STRAY_TEXT = re.compile(rf"{_DECLARED}(?:\s+|{_PROLOG_PART})*+(?=[^<])", re.DOTALL)
_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w.-]+)""")
# What files that declare the first are really in, as browsers know too.
_WIDER_ENCODINGS = {"iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932"}
_ENTITY = re.compile(r"<!ENTITY", re.IGNORECASE)
# The parser copies a namespace into every name that is in it.
_LONG_NAMESPACE = re.compile(r"""(xmlns(?::[^\s=:]++)?\s*+=\s*+)(?:"[^"]{100,}+"|'[^']{100,}+')""")
_ATTRIBUTE_VALUE = re.compile(r'(?<=\w=")[^"\n]*+(?="[\s/>])')
_MENDABLE = re.compile(
    r"(?P<kept><!\[CDATA\[.*?(?:\]\]>|\Z))"
    r"|(?P<comment><!--.*?(?:-->|\Z))"
    r"|(?P<ampersand>&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);))"
    r"|(?P<tag><[^<>\x80-\U0010ffff]*+[^<>]++>)",
    re.DOTALL,
)


def declared_text(data: bytes) -> str | None:
    """The text in the encoding that an XML declaration names, if that is needed and fits."""
    if not (declared := _DECLARED_ENCODING.search(data, 0, 1000)):
        return None
    with suppress(ValueError, LookupError):
        name = codecs.lookup(declared[1].decode()).name
        # Editors save as UTF-8 without touching the declaration.
        if not name.startswith("utf") and "escape" not in name and encoding_of(data) != "utf_8":
            return normalise(data.decode(_WIDER_ENCODINGS.get(name, name)))
    return None


def root_tag(text: str) -> str | None:
    """The root element's name in lower case, found without parsing; None if this is not XML."""
    match = _ROOT.match(text) or _DECLARED_ROOT.match(text)
    return match[1].lower() if match else None


def children(element: Element, tag: str) -> list[Element]:
    """Those that have this lower-case tag, in any letter case and any namespace."""
    return [child for child in element if child.tag.rpartition("}")[2].lower() == tag]


class XmlDocument:
    def __init__(self, text: str, file: Line) -> None:
        self._file = file
        line_at = LineIndex(text).line_at
        if entity := _ENTITY.search(text):
            raise self._at(line_at(entity.start())).error(
                "XML entity declarations are refused, since they can expand without limit"
            )
        file.spend(limits.CONTAINERS, text.count("<") - text.count("</"))
        # Nothing before the root matters once the text is decoded, and that part has most faults.
        root = _ROOT.match(text)
        if root is None and (stray := _STRAY_TEXT.match(text)):
            raise self._at(line_at(stray.end())).error(
                "this is not valid XML: there is text before the root element"
            )
        start = root.start(1) - 1 if root else 0
        self._text = "\n" * text.count("\n", 0, start) + _LONG_NAMESPACE.sub(r'\1"_"', text[start:])
        try:
            self.root = fromstring(self._text)
        except (ParseError, ValueError):
            file.spend(limits.CONTAINERS, text.count("&"))
            self._text = _mend(self._text, root[1] if root else "")
            self.root = self._parse()

    @cached_property
    def root(self) -> Element:
        return self._parse()

    def release(self) -> None:
        """Free the elements, which are large. If a message needs them, they are parsed again."""
        del self.root
        vars(self).pop("_lines", None)

    def line(self, element: Element) -> int | None:
        return self._lines.get(element)

    def attributes(self, element: Element, animation: str | None = None) -> Node:
        """The element's attributes, as a table that is also the element's place for messages."""
        tree = Tree(self._file.report, lambda _: (self._file.path, self.line(element)))
        return Node(tree, element.attrib, tree.root({}), element.tag, animation)

    def _parse(self) -> Element:
        try:
            return fromstring(self._text)
        except ParseError as error:
            line = error.position[0]
            cause = expat.ErrorString(error.code) + syntax_hint(self._text, line)
            raise self._at(line).error(f"this is not valid XML: {cause}") from None
        except ValueError:
            raise self._file.error("this is not valid XML: it has broken characters") from None

    def _at(self, line: int) -> Line:
        return Line(self._file.report, self._file.path, line)

    @cached_property
    def _lines(self) -> dict[Element, int]:
        """A second pass, which only a message needs: ElementTree is fast but keeps no lines."""
        lines: list[int] = []
        parser = expat.ParserCreate()
        parser.StartElementHandler = lambda *_: lines.append(parser.CurrentLineNumber)
        with suppress(expat.ExpatError):
            parser.Parse(self._text, True)
        return dict(zip(self.root.iter(), lines, strict=False))


def _mend(text: str, root: str) -> str:
    """Drop comments and what follows the root, and escape bare & and <. Lines stay in place."""
    text = _MENDABLE.sub(_mend_part, text.replace("&nbsp;", " "))
    text = _ATTRIBUTE_VALUE.sub(lambda value: value[0].replace("<", "&lt;"), text)
    closing = text.find(f"</{root}>")
    nests = text.find(f"<{root}", text.find("<") + 1, max(0, closing)) >= 0
    if nests:
        closing = text.rfind(f"</{root}>")
    return text if closing < 0 else f"{text[:closing]}</{root}>"


def _mend_part(match: re.Match[str]) -> str:
    if match.lastgroup == "comment":
        return "\n" * match[0].count("\n")
    if match.lastgroup == "tag":
        return "<" + _MENDABLE.sub(_mend_part, plain_spaces(match[0][1:]))
    return "&amp;" if match.lastgroup == "ampersand" else match[0]
