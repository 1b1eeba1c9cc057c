"""Turning role-playing points into Aces, Adaptions and Expertises."""

from collections.abc import Iterator, Sequence

from gravelight.core.grammar import counted
from gravelight.core.prompts import Option
from gravelight.engine.menus import BACK, option
from gravelight.systems.cryptcrawl import wording
from gravelight.systems.cryptcrawl.rules import circles, gear, growth
from gravelight.systems.cryptcrawl.rules.beings import Warrior
from gravelight.systems.cryptcrawl.rules.cards import Card
from gravelight.systems.cryptcrawl.temple.visit import Visit

_ACES, _ADAPTIONS, _EXPERTISES = "aces", "adaptions", "expertises"
_A_GOOD_SIZE = 2  # the smallest Ace that is advised, when there are points to save up


def train(visit: Visit, teaches: Sequence[str] | None = None) -> None:
    """Run the training menu. `teaches` holds the Expertises that the game master approves of."""
    training = Training(visit, teaches)
    visit.serve(training.title, training.menu, training.advise, training.follow)


class Training:
    def __init__(self, visit: Visit, teaches: Sequence[str] | None = None) -> None:
        self.visit, self.catalog = visit, visit.catalog
        self.teaches = self.catalog.expertises if teaches is None else teaches

    def title(self) -> str:
        warrior = self.visit.warrior
        funds = [counted(warrior.spare_points, "card point")] if warrior.spare_points else []
        if warrior.rp or not funds:
            funds.append(f"{warrior.rp} RP")
        return f"{warrior.short_name} has {' and '.join(funds)} to spend"

    def priced(self, id: str, label: str, points: int, effect: str = "") -> Option:
        warrior = self.visit.warrior
        price = growth.price(warrior, points)
        cost = counted(points, "card point") + (f", {price} RP" if price else "")
        detail = " · ".join(filter(None, (cost, effect)))
        return option(id, label, detail, detail if price > warrior.rp else "")

    def menu(self) -> Iterator[Option]:
        warrior = self.visit.warrior
        rate = f"{circles.price_of_a_point(warrior.circle)} RP a card point"
        yield option(_ACES, "An Ace…", rate, rate if growth.price(warrior, 1) > warrior.rp else "")
        least = min(each.points for each in self.catalog.adaptions.values())
        yield self.priced(_ADAPTIONS, "An Adaption…", least, "for good")
        if self.unlearnt():
            cost = growth.next_expertise_cost(warrior)
            yield self.priced(_EXPERTISES, "An Expertise…", cost, "more and bigger Aces")

    def follow(self, answer: str) -> None:
        if answer == _ACES:
            self.ace()
        elif answer == _ADAPTIONS:
            self.adaption()
        else:
            self.expertise()

    def sizes(self, warrior: Warrior, id: str) -> list[int]:
        """List the sizes of this Ace that the warrior may have, and can pay for."""
        allowed = range(1, self.catalog.aces[id].most_points(warrior.expertises) + 1)
        return [each for each in allowed if growth.price(warrior, each) <= warrior.rp]

    def advised_ace(self, warrior: Warrior) -> str | None:
        """Pick the Ace to advise: of those that attack or heal, the one that they hold least of."""
        attack = "ranged" if gear.of_kind(warrior.pack, "missile") else "melee"
        least = 1 if warrior.spare_points else _A_GOOD_SIZE
        useful = [
            id
            for id, ace in self.catalog.aces.items()
            if ace.boosts in (attack, "healing") and not (ace.lasts or ace.damage)
            if least in self.sizes(warrior, id)
        ]

        def held(id: str) -> int:
            return sum(card.points for card in warrior.hand if card.ace == self.catalog.aces[id])

        return min(useful, key=held, default=None)

    def advise(self, warrior: Warrior) -> str | None:
        return _ACES if self.advised_ace(warrior) else None

    def ace(self, ways_out: Sequence[Option] = (BACK,)) -> str:
        """Ask which Ace to buy, and how big. Return the answer to the first question."""
        visit, warrior = self.visit, self.visit.warrior
        options = [
            option(id, ace.name, f"a point: {wording.card_effect(Card(ace, 1))}")
            for id, ace in self.catalog.aces.items()
            if self.sizes(warrior, id)
        ]
        id = visit.ask(self.title(), [*options, *ways_out], self.advised_ace(warrior) or BACK.id)
        if id not in self.catalog.aces or id in (each.id for each in ways_out):
            return id
        cards = {str(n): Card(self.catalog.aces[id], n) for n in self.sizes(warrior, id)}
        sizes = [self.priced(n, str(e), e.points, wording.card_effect(e)) for n, e in cards.items()]
        size = visit.ask("How big?", [*sizes, BACK], sizes[-1].id) if len(sizes) > 1 else "1"
        if card := cards.get(size):
            self.gain(growth.with_card(warrior, card), str(card))
        return id

    def adaption(self) -> None:
        adaptions = self.catalog.adaptions
        options = [
            self.priced(id, each.name, each.points, wording.characteristics(each.gives, "+"))
            for id, each in adaptions.items()
        ]
        if adaption := adaptions.get(self.visit.ask(self.title(), [*options, BACK], BACK.id)):
            self.gain(growth.with_adaption(self.visit.warrior, adaption), adaption.name)

    def unlearnt(self) -> dict[str, str]:
        names = {id: self.catalog.expertises[id] for id in self.teaches}
        return {id: name for id, name in names.items() if name not in self.visit.warrior.expertises}

    def expertise(self) -> None:
        names = self.unlearnt()
        options = [option(id, name, self.opens(name)) for id, name in names.items()]
        if name := names.get(self.visit.ask("Which Expertise?", [*options, BACK], BACK.id)):
            self.gain(growth.with_expertise(self.visit.warrior, name), f"the Expertise {name}")

    def opens(self, expertise: str) -> str:
        return ", ".join(e.name for e in self.catalog.aces.values() if e.expertise == expertise)

    def gain(self, after: Warrior, what: str) -> None:
        referee, before = self.visit.referee, self.visit.warrior
        self.visit.keep(after)
        referee.note(f"{after.short_name} gains {what}.", "good")
        if after.circle > before.circle:
            total = after.total
            figures = f"Toughness {total.toughness}, {counted(total.actions, 'Action')}"
            news = f"{after.short_name} enters the {circles.title(after.circle)}: {figures}."
            referee.note(news, "good")
