"""Each warrior's locker, and passing things to a companion."""

from collections.abc import Iterator

from gravelight.core.frozen import replace
from gravelight.core.prompts import NumberPrompt, Option
from gravelight.engine.menus import BACK, option
from gravelight.systems.cryptcrawl.rules.beings import Warrior
from gravelight.systems.cryptcrawl.rules.gear import GOLD, Stack, holdings, money, one_lot, stow
from gravelight.systems.cryptcrawl.temple.visit import Visit

_STORE, _FETCH, _HAND, _MONEY = "store", "fetch", "hand to ", "money"


def use_lockers(visit: Visit) -> None:
    def title() -> str:
        return f"{visit.warrior.short_name}'s locker"

    def menu() -> Iterator[Option]:
        warrior = visit.warrior
        carries = bool(warrior.pack or warrior.purse)
        if carries:
            yield option(_STORE, "Put in…", "what is stored cannot be lost")
        if warrior.locker or warrior.banked:
            yield option(_FETCH, "Take out…", holdings(warrior.locker, warrior.banked))
        for other in visit.others if carries else []:
            yield option(_HAND + other.id, f"Hand to {other.short_name}…")

    def follow(way: str) -> None:
        while lot := _choose_lot(visit, way):
            _move(visit, way, lot)

    visit.serve(title, menu, lambda warrior: None, follow)


def _choose_lot(visit: Visit, way: str) -> Stack | int | None:
    """Ask what to move. Return some gear, an amount of silver, or None to go back."""
    warrior = visit.warrior
    pack, silver = (warrior.pack, warrior.purse)
    if way == _FETCH:
        pack, silver = warrior.locker, warrior.banked
    lots = {f"lot {nth}": one_lot(each) for nth, each in enumerate(pack, 1)}
    options = [option(_MONEY, "Money…", money(silver))] if silver else []
    options += [option(id, str(lot)) for id, lot in lots.items()]
    answer = visit.ask("Which?", [*options, BACK], BACK.id) if options else BACK.id
    if answer != _MONEY:
        return lots.get(answer)
    most = -(-silver // GOLD)  # the last coin stands for any odd silver
    gold = visit.referee.ask(lambda: NumberPrompt(f"How much gold? (0 to {most})", 0, most))
    return min(silver, int(gold) * GOLD)


def _carrying(warrior: Warrior, lot: Stack | int, sign: int) -> Warrior:
    if isinstance(lot, int):
        return replace(warrior, purse=warrior.purse + sign * lot)
    return replace(warrior, pack=stow(warrior.pack, lot.gear, sign * lot.count))


def _storing(warrior: Warrior, lot: Stack | int, sign: int) -> Warrior:
    if isinstance(lot, int):
        return replace(warrior, banked=warrior.banked + sign * lot)
    return replace(warrior, locker=stow(warrior.locker, lot.gear, sign * lot.count))


def _move(visit: Visit, way: str, lot: Stack | int) -> None:
    warrior, what = visit.warrior, money(lot) if isinstance(lot, int) else str(lot)
    if way.startswith(_HAND):
        taker = next(each for each in visit.others if _HAND + each.id == way)
        visit.keep(_carrying(taker, lot, 1))
        visit.keep(_carrying(warrior, lot, -1))
        verb = f"hands {taker.short_name}"
    else:
        sign, verb = (1, "stores") if way == _STORE else (-1, "takes out")
        visit.keep(_storing(_carrying(warrior, lot, -sign), lot, sign))
    visit.referee.note(f"{warrior.short_name} {verb}: {what}")
