"""Making, recording and training Spirit Warriors outside any adventure."""

from collections.abc import Callable, Sequence
from typing import Any

from gravelight.core.events import Paragraph
from gravelight.core.frozen import replace
from gravelight.engine.careers import Careers, WizardContext, case_title
from gravelight.engine.menus import DONE, choose, option
from gravelight.engine.run import Run
from gravelight.story.adventure import Adventure
from gravelight.systems.cryptcrawl import record
from gravelight.systems.cryptcrawl.catalog import STOCK
from gravelight.systems.cryptcrawl.rules import growth, harm
from gravelight.systems.cryptcrawl.rules.beings import Warrior
from gravelight.systems.cryptcrawl.sheet import overview, worksheet
from gravelight.systems.cryptcrawl.temple import chalice, creation, locker, shop, training
from gravelight.systems.cryptcrawl.temple.visit import Visit
from gravelight.systems.cryptcrawl.world import world

_OPENING = "The baths have done their work. The temple is quiet, and the shop is open."
_SERVICES: dict[str, Callable[[Visit], None]] = {
    "training": training.train,
    "shop": shop.trade,
    "locker": locker.rummage,
}


class CryptCrawlCareers(Careers):
    table: type[Any] = record.WarriorTable
    write = staticmethod(record.write)
    create = staticmethod(creation.create)

    def objections(self, member: Warrior) -> Sequence[str]:
        return list(growth.objections(member))

    def enter(self, member: Warrior, adventure: Adventure) -> Warrior:
        return replace(member, newborn=False)

    def leave(self, run: Run) -> Sequence[Warrior]:
        """Return the party as the temple restores it. Only those with no life left stay dead."""
        return [
            replace(_at_rest(each), adventures=(*each.adventures, case_title(run)))
            for each in world(run).party
        ]

    def between_cases(self, wizard: WizardContext, party: Sequence[Warrior]) -> Sequence[Warrior]:
        def show(warrior: Warrior) -> None:
            wizard.sheet = worksheet(warrior)

        wizard.tell(Paragraph(_OPENING))
        visit = Visit(wizard, list(party), STOCK, show)
        chalice.bring_back(visit)
        options = [
            option("training", "Train", "spend role-playing points"),
            option("shop", "The shop"),
            option("locker", "The lockers", "store things, or hand them over"),
        ]
        while True:
            wizard.sheet = overview(visit.party)
            answer = choose(wizard, "Before the next adventure", [*options, DONE], DONE.id)
            if answer == DONE.id:
                return visit.party
            _SERVICES[answer](visit)


def _at_rest(warrior: Warrior) -> Warrior:
    rested = harm.refreshed(replace(harm.reborn(warrior), state="up"))
    return replace(rested, state="gone") if warrior.state == "gone" else rested
