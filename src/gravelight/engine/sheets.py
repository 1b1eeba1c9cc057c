"""Parts of a character's sheet that are the same in every rule system."""

from collections.abc import Iterable

from gravelight.core.views import Section
from gravelight.engine.run import Run
from gravelight.story.validation.schema import Item


def prose(title: str, lines: Iterable[str]) -> Section:
    """Make a section whose rows are sentences."""
    return Section(title, tuple((line, "") for line in lines), in_words=True)


def filled(*sections: Section) -> tuple[Section, ...]:
    """Return the sections that have any rows."""
    return tuple(each for each in sections if each.rows)


def items_of(run: Run, member: str) -> list[Item]:
    """List the story's items that the member with this id carries."""
    return [run.adventure.items[id] for id in run.state.carried.get(member, ())]


def item_line(run: Run, item: Item) -> str:
    return f"{item.name}: {item.text.line(run)}" if item.text else item.name
