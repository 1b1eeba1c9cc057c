"""Items with steps of their own, which are offered beside every node's choices."""

from collections.abc import Iterator

from gravelight.engine.run import Run
from gravelight.story.adventure import owner_id


def usable_items(run: Run) -> Iterator[tuple[str, str, Run]]:
    """Yield the owner id and label of each item that can be used now, and the run for its user."""
    in_use = {frame.owner for caller in run.state.callers for frame in caller.frames}
    for id in run.script.usable:
        if owner_id("items", id) not in in_use and (user := _user_of(run, id)):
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
    """Return the id of whoever would use the item, or "" if no one can.

    That is a holder who can act, the actor first. If none can, the actor takes it from their pack.
    """
    holders = run.holders(item)
    able = [each.id for each in (run.actor, *run.members) if each.able] if holders else []
    return next((id for id in able if id in holders), able[0] if able else "")
