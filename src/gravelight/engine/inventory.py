"""Who carries how many of each item.

`State.carried` says who has an item at all. `State.amounts` is read only for an item that is there
and stacks, so a save still fits after its author adds or removes `stack`.
"""

from gravelight.core.errors import StoryError
from gravelight.engine.run import Run
from gravelight.story.validation.schema import Item

MOST_OF_A_KIND = 1_000_000  # for one carrier: more than any story needs, and it fits on a sheet


def amount_of(run: Run, member: str, item: str) -> int:
    """Count those that one member carries."""
    if item not in run.state.carried.get(member, ()):
        return 0
    stacks = run.adventure.items[item].stack
    return run.state.amounts.get(member, {}).get(item, 1) if stacks else 1


def carried_by(run: Run, member: str) -> dict[str, int]:
    """Return how many of each item one member carries, in the order that they were found."""
    return {id: amount_of(run, member, id) for id in run.state.carried.get(member, ())}


def count(run: Run, item: str) -> int:
    """Count those that the whole party carries, the dead too."""
    return sum(amount_of(run, member, item) for member in run.holders(item))


def add(run: Run, member: str, item: str, amount: int = 1) -> int:
    """Give a member that many, or one at most of what does not stack. Return how many they took."""
    had = amount_of(run, member, item)
    total = had + amount if run.adventure.items[item].stack else min(1, had + amount)
    if total > MOST_OF_A_KIND:
        raise StoryError(f"no one can carry more than {MOST_OF_A_KIND:,} of '{item}'")
    _set_amount(run, member, item, total)
    return total - had


def remove(run: Run, member: str, item: str, amount: int = 1) -> int:
    """Take that many from a member, or all that they have. Return how many they lost."""
    had = amount_of(run, member, item)
    _set_amount(run, member, item, max(0, had - amount))
    return min(had, amount)


def remove_from_party(run: Run, item: str, amount: int) -> dict[str, int]:
    """Take that many from the actor, then from the others in turn. Return each one's loss."""
    losses = {}
    for member in dict.fromkeys(each.id for each in (run.actor, *run.members)):
        if lost := remove(run, member, item, amount):
            losses[member] = lost
            amount -= lost
    return losses


def hand_over(run: Run, giver: str, taker: str, item: str) -> None:
    """Move all that one member has of an item to another."""
    add(run, taker, item, remove(run, giver, item, MOST_OF_A_KIND))


def named(item: Item, amount: int) -> str:
    """Name so many of an item, as "Candle ×3". One alone is just "Candle"."""
    return item.name if amount == 1 else f"{item.name} ×{amount:,}"


def _set_amount(run: Run, member: str, item: str, amount: int) -> None:
    state = run.state
    ids = state.carried.get(member, ())
    if amount and item not in ids:
        run.update(carried={**state.carried, member: (*ids, item)})
    elif not amount and item in ids:
        run.update(carried={**state.carried, member: tuple(id for id in ids if id != item)})
    if amount > 1 or item in state.amounts.get(member, ()):
        others = {id: each for id, each in state.amounts.get(member, {}).items() if id != item}
        run.update(
            amounts={**state.amounts, member: others | ({item: amount} if amount > 1 else {})}
        )
