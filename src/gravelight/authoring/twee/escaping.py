"""Writes an author's text so that SugarCube, and Twine's map, see only text."""

import re
from collections import defaultdict

from gravelight.authoring.twee import prose
from gravelight.core.events import Drawing, Paragraph, Verse
from gravelight.story.validation.text import Text, compile_text, on_one_line
from gravelight.story.validation.text_tags import layout_tags
from gravelight.story.vocabulary import Context

# Entities, not SugarCube's own quoting: Twine's map would find a link even inside that.
_MARKUP = re.compile(
    r"""[\[\]<>&$_|\\`]|^[:!*#=-]|\?(?=\w)|/(?=[/*%]|$)|^[/']|'$"""
    r"""|(?<=(['"@=^~{/-]))\1"""
)
_MARKS = {"italic": "//", "bold": "''"}


def escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: f"&#{ord(found[0])};", text)


def paragraphs(text: Text, context: Context) -> tuple[Paragraph, ...]:
    """Return a text's paragraphs. With no game here, what depends on one stays as written."""
    if not text.varies:
        return text.paragraphs(None)
    source, literal, position = text.source, "", 0
    for tag in layout_tags(source):
        literal += prose.escaped(source[position : tag.start]) + source[tag.start : tag.end]
        position = tag.end
    return compile_text(literal + prose.escaped(source[position:]), context).paragraphs(None)


def line(text: Text, context: Context) -> str:
    return " ".join(map(on_one_line, paragraphs(text, context)))


def styled(paragraph: Paragraph) -> str:
    """Write a paragraph in SugarCube's markup, which keeps line ends as verse does."""
    if isinstance(paragraph, Verse):
        return "\n".join(map(styled, paragraph.lines()))
    if isinstance(paragraph, Drawing):
        rows = "\n".join(map(escaped, paragraph.text.split("\n")))
        return f"<pre>{rows}</pre>"
    marks: dict[int, list[str]] = defaultdict(list)
    for each in paragraph.emphasis:
        marks[each.start].append(_MARKS[each.style])
        marks[each.end].insert(0, _MARKS[each.style])
    written, position = "", 0
    for offset in sorted(marks):
        # A style that ends and begins again at one place just goes on.
        changes = [mark for mark in marks[offset] if marks[offset].count(mark) == 1]
        written += escaped(paragraph.text[position:offset]) + "".join(changes)
        position = offset
    return written + escaped(paragraph.text[position:])
