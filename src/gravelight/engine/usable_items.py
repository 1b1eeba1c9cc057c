"""Items with steps of their own, which are offered beside every node's choices."""

from collections.abc import Iterator

from gravelight.engine.run import Run
from gravelight.story.adventure import owner_id


def usable_items(run: Run) -> Iterator[tuple[str, str, Run]]:
    """Yield the owner id and label of each item that can be used now, and the run for its user."""
    for id in run.script.usable:
        if user := _user_of(run, id):
            item, trial = run.adventure.items[id], run.what_if(actor=user)
            if trial.holds(item.when):
                label = item.label.line(trial) if item.label else f"Use: {item.name}"
                yield owner_id("items", id), label, trial


def take_up(run: Run, owner: str) -> None:
    """Make the item's holder the actor, if `owner` is an item's."""
    for id in run.script.usable:
        if owner == owner_id("items", id):
            run.update(actor=_user_of(run, id))


def _user_of(run: Run, item: str) -> str:
    """Return the id of a holder who can act: the actor, if they are one."""
    holders = run.holders(item)
    members = (run.actor, *run.members) if holders else ()
    return next((each.id for each in members if each.able and each.id in holders), "")
