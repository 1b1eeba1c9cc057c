"""Buying and selling."""

from collections.abc import Iterator, Sequence

from gravelight.core.frozen import replace
from gravelight.core.prompts import Option
from gravelight.engine.menus import BACK, option
from gravelight.systems.cryptcrawl.rules import gear
from gravelight.systems.cryptcrawl.rules.beings import Warrior
from gravelight.systems.cryptcrawl.rules.gear import Gear, Kind, Stack, money
from gravelight.systems.cryptcrawl.temple.visit import Visit
from gravelight.systems.cryptcrawl.wording import gear_effect

_SHELVES: dict[str, tuple[str, tuple[Kind, ...]]] = {
    "melee": ("Melee weapons", ("melee",)),
    "missile": ("Missile weapons", ("missile",)),
    "armour": ("Armour and shields", ("armour", "helm", "shield")),
    "potions": ("Potions", ("potion",)),
    "supplies": ("Supplies", ("supply",)),
}
_SELL = "sell"
_BUNDLE = 10
_POTIONS_WANTED, _SHOTS_WANTED = 2, 15


def trade(visit: Visit, sells: Sequence[str] | None = None, *, refunds: bool = False) -> None:
    """Run the shop. It buys back at half price (a house rule), or in full if it `refunds`."""
    wares = visit.catalog.gear
    shop = _Shop(visit, wares if sells is None else {id: wares[id] for id in sells}, refunds)
    visit.serve(lambda: shop.title("The shop"), shop.menu, shop.advised_shelf, shop.follow)


class _Shop:
    def __init__(self, visit: Visit, wares: dict[str, Gear], refunds: bool) -> None:
        self.visit, self.wares, self.refunds = visit, wares, refunds

    def title(self, where: str) -> str:
        return f"{where}: {self.visit.warrior.short_name} has {money(self.visit.warrior.purse)}"

    def shelf(self, name: str) -> dict[str, Stack]:
        found = {}
        for id, each in self.wares.items():
            if each.kind in _SHELVES[name][1]:
                found[id] = Stack(each)
                if each.kind == "supply" and each.price:
                    found[f"{id} {_BUNDLE}"] = Stack(each, _BUNDLE)
        return found

    def menu(self) -> Iterator[Option]:
        for name, (title, _) in _SHELVES.items():
            if self.shelf(name):
                yield option(name, f"{title}…")
        if self.visit.warrior.pack:
            yield option(_SELL, "Put back…" if self.refunds else "Sell…")

    def follow(self, answer: str) -> None:
        while self.sell() if answer == _SELL else self.buy(answer):
            pass

    def buy(self, name: str) -> bool:
        warrior, shelf = self.visit.warrior, self.shelf(name)
        options = []
        for id, stack in shelf.items():
            price, owned = stack.gear.price * stack.count, gear.named(warrior.pack, stack.gear.name)
            notes = (gear_effect(stack.gear), f"has {owned.count}" if owned else "")
            detail = " · ".join(filter(None, (money(price) if price else "free", *notes)))
            options.append(option(id, str(stack), detail, detail if price > warrior.purse else ""))
        wanted = self.advise(warrior)
        advice = next((id for id, stack in shelf.items() if stack == wanted), BACK.id)
        answer = self.visit.ask(self.title(_SHELVES[name][0]), [*options, BACK], advice)
        if bought := shelf.get(answer):
            self.settle(bought, 1, bought.gear.price * bought.count)
        return bought is not None

    def sell(self) -> bool:
        pack, share = self.visit.warrior.pack, 1 if self.refunds else 2
        lots = {f"lot {nth}": gear.one_lot(each) for nth, each in enumerate(pack, 1)}
        prices = {id: lot.gear.price * lot.count // share for id, lot in lots.items()}
        options = [option(id, str(lot), money(prices[id])) for id, lot in lots.items()]
        answer = self.visit.ask(self.title("Sell"), [*options, BACK], BACK.id)
        if answer in lots:
            self.settle(lots[answer], -1, prices[answer])
        return answer in lots and bool(self.visit.warrior.pack)

    def settle(self, stack: Stack, sign: int, price: int) -> None:
        warrior = self.visit.warrior
        pack = gear.stow(warrior.pack, stack.gear, sign * stack.count)
        self.visit.keep(replace(warrior, pack=pack, purse=warrior.purse - sign * price))
        verb = "buys" if sign > 0 else "sells"
        self.visit.referee.note(f"{warrior.short_name} {verb} {stack} for {money(price)}.")

    def advised_shelf(self, warrior: Warrior) -> str | None:
        if not (wanted := self.advise(warrior)):
            return None
        return next((name for name in _SHELVES if wanted in self.shelf(name).values()), None)

    def advise(self, warrior: Warrior) -> Stack | None:
        affordable = (e for e in self.wants(warrior) if e.gear.price * e.count <= warrior.purse)
        return next(affordable, None)

    def wants(self, warrior: Warrior) -> Iterator[Stack]:
        """Yield what to advise buying: a weapon, armour, shots and potions, in that order."""
        pack, wares = warrior.pack, sorted(self.wares.values(), key=lambda each: -each.price)
        if not gear.of_kind(pack, "melee"):
            blades = (each for each in wares if each.kind == "melee" and not each.two_handed)
            yield from map(Stack, blades)
        if not gear.of_kind(pack, "armour"):
            yield from (Stack(each) for each in wares if each.kind == "armour")
        needed = {each.ammunition for each in gear.of_kind(pack, "missile")}

        def owned(ware: Gear) -> int:
            return sum(stack.count for stack in pack if stack.gear == ware)

        for each in wares:
            if each.kind == "supply" and each.name in needed and owned(each) < _SHOTS_WANTED:
                yield Stack(each, _BUNDLE if each.price else 1)
            elif each.heals and each.damage == "normal" and owned(each) < _POTIONS_WANTED:
                yield Stack(each)
