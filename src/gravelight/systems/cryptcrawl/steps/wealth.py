"""Steps about treasure, prices, supplies and role-playing points."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from pydantic import Field

from gravelight.core.events import Note
from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Branch, Who, WithOutcomes
from gravelight.story.validation.fields import OneOrMore, one_of
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.cryptcrawl.catalog import catalog_of
from gravelight.systems.cryptcrawl.rules import gear, growth
from gravelight.systems.cryptcrawl.rules.beings import Warrior
from gravelight.systems.cryptcrawl.rules.gear import GOLD, Gear, Stack, money
from gravelight.systems.cryptcrawl.steps.health import chosen
from gravelight.systems.cryptcrawl.tables import CardName, GearCounts, GearId, table_like
from gravelight.systems.cryptcrawl.world import change, put, world

Quantity = Annotated[int, Field(ge=1, le=100_000)]


class Treasure(Table):
    noun = "'loot'"

    gold: Quantity | None = None
    silver: Quantity | None = None
    gear: GearCounts = Field(default_factory=dict)
    aces: OneOrMore[CardName] = Field(default_factory=list)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if not raw:
            yield Problem((), "'loot' needs 'gold', 'silver', 'gear' or 'aces'", code="missing-key")


def _share_out(run: Run, silver: int) -> None:
    if living := [each for each in world(run).party if each.alive]:
        shares = zip(living, growth.shares(silver, len(living)), strict=True)
        put(run, *(replace(each, purse=each.purse + share) for each, share in shares))


class LootStep(Action, keyword="loot"):
    loot: Annotated[Treasure, table_like("loot.gold = 30")]
    who: Who = "actor"

    def run(self, run: Run) -> None:
        living = [each for each in world(run).party if each.alive]
        if living and (silver := (self.loot.gold or 0) * GOLD + (self.loot.silver or 0)):
            _share_out(run, silver)
            shared = ", shared out" if len(living) > 1 else ""
            run.tell(Note(f"Treasure: {money(silver)}{shared}.", "good", gain=True))
        catalog = catalog_of(run.adventure)
        found, cards = catalog.pack(self.loot.gear), catalog.hand(self.loot.aces)
        for warrior in chosen(run, self.who, "Who takes it?") if found or cards else ():
            for stack in found:
                warrior = replace(warrior, pack=gear.stow(warrior.pack, stack.gear, stack.count))
            put(run, growth.totalled(replace(warrior, hand=warrior.hand + cards)))
            things = listed([str(each) for each in (*found, *cards)])
            run.tell(Note(f"{warrior.short_name} takes: {things}", "good", gain=True))


class _Cost(WithOutcomes):
    """A step that takes a cost from the whole party. If they are short, it takes nothing."""

    has_odds = True
    outcomes: ClassVar[tuple[str, ...]] = ("done", "short")

    def wanted(self, run: Run) -> int:
        raise NotImplementedError

    def held(self, run: Run, warrior: Warrior) -> int:
        raise NotImplementedError

    def less(self, run: Run, warrior: Warrior, amount: int) -> Warrior:
        raise NotImplementedError

    def in_words(self, run: Run, amount: int) -> str:
        raise NotImplementedError

    def _total(self, run: Run) -> int:
        return sum(self.held(run, each) for each in world(run).party if each.alive)

    def obstacle(self, run: Run) -> str:
        is_short = self._total(run) < self.wanted(run) and "short" not in self.branches()
        return f"needs {self.in_words(run, self.wanted(run))}" if is_short else ""

    def forecast(self, run: Run) -> str:
        return f"costs {self.in_words(run, self.wanted(run))}"

    def run(self, run: Run) -> Branch | None:
        owed = self.wanted(run)
        if self._total(run) < owed:
            run.note(f"The party does not have {self.in_words(run, owed)}.", "bad")
            return self.first_listed("short")
        run.note(f"The party parts with {self.in_words(run, owed)}.")
        self.collect(run)
        return self.first_listed("done")

    def collect(self, run: Run) -> None:
        """Take the cost from whoever has most, and then from the others."""
        owed = self.wanted(run)
        living = [each for each in world(run).party if each.alive]
        for warrior in sorted(living, key=lambda each: -self.held(run, each)):
            part = min(owed, self.held(run, warrior))
            put(run, self.less(run, warrior, part))
            owed -= part


class PayStep(_Cost, keyword="pay"):
    pay: Quantity

    def wanted(self, run: Run) -> int:
        return self.pay * GOLD

    def held(self, run: Run, warrior: Warrior) -> int:
        return warrior.purse

    def less(self, run: Run, warrior: Warrior, amount: int) -> Warrior:
        return replace(warrior, purse=warrior.purse - amount)

    def in_words(self, run: Run, amount: int) -> str:
        return money(amount)


class GoldPurse:
    """The living warriors' purses, as the shops of a story use them. Prices are in gold."""

    def held(self, run: Run) -> int:
        return sum(each.purse for each in world(run).party if each.alive) // GOLD

    def add(self, run: Run, amount: int) -> None:
        if amount < 0:
            PayStep.model_construct(pay=-amount).collect(run)
        else:
            _share_out(run, amount * GOLD)

    def in_words(self, amount: int) -> str:
        return money(amount * GOLD)


class UseStep(_Cost, keyword="use"):
    use: GearId
    count: Quantity = 1

    def _gear(self, run: Run) -> Gear:
        return catalog_of(run.adventure).gear[self.use]

    def wanted(self, run: Run) -> int:
        return self.count

    def held(self, run: Run, warrior: Warrior) -> int:
        return sum(each.count for each in warrior.pack if each.gear == self._gear(run))

    def less(self, run: Run, warrior: Warrior, amount: int) -> Warrior:
        return replace(warrior, pack=gear.stow(warrior.pack, self._gear(run), -amount))

    def in_words(self, run: Run, amount: int) -> str:
        return str(Stack(self._gear(run), amount))


class StripStep(Action, keyword="strip"):
    """Takes away a warrior's gold or gear, apart from what is in the locker."""

    strip: Annotated[str, one_of("gold", "gear", "all")]
    who: Who = "actor"

    def run(self, run: Run) -> None:
        for warrior in chosen(run, self.who, "Who loses it?"):
            purse = warrior.purse if self.strip != "gear" else 0
            pack = warrior.pack if self.strip != "gold" else ()
            put(
                run,
                replace(warrior, purse=warrior.purse - purse, pack=() if pack else warrior.pack),
            )
            if lost := [*([money(purse)] if purse else []), *map(str, pack)]:
                run.note(f"{warrior.short_name} loses: {listed(lost)}", "bad")


class AwardStep(Action, keyword="award"):
    award: Quantity

    def run(self, run: Run) -> None:
        change(run, earned=world(run).earned + self.award)
        run.note(f"Role-playing points earned: {self.award}.", "good", "points")
