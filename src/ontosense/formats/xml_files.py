"""Reads XML without fetching anything, and without letting entities blow it up."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from html import escape
from typing import TYPE_CHECKING

from ontosense.formats.files import Source
from ontosense.formats.limits import DEEPEST, ENTITY_GROWTH, LONGEST_ENTITY

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element
    from xml.parsers.expat import XMLParserType

_PROLOG = re.compile(
    r"""(?: \s++ | <\?.*?\?> | <!--.*?--> | <!(?!--) (?:[^<>"']++|"[^"]*+"|'[^']*+')*+ >?
    | %[\w.-]+; | \]\s*> )*+""",
    re.VERBOSE | re.DOTALL,
)
_START_TAG = re.compile(r"<(?:[\w.-]+:)?([\w.-]+)[\s>]")
_USE = re.compile(r"&(?!(?:amp|quot|apos|lt|gt);)([^\s&#;]++);")
_NOT_PLAIN = re.compile(_USE.pattern + r"|(?s:<!\[CDATA\[(.*?)\]\]>|<!--.*?-->|<\?.*?\?>)")


def root_name(source: Source) -> str:
    """The name of the root element without its prefix; empty if the file is not XML."""
    found = _START_TAG.match(source.head, _before_root(source.head))
    return found[1] if found else ""


def _before_root(text: str) -> int:
    return found.end() if (found := _PROLOG.match(text)) else 0


def plain_xml(source: Source) -> str:
    """The root element, checked, with its entities and CDATA spelled out and with no comments.

    What is left is safe for a parser that knows less of XML, and means the same to it.
    """
    from xml.parsers import expat

    text = source.text().lstrip().replace("\r\n", "\n")
    parser = expat.ParserCreate()
    nesting, entities = _Nesting(parser, source), _Entities(parser, source, text)
    parser.StartElementHandler, parser.EndElementHandler = nesting.enter, nesting.leave
    parser.EntityDeclHandler = entities.declare
    _feed(parser, text, source, final=True)
    return _NOT_PLAIN.sub(entities.spelled_out, text[_before_root(text) :])


def elements(source: Source, names: Collection[str]) -> Iterator[tuple[int, "Element"]]:
    """Streams the outermost elements of these names, with their lines. Prefixes are dropped."""
    from xml.etree.ElementTree import TreeBuilder
    from xml.parsers import expat

    parser = expat.ParserCreate()
    parser.buffer_text = True
    builder = TreeBuilder()
    nesting = _Nesting(parser, source)
    open_lines: list[int] = []
    finished: list[tuple[int, Element]] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        nesting.enter()
        tag = tag.rpartition(":")[2]
        if open_lines or tag in names:
            open_lines.append(parser.CurrentLineNumber)
            builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal builder
        nesting.leave()
        if open_lines:
            line, element = open_lines.pop(), builder.end(tag.rpartition(":")[2])
            if not open_lines:
                finished.append((line, element))
                builder = TreeBuilder()

    def data(text: str) -> None:
        if open_lines:
            builder.data(text)

    def refuse(*_: object) -> None:
        raise source.error("this format has no XML entities.", parser.CurrentLineNumber)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = data, refuse
    parser.SkippedEntityHandler = refuse  # One that a DTD, which is never fetched, may define.
    for place, block in enumerate(source.blocks()):
        _feed(parser, block if place else block.lstrip(), source, final=False)
        yield from finished
        finished.clear()
    _feed(parser, "", source, final=True)
    yield from finished


class _Entities:
    """Ontologies abbreviate IRIs with entities, so short ones must pass."""

    def __init__(self, parser: "XMLParserType", source: Source, text: str) -> None:
        self._parser, self._source = parser, source
        self._values: dict[str, str] = {}
        self._uses = Counter(_USE.findall(text) if "<!ENTITY" in text else ())
        self._room = ENTITY_GROWTH * len(text) + (1 << 20)

    def declare(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        inner = _USE.findall(value or "")
        size = len(value or "") + sum(len(self._values.get(it, "")) for it in inner)
        is_plain = not is_parameter and self._values.keys() >= set(inner)
        if value is None or "<" in value or not is_plain or size > LONGEST_ENTITY:
            raise self._source.error(
                f"an XML entity must be plain text of at most {LONGEST_ENTITY} characters, and "
                "may use only those before it.",
                self._parser.CurrentLineNumber,
            )
        quoted = value.replace('"', "&quot;").replace("'", "&apos;")
        self._values[name] = _NOT_PLAIN.sub(self.spelled_out, quoted)
        self._room -= self._uses[name] * len(self._values[name])
        if self._room < 0:
            raise self._source.error(
                f"XML entities may make a file at most {ENTITY_GROWTH} times as long."
            )

    def spelled_out(self, found: re.Match[str]) -> str:
        return self._values.get(found[1], found[0]) if found[1] else escape(found[2] or "")


class _Nesting:
    def __init__(self, parser: "XMLParserType", source: Source) -> None:
        self._parser, self._source, self._depth = parser, source, 0

    def enter(self, *_: object) -> None:
        self._depth += 1
        if self._depth > DEEPEST:
            line = self._parser.CurrentLineNumber
            raise self._source.error(f"elements may nest at most {DEEPEST} deep.", line)

    def leave(self, *_: object) -> None:
        self._depth -= 1


def _feed(parser: "XMLParserType", text: str, source: Source, *, final: bool) -> None:
    from xml.parsers import expat

    try:
        parser.Parse(text, final)
    except expat.ExpatError as error:
        raise source.error(
            f"not well-formed XML ({expat.ErrorString(error.code)}). Is the file cut off?",
            error.lineno,
        ) from None
