"""Reading a line, and printing a few."""

import shutil
import sys
import textwrap
from collections.abc import Iterable
from dataclasses import replace
from typing import TextIO
from unicodedata import normalize

from gravelight.core.error_context import blamed_on
from gravelight.core.errors import BadAnswer
from gravelight.core.events import Document, Drawing, Event, Paragraph, Verse
from gravelight.core.narration import passages
from gravelight.core.prompts import OptionPrompt, Prompt
from gravelight.core.safe_text import printable
from gravelight.plain.keyboard import typed_line
from gravelight.play.saves import Saves
from gravelight.play.strips import CAPTION, strips

_WIDEST = 88
_VERSE_HANG = "    "


class Console:
    def __init__(self, saves: Saves, reader: TextIO, out: TextIO) -> None:
        self.saves = saves
        self.reader = reader
        self.out = out

    @property
    def is_a_script(self) -> bool:
        """Then an answer that fails must stop it, or the rest would be out of step."""
        return not self.reader.isatty()

    def read(self, asked: Prompt | None = None) -> str | None:
        """Return the next line, or None when the input runs out."""
        if self.reader is sys.__stdin__ and self.reader.isatty():
            self.out.flush()
            typed = typed_line("> ", asked)
            return None if typed is None else printable(typed).strip()
        self.out.write("> " if self.reader.isatty() else "")
        self.out.flush()
        line = self.reader.readline()
        return printable(line).strip() if line else None

    def show(self, texts: Iterable[str], *, wrap: bool = True) -> None:
        lines = [line for text in texts for line in text.split("\n")]
        if wrap:
            lines = [self._wrapped(line, _hang_of(line)) for line in lines]
        if any(lines):
            self.out.write("\n".join(lines) + "\n\n")

    def narrate(self, events: Iterable[Event]) -> None:
        """Show events. A drawing is not wrapped; one with a description is told by that alone."""
        lines: list[str] = []
        for text, event in passages(map(self._fitted, events)):
            for line in text.split("\n"):
                if isinstance(event, Drawing):
                    lines.append(line)
                else:
                    hang = _hang_of(line) + (_VERSE_HANG if isinstance(event, Verse) else "")
                    lines.append(self._wrapped(line, hang))
        self.show(lines, wrap=False)

    def _fitted(self, event: Event) -> Event:
        if isinstance(event, Document):
            fitted = (self._drawn(each, margin=len("| ")) for each in event.paragraphs)
            return replace(event, paragraphs=tuple(fitted))
        return self._drawn(event, margin=0) if isinstance(event, Drawing) else event

    def _drawn(self, paragraph: Paragraph, margin: int) -> Paragraph:
        if not isinstance(paragraph, Drawing):
            return paragraph
        if paragraph.description:
            return Paragraph(f"[{paragraph.description}]")
        if not self.out.isatty():
            return paragraph
        cut = strips(paragraph.text, shutil.get_terminal_size().columns - 1 - margin)
        return Drawing(f"\n{CAPTION}\n".join(map("\n".join, cut)))

    def _wrapped(self, line: str, hang: str) -> str:
        if not self.out.isatty():
            return line
        width = min(_WIDEST, shutil.get_terminal_size().columns - 1)
        return textwrap.fill(line, max(20, width), subsequent_indent=hang)

    def agrees(self, question: str) -> bool:
        self.show([f"{question} (yes or no)"])
        return folded(self.read() or "") in ("y", "yes")

    def asks_for_help(self, line: str, prompt: Prompt | None) -> bool:
        """Return whether the line is "help" or "?", and is not meant as an answer."""
        if folded(line) not in ("help", "?"):
            return False
        if isinstance(prompt, OptionPrompt) and not self.is_a_script:  # not for "Help the boy"
            return all(folded(line) != folded(each.label) for each in prompt.options)
        return not fits(prompt, line)

    def report_internal_error(self, error: Exception, stage: object) -> None:
        """Report it and carry on; or, for a script or a system error, raise it."""
        if isinstance(error, OSError) or self.is_a_script:
            with blamed_on(stage):
                raise error
        from gravelight.play.error_reports import report

        self.show([report(error, self.saves, stage, leaving=False)], wrap=False)


def _hang_of(line: str) -> str:
    return "| " if line.startswith("|") else ("     " if line.startswith(" ") else "")


def folded(typed: str) -> str:
    """Return it as it would be without Caps Lock or full-width letters."""
    return normalize("NFKC", typed).lower()


def fits(prompt: Prompt | None, line: str) -> bool:
    try:
        return bool(prompt and prompt.accept(line))
    except BadAnswer:
        return False


def by_key(prompt: Prompt | None, line: str) -> str:
    if isinstance(prompt, OptionPrompt):
        for option in prompt.options:
            if prompt.key_for(option) == folded(line):
                return option.id
    return line
