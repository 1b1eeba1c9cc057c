"""Steps about who acts and who carries what."""

from collections.abc import Iterable

from gravelight.core.events import Note
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Who, whom, within_reach
from gravelight.story.validation.fields import ItemId, OneOrMore, Prose
from gravelight.story.validation.steps import Effect


class Pick(Action, keyword="pick"):
    pick: Prose
    lead: bool = False

    def run(self, run: Run) -> None:
        if able := [member for member in run.members if member.able]:
            id = run.choose_member(self.pick.line(run), able).id
            run.update(actor=id, lead=id if self.lead else run.state.lead)


class Give(Action, keyword="give"):
    only_tells = True

    give: OneOrMore[ItemId]
    who: Who = "actor"

    def run(self, run: Run) -> None:
        takers = whom(run, self.who, within_reach(run, self.who), "Who takes it?")
        for member in takers or [run.actor]:
            for id in self.give:
                carried = run.state.carried.get(member.id, ())
                if id not in carried:
                    run.update(carried={**run.state.carried, member.id: (*carried, id)})
                    name = run.adventure.items[id].name
                    run.tell(Note(f"{member.name} takes: {name}", "good", gain=True))

    def effects(self) -> Iterable[Effect]:
        return (Effect("gives", id) for id in self.give)


class Take(Action, keyword="take"):
    only_tells = True

    take: OneOrMore[ItemId]
    who: Who | None = None

    def run(self, run: Run) -> None:
        for id in self.take:
            holders = [member for member in run.members if member.id in run.holders(id)]
            losers = whom(run, self.who or "actor", holders, "Who gives it up?")
            for member in losers or ([] if self.who else holders[:1]):
                kept = tuple(item for item in run.state.carried[member.id] if item != id)
                run.update(carried={**run.state.carried, member.id: kept})
                run.note(f"{member.name} no longer has: {run.adventure.items[id].name}")

    def effects(self) -> Iterable[Effect]:
        return (Effect("takes", id) for id in self.take)
