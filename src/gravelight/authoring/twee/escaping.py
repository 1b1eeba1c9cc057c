"""Writes an author's text so that SugarCube, and Twine's map, see only text."""

import re
from collections import defaultdict

from gravelight.core.events import Paragraph
from gravelight.story.validation.text import Text, compile_text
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
    """Escape a text's paragraphs. Expressions have no values here, so they stay as written."""
    if text.varies:
        text = compile_text(text.source.replace("{", "{{").replace("}", "}}"), context)
    return text.paragraphs(None)


def line(text: Text, context: Context) -> str:
    return " ".join(each.text for each in paragraphs(text, context))


def styled(paragraph: Paragraph) -> str:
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
