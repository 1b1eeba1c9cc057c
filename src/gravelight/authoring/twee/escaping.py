"""Writes an author's text so that SugarCube, and Twine's map, see only text."""

import re
from collections import defaultdict

from gravelight.authoring.twee import prose
from gravelight.authoring.twee.residue import code_in
from gravelight.core.events import Drawing, Paragraph, Verse
from gravelight.story.text_tags import layout_tags
from gravelight.story.validation.text import Text, compile_text, on_one_line
from gravelight.story.vocabulary import Context

# Entities, not SugarCube's own quoting: Twine's map would find a link even inside that.
_MARKUP = re.compile(
    r"""[\[\]<>&$_|\\`]|^[:!*#=-]|\?(?=\w)|/(?=[/*%]|$)|^[/']|'$"""
    r"""|(?<=(['"@=^~{/-]))\1"""
)
_OTHER_FORMATS = re.compile(r"\((?=(?:set|if|print|link[\w-]*):)")  # lest an import report it
_LINK_MARKUP = re.compile(r"""["\\\[\]|<>]|&#?\w+;|\$[A-Za-z]|//|''""")
# Words alone give a value only if they end with one of the browser's own names.
_ONLY_WORDS = re.compile(
    r"(?!typeof |.*\.\w|.*\b(?:length|origin|Infinity|NaN|[a-z]+[A-Z]\w*)$)"
    r"[^\W\d_]++(?:(?:[ ,:.!?…’-]++|'(?=\w))[^\W\d_]*+)*+"
)
# Two words in a row are no JavaScript, unless one is a keyword.
_WORD = (
    r"(?!(?:to|is|isnot|n?eq|[gl]te?|and|or|not|n?def|in|of|new|void|typeof|instanceof|delete|do"
    r"|else|case|var|let|const|function|async|await|class|throw|return|yield|get|set)\b)\w+"
)
_TWO_BARE_WORDS = re.compile(rf"[^'`/]*?\b{_WORD} \$?{_WORD}")
_MARKS = {"italic": "//", "bold": "''"}


def escaped(text: str) -> str:
    written = _MARKUP.sub(lambda found: f"&#{ord(found[0])};", text)
    return _OTHER_FORMATS.sub(lambda found: f"&#{ord(found[0])};", written)


def link_label(label: str) -> str:
    """Write a link's label, which SugarCube runs as JavaScript and shows as it is if that fails."""
    is_inert = _ONLY_WORDS.fullmatch(label) or _TWO_BARE_WORDS.match(label)
    if is_inert and not (_LINK_MARKUP.search(label) or code_in(label)):
        return label
    quoted = re.sub(r"""["\\\[\]|<>]""", lambda found: f"\\x{ord(found[0]):02x}", label)
    return f'"{quoted}"'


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
