"""Making, recording and training Spirit Warriors outside any adventure."""

from collections.abc import Sequence
from typing import Any

from gravelight.core.frozen import replace
from gravelight.engine.careers import Careers, case_title
from gravelight.engine.people.companions import homeward
from gravelight.engine.run import Run
from gravelight.story.adventure import Adventure
from gravelight.systems.cryptcrawl.careers import creation, downtime, record
from gravelight.systems.cryptcrawl.rules import growth, harm
from gravelight.systems.cryptcrawl.rules.beings import Warrior
from gravelight.systems.cryptcrawl.world import world


class CryptCrawlCareers(Careers):
    table: type[Any] = record.WarriorTable
    write = staticmethod(record.write)
    create = staticmethod(creation.create)
    between_cases = staticmethod(downtime.between_cases)

    def objections(self, member: Warrior) -> Sequence[str]:
        return list(growth.objections(member))

    def enter(self, member: Warrior, adventure: Adventure) -> Warrior:
        return replace(member, newborn=False)

    def leave(self, run: Run) -> Sequence[Warrior]:
        """Return the party as the temple restores it. Only those with no life left stay dead."""
        return [
            replace(_restored(each), adventures=(*each.adventures, case_title(run)))
            for each in homeward(run, world(run).party)
        ]


def _restored(warrior: Warrior) -> Warrior:
    rested = harm.refreshed(replace(harm.reborn(warrior), state="up"))
    return replace(rested, state="gone") if warrior.state == "gone" else rested
