"""The start of a Turn: the foes show their intentions, and the player gives each hero's."""

from collections.abc import Iterator
from functools import cached_property, partial

from gravelight.core.frozen import replace
from gravelight.core.prompts import Option
from gravelight.engine.fight_menu import (
    AIM_KEY,
    ALL_RUN,
    GRAPPLE_KEY,
    MORE_KEY,
    POWERS_KEY,
    Chooser,
    Entry,
    Menu,
)
from gravelight.engine.menus import option
from gravelight.systems.unisystem.fight import auto_play, foe_tactics, plans
from gravelight.systems.unisystem.fight.plans import MenuSection, Plan
from gravelight.systems.unisystem.fight.switches import Switch, switches
from gravelight.systems.unisystem.rules import drama
from gravelight.systems.unisystem.rules.fear import STARTLED
from gravelight.systems.unisystem.rules.fight import turn
from gravelight.systems.unisystem.rules.fight.battle import Battle, Fighter, Order

AUTO_TURN = Option("auto-turn", "Auto: this Turn", key="a")
_SUBMENUS: dict[MenuSection, Option] = {
    "attack": Option("attack", "Other attack…", key="o"),
    "aimed": Option("aimed", "Aimed…", key="i", other_key=AIM_KEY),
    "wrestle": Option("wrestle", "Wrestle…", key=GRAPPLE_KEY),
    "spell": Option("spell", "Spell…", key=POWERS_KEY),
    "drama": Option("drama", "Drama…", key="d"),
    "target": Option("target", "Target…", key="v"),
    "more": Option("more", "More…", key="e", other_key=MORE_KEY),
}
_ORDERS = Option("orders", "Standing orders…", key="y", is_extra=True)  # under More
_BEST_FEW = 3


Choice = Plan | Switch | Option  # the only such option is ALL_RUN


def take_intentions(battle: Battle) -> None:
    """Set an order for everyone who can act, the foes first."""
    for foe in (each for each in battle.foes if each.active):
        foe.order = foe_tactics.order_for(battle, foe)
    chooser = Chooser(battle.referee, auto_round=AUTO_TURN, auto_round_in_submenus=False)
    chosen = None
    for hero in (each for each in battle.heroes if each.active and _has_a_say(each)):
        if chosen is not ALL_RUN:
            chosen = _ask(battle, hero, chooser)
        if turn.is_over(battle):
            break
        if chosen is ALL_RUN:
            hero.order = Order("break free" if hero.stance.hold else "flee")
        elif isinstance(chosen, Plan):
            hero.order = chosen.order
        else:
            hero.order = auto_play.order_for(battle, hero)
            if hero.order.act == "flee":
                hero.retreat = (auto_play.reason_to_run(battle, hero),)
        if hero.order.act != "attack":
            hero.style = replace(hero.style, all_out=False)
    battle.fight = replace(battle.fight, asking="")


def _ask(battle: Battle, hero: Fighter, chooser: Chooser) -> Plan | Option | None:
    """Put a hero's menu to the player, again after each switch. Return None if Auto is to play."""
    target = None
    while not (battle.auto or chooser.auto or turn.is_over(battle)):
        if target is None or not target.active:
            hero.shift(target=auto_play.best_target(battle, hero).id)
        battle.fight = replace(battle.fight, asking=hero.id)
        chosen = chooser.choose(_HeroMenu(battle, hero))
        battle.auto = chooser.auto_to_the_end
        if not isinstance(chosen, Switch):
            return chosen
        chosen.apply()
        target = battle[hero.stance.target]
    return None


def _has_a_say(hero: Fighter) -> bool:
    stance = hero.stance
    floored = stance.down and hero.actions == 1
    return stance.panic in ("", STARTLED) and not (stance.stunned or stance.snared or floored)


def _option(choice: Plan | Switch) -> Option:
    if isinstance(choice, Switch):
        entry = option(choice.id, choice.label, choice.terms, choice.locked)
        return replace(entry, is_extra=choice.is_extra)
    return Option(
        choice.id,
        choice.label,
        explain=choice.explain,
        summarise=choice.summarise,
        break_down=choice.break_down,
    )


