"""The start of a Turn: the foes show their intentions, and the player gives each hero's."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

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
from gravelight.systems.unisystem.fight import auto_play, foe_tactics, plans
from gravelight.systems.unisystem.fight.plans import MenuSection, Plan
from gravelight.systems.unisystem.rules import drama, injury
from gravelight.systems.unisystem.rules.beings import extra_actions
from gravelight.systems.unisystem.rules.fear import STARTLED
from gravelight.systems.unisystem.rules.fight import actions, defences, drama_uses, turn
from gravelight.systems.unisystem.rules.fight.battle import Battle, Boost, Fighter, Order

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
_FEATS: dict[Boost, str] = {"roll": "this Turn's roll", "damage": "damage", "defence": "a defence"}
_BEST_FEW = 3


class Switch(NamedTuple):
    """An entry that takes effect at once, after which the hero is asked again."""

    id: str
    label: str
    section: MenuSection
    apply: Callable[[], None]
    terms: str  # its price or its effect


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
    explain = choice.explain if isinstance(choice, Plan) else lambda: choice.terms
    return Option(choice.id, choice.label, explain=explain)


class _HeroMenu(Menu[Choice]):
    """A hero's main menu. It begins with the best few attacks and spells of its submenus."""

    def __init__(self, battle: Battle, hero: Fighter) -> None:
        self.battle, self.hero, self.target = battle, hero, battle[hero.stance.target]
        super().__init__(self._title(), self._main)

    def options(self) -> list[Option]:
        first = self._best()
        if not (first or self._section("main")):
            first = [each for each in self._plans if each.id == "defend"]
        return [*map(_option, first), *super().options()]

    def pick(self, id: str) -> Choice | Menu[Choice]:
        # Not by way of `_best`, which is too slow to run again for every answer of a Turn.
        return next((each for each in self._plans if each.id == id), None) or super().pick(id)

    def _title(self) -> str:
        style = self.hero.style
        notes = {"Full Offense": style.all_out, "wary": style.wary, "catching": style.catching}
        shown = [word for word, holds in (notes | {drama.FEAT: style.feat}).items() if holds]
        return " · ".join([f"{self.hero.subject}, against {self.target.name}", *shown])

    @cached_property
    def _plans(self) -> list[Plan]:
        now = self.battle, self.hero, self.target
        spells = () if self.hero.stance.down else plans.spell_plans(*now)
        return [*plans.attack_plans(*now), *spells, *plans.other_plans(*now)]

    @cached_property
    def _choices(self) -> list[Plan | Switch]:
        return [*self._plans, *self._drama(), *self._styles()]

    def _section(self, name: MenuSection) -> list[Entry[Choice]]:
        return [(_option(each), each) for each in self._choices if each.section == name]

    def _main(self) -> Iterator[Entry[Choice]]:
        yield from self._section("main")
        for name, option in _SUBMENUS.items():
            if any(each.section == name for each in self._choices):
                yield option, Menu[Choice](self.title, partial(self._section, name))
        if not self.battle.setting.cornered and self.battle.friends(self.hero):
            yield ALL_RUN, ALL_RUN

    def _best(self) -> list[Plan]:
        """List the few plans that promise most, with each weapon and aim only once."""
        best: dict[tuple[str, ...], Plan] = {}
        for _, order in auto_play.ranked(self.battle, self.hero, self.target):
            sort = tuple(each.id for each in (order.weapon, order.aim, order.spell) if each)
            for plan in (each for each in self._plans if each.order == order):
                best.setdefault(sort, plan)
        return list(best.values())[:_BEST_FEW]

    def _drama(self) -> Iterator[Switch]:
        battle, hero = self.battle, self.hero
        price = drama.price(hero.hero)
        if drama.can_be_okay(hero):
            section: MenuSection = "main" if hero.body.penalty else "drama"
            terms = drama.okay_terms(hero.hero)
            yield Switch("okay", drama.OKAY, section, partial(injury.be_okay, battle, hero), terms)
        for on, words in _FEATS.items() if drama.can_feat(hero) else ():
            spend = partial(drama_uses.feat, battle, hero, on)
            yield Switch(f"feat:{on}", f"{drama.FEAT}: +10 to {words}", "drama", spend, price)
        if drama_uses.can_rage(battle, hero):
            cost = f"+5 to attacks, all fight · {drama.price(hero.hero, drama.FURY_COST)}"
            yield Switch("fury", drama.FURY, "main", partial(drama_uses.rage, battle, hero), cost)
        for goal in (each for each in plans.open_goals(battle) if each.twist and hero.hero.drama):
            happen = partial(actions.reach_goal, battle, hero, goal)
            label = f"{drama.TWIST}: {goal.text}"
            yield Switch(f"goal:{goal.id}", label, "main", happen, f"{price}, once a game")

    def _styles(self) -> Iterator[Switch]:
        hero = self.hero

        def switch(id: str, field: str, label: str, terms: str) -> Switch:
            is_on = getattr(hero.style, field)

            def apply() -> None:
                hero.style = replace(hero.style, **{field: not is_on})  # type: ignore[arg-type]

            return Switch(id, f"Stop: {label}" if is_on else label, "more", apply, terms)

        yield switch("full-offense", "all_out", "Full Offense", "+2 to attack; no defence")
        if extra_actions(hero.being.dexterity):
            yield switch("wary", "wary", "Keep extra actions for defence", "each at a further −2")
        if any(defences.can_be_caught(each.order) for each in self.battle.foes):
            yield switch("catch", "catching", "Catch Weapon", "in place of a dodge, at −5")
        for foe in (each for each in self.battle.enemies(hero) if each is not self.target):
            state = f"{foe.body.life} Life Points, {hero.gap(foe)} yards"
            turn_to = partial(hero.shift, target=foe.id)
            yield Switch(f"at:{foe.id}", f"Turn on {foe.name}", "target", turn_to, state)
