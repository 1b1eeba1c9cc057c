"""Parts of a character's sheet that are the same in every rule system."""

from collections.abc import Iterable
from functools import partial

from gravelight.core.views import Section
from gravelight.engine import inventory
from gravelight.engine.purse import VariablePurse
from gravelight.engine.run import Run
from gravelight.story.validation.schema import Item

PARTY_MONEY = "The party's money"


def prose(title: str, lines: Iterable[str]) -> Section:
    """Make a section whose rows are sentences."""
    return Section(title, tuple((line, "") for line in lines), in_words=True)


def filled(*sections: Section) -> tuple[Section, ...]:
    """Return the sections that have any rows."""
    return tuple(each for each in sections if each.rows)


def items_of(run: Run, member: str) -> list[Item]:
    """List the story's items that the member with this id carries."""
    return [run.adventure.items[id] for id in run.state.carried.get(member, ())]


def item_line(run: Run, item: Item, amount: int = 1) -> str:
    name = inventory.named(item, amount)
    return f"{name}: {item.text.line(run)}" if item.text else name


def item_names(run: Run, member: str) -> list[str]:
    """Name the story's items that a member carries."""
    return [item_name(run, member, id) for id in run.state.carried.get(member, ())]


def item_lines(run: Run, member: str) -> list[str]:
    """Describe the story's items that a member carries, and the party's money."""
    amounts = inventory.carried_by(run, member).values()
    lines = map(partial(item_line, run), items_of(run, member), amounts)
    return [*lines, *(f"{PARTY_MONEY}: {each}" for each in money_held(run))]


def item_name(run: Run, member: str, id: str) -> str:
    return inventory.named(run.adventure.items[id], inventory.amount_of(run, member, id))


def money_held(run: Run) -> list[str]:
    """List the sum that the party has, if the adventure has money of its own."""
    money = run.adventure.header.money
    return [money.in_words(VariablePurse(money).held(run))] if money else []
