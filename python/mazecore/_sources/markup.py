"""XML, for SVG and Tiled. No entity is expanded, and nothing is fetched."""

import re
from typing import TYPE_CHECKING

from .._base.errors import FormatError
from .input_file import InputFile

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


_DEEPEST = 100
_FIRST_TAG = re.compile(r"<(?:[\w.-]+:)?([A-Za-z][\w.-]*)[\s/>]")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)


def root_name(file: InputFile) -> str | None:
    """The name of the first element, or None if the file is not XML."""
    if not re.match(r"\s*<(\?xml|!DOCTYPE|!--|svg|map\s)", file.opening):
        return None
    tag = _FIRST_TAG.search(_COMMENT.sub("", file.opening))
    return tag[1] if tag else ""


def parse(file: InputFile) -> "Element":
    """Gives the root element. All names lose their prefixes."""
    from xml.etree.ElementTree import TreeBuilder
    from xml.parsers import expat

    builder, parser, depth = TreeBuilder(), expat.ParserCreate(), 0
    text = file.text.lstrip()
    skipped = file.text.count("\n", 0, len(file.text) - len(text))

    def fault(cause: str) -> FormatError:
        return FormatError(
            cause, parser.CurrentLineNumber + skipped, parser.CurrentColumnNumber + 1
        )

    def refuse_entity(*_: object) -> None:
        raise fault(
            "the file declares an XML entity, and none is ever expanded; write its text out"
        )

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > _DEEPEST:
            raise fault(f"the elements are nested more than {_DEEPEST} deep")
        if "xlink:href" in attributes:
            attributes.setdefault("href", attributes["xlink:href"])
        builder.start(name.rpartition(":")[2], attributes)

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(name.rpartition(":")[2])

    parser.specified_attributes = parser.buffer_text = True
    parser.EntityDeclHandler, parser.CharacterDataHandler = refuse_entity, builder.data
    parser.StartElementHandler, parser.EndElementHandler = start, end
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = f"truncated or damaged XML: {expat.ErrorString(error.code)}"
        raise FormatError(cause, error.lineno + skipped, error.offset + 1) from None
    return builder.close()
