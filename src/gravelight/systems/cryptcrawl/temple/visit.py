"""A party at one of the temple's counters, where they are served one at a time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from gravelight.core.prompts import Option
from gravelight.core.referee import Referee
from gravelight.engine.menus import DONE, choose
from gravelight.systems.cryptcrawl.catalog import Catalog
from gravelight.systems.cryptcrawl.rules.beings import Warrior

_NEXT = "next"


@dataclass
class Visit:
    referee: Referee
    party: list[Warrior]
    catalog: Catalog
    show: Callable[[Warrior], None]  # whoever is being served, whenever they change
    turn: int = 0

    @property
    def warrior(self) -> Warrior:
        return self.party[self.turn]

    def keep(self, warrior: Warrior) -> None:
        self.party[[each.id for each in self.party].index(warrior.id)] = warrior
        self.show(warrior)

    @property
    def others(self) -> list[Warrior]:
        """The other living warriors, starting with the next in turn."""
        waiting = self.party[self.turn + 1 :] + self.party[: self.turn]
        return [each for each in waiting if each.alive]

    def ask(self, text: str, options: Iterable[Option], advice: str | None) -> str:
        self.show(self.warrior)
        return choose(self.referee, text, options, advice)

    def serve(
        self,
        title: Callable[[], str],
        menu: Callable[[], Iterable[Option]],
        advise: Callable[[Warrior], str | None],
        follow: Callable[[str], None],
    ) -> None:
        """Offer each warrior a menu until the player is done. `advise` picks what to advise."""
        self.turn = next((at for at, each in enumerate(self.party) if each.alive), 0)
        while self.warrior.alive:
            others = self.others
            turns = [Option(_NEXT, f"Next: {each.short_name}", key="o") for each in others[:1]]
            advice = advise(self.warrior) or (_NEXT if any(map(advise, others)) else DONE.id)
            answer = self.ask(title(), [*menu(), *turns, DONE], advice)
            if answer == DONE.id:
                return
            if answer == _NEXT:
                self.turn = self.party.index(others[0])
            else:
                follow(answer)
