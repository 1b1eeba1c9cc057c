"""Characters who join the party in mid-story, and leave it.

The system's world keeps those who have left in `away`, so that they come back as they were.
"""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeVar, cast

from gravelight.core.errors import StoryError
from gravelight.core.frozen import replace
from gravelight.engine import inventory
from gravelight.engine.member import Member
from gravelight.engine.people.cast import companions_written
from gravelight.engine.people.memory import remembering
from gravelight.engine.run import Run
from gravelight.engine.state import State
from gravelight.engine.steps.base import WHO, Action
from gravelight.engine.steps.fight import SIDES_ARE_FIXED
from gravelight.engine.system import System
from gravelight.story.adventure import Adventure
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import OneOrMore, quoted, reading
from gravelight.story.vocabulary import Context

MOST_COMPANIONS = 4  # in the party at once, beyond its `party_size`: a fight's map must hold all

M = TypeVar("M", bound=Member)


def _read_character(raw: Any, context: Context) -> str:
    """Read the id of one of the adventure's own characters."""
    name, characters = quoted(raw), context.names["characters"]
    if not characters.find(name):
        if name in WHO:
            raise Invalid("bad-value", f"name a companion by their id here, and not as '{name}'")
        for section in ("people", "creatures"):
            if (others := context.names.get(section)) and (id := others.find(name)):
                message = (
                    f"'{name}' is a {others.kind}, and only a character can be in the party; "
                    f"give them a [characters.{id}] table"
                )
                raise Invalid("unknown-name", message)
    if (id := characters.resolve(name)) not in context.raw("characters"):
        message = (
            f"'{id}' is a ready-made character, whom a player may have brought; "
            "a companion needs a [characters.ID] table in this adventure"
        )
        raise Invalid("bad-value", message)
    return id


def _read_joiner(raw: Any, context: Context) -> str:
    companions_written(context)  # for `companions_of`
    return _read_character(raw, context)


def _read_leaver(raw: Any, context: Context) -> str:
    if (id := _read_character(raw, context)) not in companions_written(context):
        message = (
            f'only a companion can leave, and no step has join = "{id}"; '
            "to have them there from the first, put one in the first node"
        )
        raise Invalid("bad-value", message)
    return id


def _refuse_in_a_fight(run: Run) -> None:
    if getattr(run.state.world, "fight", None):
        raise StoryError(SIDES_ARE_FIXED)


class Join(Action, keyword="join"):
    may_revive = True

    join: OneOrMore[Annotated[str, reading(_read_joiner)]]
    for_good: bool = False

    def run(self, run: Run) -> None:
        _refuse_in_a_fight(run)
        for id in self.join:
            if all(each.id != id for each in run.members):
                admit(run, id)
            if self.for_good and id in guests(run):
                run.update(recruited=(*run.state.recruited, id))
                if (member := _member(run, id)).alive:
                    run.note(f"{member.name} is with the party for good.", "good")


class Leave(Action, keyword="leave"):
    leave: OneOrMore[Annotated[str, reading(_read_leaver)]]

    def run(self, run: Run) -> None:
        _refuse_in_a_fight(run)
        for id in self.leave:
            if id in run.state.companions:
                dismiss(run, id)


def _member(run: Run, id: str) -> Member:
    return next(each for each in run.members if each.id == id)


def admit(run: Run, id: str) -> None:
    """Bring a companion into the party, as they left it if they have. The dead stay away."""
    system, world = cast(System, run.system), run.state.world
    known = next((each for each in world.away if each.id == id), None)
    found = known or system.careers.enter(system.ready_made(run.adventure)[id], run.adventure)
    member: Any = system.on_joining(run, found)
    if not member.alive:
        return
    if len(run.state.companions) == MOST_COMPANIONS:
        raise StoryError(
            f"{member.name} cannot join: a party can have at most {MOST_COMPANIONS} companions "
            "at once, living or dead; have one 'leave' first"
        )
    if any(each.short_name == member.short_name for each in world.party):
        taken = any(each.short_name == member.name for each in world.party)
        member = replace(member, short_name=f"{member.name} (companion)" if taken else member.name)
    away = tuple(each for each in world.away if each.id != id)
    run.update(
        world=replace(world, party=(*world.party, member), away=away),
        companions=(*run.state.companions, id),
    )
    run.note(f"{member.name} joins the party.", "good")


def dismiss(run: Run, id: str) -> None:
    """Take a companion out of the party. The story's items stay with it."""
    member, state = _member(run, id), run.state
    party = tuple(each for each in run.members if each.id != id)
    gone = cast(System, run.system).on_leaving(run, member)
    lead = party[0].id if state.lead == id else state.lead
    run.update(
        world=replace(state.world, party=party, away=(*state.world.away, gone)),
        companions=_without(state.companions, id),
        recruited=_without(state.recruited, id),
        lead=lead,
        actor=lead if state.actor == id else state.actor,
    )
    if member.alive:
        run.note(f"{member.name} leaves the party.")
    _hand_over(run, member, run.lead)


def _without(ids: Iterable[str], id: str) -> tuple[str, ...]:
    return tuple(each for each in ids if each != id)


def _hand_over(run: Run, giver: Member, taker: Member) -> None:
    for id in run.state.carried.get(giver.id, ()):
        what = inventory.named(run.adventure.items[id], inventory.amount_of(run, giver.id, id))
        inventory.hand_over(run, giver.id, taker.id, id)
        run.note(f"{taker.name} takes from {giver.short_name}: {what}")


def without_the_unwritten(state: State, adventure: Adventure, system: System) -> State | None:
    """Dismiss the companions whom an edit has removed. Return None if they are in a fight."""
    gone = [id for id in state.companions if id not in adventure.system_tables["characters"]]
    if not gone:
        return state
    if getattr(state.world, "fight", None):
        return None
    run = Run(adventure, system, state)
    for id in gone:
        dismiss(run, id)
    return run.snapshot()


def guests(run: Run) -> Sequence[str]:
    """List the companions who have not joined for good. They earn nothing, and do not go home."""
    return [id for id in run.state.companions if id not in run.state.recruited]


def homeward(run: Run, party: Iterable[M]) -> list[M]:
    """Return those of the party who go home from an ending, with what they remember of it."""
    return [remembering(run, each) for each in party if each.id not in guests(run)]
