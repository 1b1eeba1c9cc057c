"""A game's journal as Markdown, in which no author's or player's words can act as markup."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from gravelight.core.events import (
    Answer,
    Document,
    Drawing,
    Ending,
    Event,
    Heading,
    Paragraph,
    Scene,
    Verse,
)
from gravelight.core.grammar import listed
from gravelight.core.narration import ENDING_TITLES, describe, is_bookkeeping
from gravelight.core.safe_text import printable
from gravelight.core.spacing import single_spaced
from gravelight.play.casebook import Casebook
from gravelight.play.free_story import free_story
from gravelight.play.journal import TITLES, Journal, Part
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.disk import write_atomically

# Marks that count anywhere; those that count at a line's start; and what would make a bare link.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|^[-+=]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)])")
_COLON_IN_A_TIME = re.compile(r"(?<=\d)\\:(?=\d\d\b)")  # a story is also read as it is written
_PARTS: tuple[Part, ...] = ("story", "papers", "notes")
_MARKS = {"italic": "*", "bold": "**"}
_MAY_ADJOIN = " .,;:!?'\"‘’“”()—–"  # beside anything else, a mark may be read as text


def export(playthrough: Playthrough, saves: Saves, *, in_full: bool = True) -> Path:
    path = saves.free_path(playthrough, ".md")
    write_atomically(path, markdown(playthrough, in_full=in_full).encode())
    return path


def markdown(playthrough: Playthrough, *, in_full: bool = True) -> str:
    """Without `in_full`, a free game is told as in the story view. An adventure never is."""
    game, journal = playthrough.game, Journal(playthrough)
    party = listed([status.name for status in game.statuses()])
    blocks = [f"# {_text(game.adventure.header.title)}", f"The party: {_text(party)}."]
    parts = {part: journal[part] for part in _PARTS}
    if game.is_free:
        parts["story"] = free_story(game, journal.whole_story, in_full=in_full)
    for part, events in parts.items():
        if events:
            blocks += [f"## {TITLES[part]}", *_blocks(events, "####" if part == "story" else "###")]
    if game.has_a_casebook and (marked := [*Casebook(playthrough).summary()]):
        blocks += ["## Casebook", *_blocks(marked, "###")]
    text = "\n\n".join(blocks) + "\n"
    return _COLON_IN_A_TIME.sub(":", text) if game.is_free else text


def _blocks(events: Sequence[Event], heading: str) -> Iterator[str]:
    for is_list, run in groupby(events, is_bookkeeping):
        if is_list:
            yield "\n".join(f"- {_text(describe(event))}" for event in run)
        else:
            yield from (_block(event, heading) for event in run)


def _block(event: Event, heading: str) -> str:
    match event:
        case Scene(title=title):
            return f"### {_text(title)}"
        case Heading(text):
            return f"{heading} {_text(text)}"
        case Drawing():
            return _fenced(event)
        case Verse():
            return "\\\n".join(map(_prose, event.lines()))
        case Paragraph():
            return _prose(event)
        case Document(title=title, paragraphs=paragraphs):
            blocks = (f"**{_text(title)}**", *(_block(each, heading) for each in paragraphs))
            lines = "\n\n".join(blocks).split("\n")
            return "\n".join(f"> {line}" if line else ">" for line in lines)
        case Answer():
            return f"**› {_text(describe(event).removeprefix('> ')) or '…'}**"
        case Ending(kind):
            return f"### {ENDING_TITLES[kind]}"
    return _text(describe(event))


def _text(words: str) -> str:
    return _escaped(words).strip()


def _escaped(words: str) -> str:
    line = single_spaced(printable(words)).lstrip(" ")
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", line))


def _prose(paragraph: Paragraph) -> str:
    """Return the paragraph, with emphasis wherever Markdown is sure to read it as such."""
    text, done = paragraph.text, 0
    pieces: list[str] = []
    for span in paragraph.emphasis:
        start, end, mark = span.start, span.end, _MARKS[span.style]
        words, before, after = text[start:end], text[:start][-1:], text[end:][:1]
        is_apart = before in _MAY_ADJOIN and after in _MAY_ADJOIN and (start > done or not pieces)
        if is_apart and words and words == words.strip():
            pieces += [_spaced(text[done:start]), mark, _text(words), mark]
            done = end
    return "".join((*pieces, _spaced(text[done:]))).strip()


def _fenced(drawing: Drawing) -> str:
    """Return a code block, whose fence is longer than any in the drawing, and then its caption."""
    longest = max(map(len, re.findall("`+", drawing.text)), default=0)
    fence = "`" * max(3, longest + 1)
    caption = f"\n\n*{_text(drawing.description)}*" if drawing.description else ""
    return f"{fence}\n{printable(drawing.text)}\n{fence}{caption}"


def _spaced(words: str) -> str:
    return (" " if single_spaced(words[:1]) == " " else "") + _escaped(words)