class _HeroMenu(Menu[Choice]):
    """A hero's main menu. It begins with the best few attacks and spells of its submenus."""

    def __init__(self, battle: Battle, hero: Fighter) -> None:
        self.battle, self.hero, self.target = battle, hero, battle[hero.stance.target]
        super().__init__(self._title(), self._main)

    def options(self) -> list[Option]:
        first = self._best()
        if not (first or self.entries_of("main")):
            first = [each for each in self._plans if each.id == "defend"]
        return self.marked([*map(_option, first), *super().options()], "main")

    def pick(self, id: str) -> Choice | Menu[Choice]:
        # Not by way of `_best`, which is too slow to run again for every answer of a Turn.
        return next((each for each in self._plans if each.id == id), None) or super().pick(id)

    def marked(self, options: list[Option], section: MenuSection) -> list[Option]:
        """Mark the sensible option, and add those that are ruled out."""
        open_ids = [each.id for each in options if not each.locked]
        advice = () if self.battle.referee.player else self._advice()  # a bot has no highlight
        wise = next((id for id in advice if id in open_ids), None)
        has_attacks = any(each.section == "attack" for each in self._plans)
        locked = (
            replace(each, is_extra=True)
            for home, each in plans.ruled_out(self.battle, self.hero, self.target)
            if section == ("more" if home == "attack" and not has_attacks else home)
        )
        return [*(replace(each, sensible=each.id == wise) for each in options), *locked]

    def _advice(self) -> Iterator[str]:
        """Yield ids, the most sensible first: Auto's order or its submenu, and then the safe."""
        battle, hero = self.battle, self.hero
        if auto_play.should_be_okay(hero):
            yield "okay"
        safe = [e for e in self._ranking if not auto_play.is_reckless(battle, hero, e[1])]
        advised = auto_play.advice(battle, hero, self.target, safe)
        for order in (advised, *(each for _, each in safe)):
            for plan in (each for each in self._plans if each.order == order):
                yield from (plan.id, plan.section)
        for each in self._plans:  # which leaves Back as the default among Drama Points and styles
            if each.order.move and not auto_play.is_reckless(battle, hero, each.order):
                yield each.id

    def _title(self) -> str:
        style = self.hero.style
        notes = {"Full Offense": style.all_out, "wary": style.wary, "catching": style.catching}
        shown = [word for word, holds in (notes | {drama.FEAT: style.feat}).items() if holds]
        then = (
            f", then {self.battle[style.second].name}"
            if style.second not in ("", self.target.id)
            else ""
        )
        return " · ".join([f"{self.hero.subject}, against {self.target.name}{then}", *shown])

    @cached_property
    def _plans(self) -> list[Plan]:
        now = self.battle, self.hero, self.target
        spells = () if self.hero.stance.down else plans.spell_plans(*now)
        return [*plans.attack_plans(*now), *spells, *plans.other_plans(*now)]

    @cached_property
    def _choices(self) -> list[Plan | Switch]:
        return [*self._plans, *switches(self.battle, self.hero)]

    @cached_property
    def _ranking(self) -> auto_play.Ranking:
        return auto_play.ranked(self.battle, self.hero, self.target)

    def entries_of(self, name: MenuSection) -> list[Entry[Choice]]:
        entries: list[Entry[Choice]] = [(_option(e), e) for e in self._choices if e.section == name]
        if name == "more":
            title = f"{self.hero.subject}'s standing orders: dodge or parry?"
            entries.append((_ORDERS, _Submenu(self, "orders", title, _Submenu(self, "more"))))
        return entries

    def _main(self) -> Iterator[Entry[Choice]]:
        yield from self.entries_of("main")
        for name, opener in _SUBMENUS.items():
            if any(each.section == name for each in self._choices):
                yield opener, _Submenu(self, name)
        if not self.battle.setting.cornered and self.battle.friends(self.hero):
            yield ALL_RUN, ALL_RUN

    def _best(self) -> list[Plan]:
        """List the few plans that promise most, with each weapon and aim only once."""
        best: dict[tuple[str, ...], Plan] = {}
        for _, order in self._ranking:
            sort = tuple(each.id for each in (order.weapon, order.aim, order.spell) if each)
            for plan in (each for each in self._plans if each.order == order):
                best.setdefault(sort, plan)
        return list(best.values())[:_BEST_FEW]


class _Submenu(Menu[Choice]):
    def __init__(
        self,
        main: _HeroMenu,
        section: MenuSection,
        title: str = "",
        parent: Menu[Choice] | None = None,
    ) -> None:
        super().__init__(title or main.title, partial(main.entries_of, section), parent)
        self._main, self._section = main, section

    def options(self) -> list[Option]:
        return self._main.marked(super().options(), self._section)
