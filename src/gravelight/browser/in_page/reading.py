"""A game as plain paragraphs, for a screen reader, to which a terminal's rows mean little."""

from collections.abc import Iterator

from gravelight.core.events import Document, Event, Heading, Scene
from gravelight.core.narration import describe
from gravelight.core.prompts import OptionPrompt
from gravelight.core.retelling.story import Retelling
from gravelight.play.playthrough import Playthrough
from gravelight.play.retold_page import Reteller


def told(playthrough: Playthrough, *, in_full: bool, is_opening: bool) -> list[str]:
    """Return what came of the last answer; or the whole page, for a game that is just opening."""
    if in_full:
        entries = playthrough.page[0 if is_opening else playthrough.new_from :]
        return [*filter(None, map(_spoken, entries))]
    page = Reteller().page_of(playthrough)
    retold = page.entries if is_opening else page.news
    return [*filter(None, map(_spoken, retold))]


def _spoken(entry: Event | Retelling) -> str:
    """Return its words, without the marks that set them off in a transcript."""
    match entry:
        case Retelling(text=text) | Scene(title=text) | Heading(text):
            return text or ""
        case Document(title=title, paragraphs=paragraphs):
            return "\n".join([f"{title}:", *map(describe, paragraphs)])
    return describe(entry)


def asked(playthrough: Playthrough) -> Iterator[str]:
    """Yield the question, and each option after its key."""
    if prompt := playthrough.game.prompt:
        yield prompt.text
    if isinstance(prompt, OptionPrompt):
        whole = prompt.with_extras()
        yield from (f"{whole.key_for(each)}. {each.label}" for each in whole.options)
