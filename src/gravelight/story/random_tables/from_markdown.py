"""Reads the tables and lists of a Markdown file, each named by the heading above it."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from gravelight.story.random_tables.drafts import RANGE, Draft, DraftRow, dice_in, without_dice
from gravelight.story.random_tables.grids import draft_of_grid

_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n)(?:.*\n)*?---$", re.MULTILINE)
_NUMBERED = re.compile(rf"(?P<range>{RANGE.pattern})(?:(?P<mark>\s*[:.)|]|\s[-–—])\s+|\s+)(?=\S)")
_BREAKS = {"softbreak": "\n", "hardbreak": "\n", "html_inline": " "}

Line = tuple[int, str]


def read_markdown(text: str, blank: Draft) -> list[Draft]:
    """Prose between the tables is passed over."""
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    document = SyntaxTreeNode(MarkdownIt().enable("table").parse(text))
    drafts: list[Draft] = []
    lines: list[Line] = []  # of the lists under the present heading
    for block in document.children:
        if block.type == "heading":
            drafts += _listed(blank, lines)
            title, lines = _words(block), []
            blank = Draft(blank.file, _line(block), without_dice(title), [], dice_in(title))
        elif block.type == "table":
            (_, header), *grid = (
                (_line(row), [_words(cell) for cell in row.children])
                for part in block.children
                for row in part.children
            )
            grid = [(line, cells) for line, cells in grid if any(cells)]
            drafts.append(draft_of_grid(blank, header, grid))
        elif block.type in ("bullet_list", "ordered_list"):
            lines += _items(block)
        elif block.type == "paragraph":
            lines += _numbered_lines(block)
    return [*drafts, *_listed(blank, lines)]


def _line(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 1


def _words(node: SyntaxTreeNode) -> str:
    """Return a node's text without its markup. Its lines stay apart."""
    if node.children:
        apart = "\n" if node.children[0].block else ""
        return apart.join(map(_words, node.children))
    return _BREAKS.get(node.type) or ("" if node.is_nested else node.content)


def _items(block: SyntaxTreeNode) -> Iterator[Line]:
    # A list may have "1." before every item, and leave the counting to whatever shows it.
    is_counted = len({item.info for item in block.children}) > 1 or len(block.children) == 1
    for item in block.children:
        first, *more = _words(item).split("\n")
        is_numbered = item.info and (is_counted or any(map(_is_marked, more)))
        line, text = _line(item), f"{item.info}. {first}" if is_numbered else first
        for number, each in enumerate(more, line + 1):
            if _is_marked(each):  # Markdown takes "2-3. Rain" for more of the item above
                yield line, text
                line, text = number, each
            else:
                text += f" {each}"
        if text.strip():
            yield line, text


def _numbered_lines(paragraph: SyntaxTreeNode) -> list[Line]:
    """Return the lines of a paragraph, if they are rows such as "1-3 Rain" and not prose."""
    lines = list(enumerate(_words(paragraph).split("\n"), _line(paragraph)))
    numbered = [each for each in lines if _NUMBERED.match(each[1])]
    are_rows = len(numbered) > 1 or (numbered == lines and _is_marked(lines[0][1]))
    return lines[lines.index(numbered[0]) :] if are_rows else []


def _is_marked(text: str) -> bool:
    """Say whether a line starts with what must be a range: "3: Rain", but not "3 wolves"."""
    found = _NUMBERED.match(text)
    return bool(found and (found["mark"] or found["range"] != found["first"]))


def _listed(blank: Draft, lines: list[Line]) -> list[Draft]:
    found = [_NUMBERED.match(text) for _, text in lines]
    is_mostly_marked = 2 * sum(_is_marked(text) for _, text in lines) > len(lines)
    is_ranged = is_mostly_marked or (
        all(found) and (blank.dice or any(_is_marked(text) for _, text in lines))
    )
    rows = [
        DraftRow(line, text[each.end() :], each["range"])
        if each and is_ranged
        else DraftRow(line, text)
        for (line, text), each in zip(lines, found, strict=True)
    ]
    return [blank._replace(rows=rows)] if rows else []
