"""The start of a Turn: the foes show their hand, and the player speaks for each hero."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from gravelight.core.frozen import replace
from gravelight.core.prompts import Option
from gravelight.engine.menus import BACK
from gravelight.systems.unisystem.fight import auto_play, foe_tactics, plans
from gravelight.systems.unisystem.fight.plans import Menu, Plan
from gravelight.systems.unisystem.rules import drama, injury
from gravelight.systems.unisystem.rules.beings import extra_actions
from gravelight.systems.unisystem.rules.fear import STARTLED
from gravelight.systems.unisystem.rules.fight import deeds, defences, gambits, turn
from gravelight.systems.unisystem.rules.fight.battle import Battle, Boost, Fighter, Order

AUTO_TURN = Option("auto-turn", "Auto: this Turn", key="a")
ALL_RUN = Option("all-run", "Everyone run", key="x")
_MENUS: dict[Menu, Option] = {
    "attack": Option("attack", "Other attack…", key="o"),
    "aimed": Option("aimed", "Aimed…", key="i"),
    "wrestle": Option("wrestle", "Wrestle…", key="g"),
    "spell": Option("spell", "Spell…", key="p"),
    "drama": Option("drama", "Drama…", key="d"),
    "target": Option("target", "Target…", key="v"),
    "more": Option("more", "More…", key="e"),
}
_FEATS: dict[Boost, str] = {"roll": "this Turn's roll", "damage": "damage", "defence": "a defence"}
_BEST_FEW = 3


class Switch(NamedTuple):
    """An answer that changes the terms, and leaves the question open."""

    id: str
    label: str
    menu: Menu
    throw: Callable[[], None]
    explain: Callable[[], str] = str


def take_intentions(battle: Battle) -> None:
    for foe in (each for each in battle.foes if each.active):
        foe.order = foe_tactics.intention(battle, foe)
    blanket = ""
    for hero in (each for each in battle.heroes if each.active and _has_a_say(each)):
        if not (blanket or battle.auto or turn.is_over(battle)):
            blanket = _Intention(battle, hero).ask()
        if turn.is_over(battle):
            break
        if blanket == ALL_RUN.id:
            hero.order = Order("break free" if hero.stance.hold else "flee")
        elif blanket or battle.auto:
            hero.order = auto_play.intention(battle, hero)
        if hero.order.act != "attack":
            hero.style = replace(hero.style, all_out=False)
    battle.fight = replace(battle.fight, asking="")


def _has_a_say(hero: Fighter) -> bool:
    stance = hero.stance
    floored = stance.down and hero.actions == 1
    return stance.panic in ("", STARTLED) and not (stance.stunned or stance.snared or floored)


class _Intention:
    def __init__(self, battle: Battle, hero: Fighter) -> None:
        self.battle, self.hero = battle, hero
        hero.shift(target=auto_play.mark(battle, hero).id)

    @property
    def target(self) -> Fighter:
        return self.battle[self.hero.stance.target]

    def ask(self) -> str:
        """Sets their order; or returns an answer that speaks for everyone who is left."""
        battle, menu = self.battle, "main"
        battle.fight = replace(battle.fight, asking=self.hero.id)
        while not turn.is_over(battle):
            if not self.target.active:
                self.hero.shift(target=auto_play.mark(battle, self.hero).id)
            answer = battle.decide(
                self._title(), partial(self._options, menu), lambda: AUTO_TURN.id
            )
            if answer in (AUTO_TURN.id, ALL_RUN.id):
                return answer
            chosen = next((each for each in self._entries() if each.id == answer), None)
            if isinstance(chosen, Plan):
                self.hero.order = chosen.order
                break
            if chosen:
                chosen.throw()
            menu = answer if answer in _MENUS else "main"
        return ""

    def _title(self) -> str:
        style = self.hero.style
        notes = ["Full Offense"] * style.all_out + ["wary"] * style.wary
        notes += ["catching"] * style.catching + [drama.FEAT] * bool(style.feat)
        return " · ".join([f"{self.hero.subject}, against {self.target.name}", *notes])

    def _entries(self) -> list[Plan | Switch]:
        now = self.battle, self.hero, self.target
        spells = () if self.hero.stance.down else plans.spell_plans(*now)
        found = [*plans.attack_plans(*now), *spells, *plans.other_plans(*now)]
        return [*found, *self._drama(), *self._styles()]

    def _options(self, menu: str) -> Iterator[Option]:
        battle, entries = self.battle, self._entries()
        shown = [each for each in entries if each.menu == menu]
        if menu == "main":
            shown = [*self._best(entries), *shown] or [e for e in entries if e.id == "defend"]
        yield from (Option(each.id, each.label, explain=each.explain) for each in shown)
        if menu != "main":
            yield BACK
            return
        yield from (
            option for name, option in _MENUS.items() if any(e.menu == name for e in entries)
        )
        if not battle.setting.cornered and battle.friends(self.hero):
            yield ALL_RUN
        yield AUTO_TURN

    def _best(self, entries: list[Plan | Switch]) -> list[Plan]:
        """The few that promise most, with each weapon and aim only once."""
        offered = [each for each in entries if isinstance(each, Plan)]
        best: dict[tuple[str, ...], Plan] = {}
        for _, order in auto_play.ranked(self.battle, self.hero, self.target):
            sort = tuple(each.id for each in (order.weapon, order.aim, order.spell) if each)
            for plan in (each for each in offered if each.order == order):
                best.setdefault(sort, plan)
        return list(best.values())[:_BEST_FEW]

    def _drama(self) -> Iterator[Switch]:
        battle, hero = self.battle, self.hero
        price = drama.price(hero.hero)
        if drama.can_be_okay(hero):
            menu: Menu = "main" if hero.body.penalty else "drama"
            terms = partial(drama.okay_terms, hero.hero)
            yield Switch("okay", drama.OKAY, menu, partial(injury.be_okay, battle, hero), terms)
        for on, words in _FEATS.items() if drama.can_feat(hero) else ():
            spend = partial(gambits.feat, battle, hero, on)
            yield Switch(
                f"feat:{on}", f"{drama.FEAT}: +10 to {words}", "drama", spend, price.__str__
            )
        if gambits.can_rage(battle, hero):
            cost = f"+5 to attacks, all fight · {drama.price(hero.hero, drama.FURY_COST)}"
            yield Switch(
                "fury", drama.FURY, "main", partial(gambits.rage, battle, hero), cost.__str__
            )
        for goal in (each for each in plans.open_goals(battle) if each.twist and hero.hero.drama):
            happen, label = partial(deeds.reach, battle, hero, goal), f"{drama.TWIST}: {goal.text}"
            yield Switch(f"goal:{goal.id}", label, "main", happen, f"{price}, once a game".__str__)

    def _styles(self) -> Iterator[Switch]:
        hero = self.hero

        def switch(id: str, field: str, label: str, terms: str) -> Switch:
            is_on = getattr(hero.style, field)

            def throw() -> None:
                hero.style = replace(hero.style, **{field: not is_on})  # type: ignore[arg-type]

            return Switch(id, "Stop: " * is_on + label, "more", throw, lambda: terms)

        yield switch("full-offense", "all_out", "Full Offense", "+2 to attack; no defence")
        if extra_actions(hero.being.dexterity):
            yield switch("wary", "wary", "Keep extra actions for defence", "each at a further −2")
        if any(defences.can_be_caught(each.order) for each in self.battle.foes):
            yield switch("catch", "catching", "Catch Weapon", "in place of a dodge, at −5")
        for foe in (each for each in self.battle.enemies(hero) if each is not self.target):
            state = f"{foe.body.life} Life Points, {hero.gap(foe)} yards"
            turn_to = partial(hero.shift, target=foe.id)
            yield Switch(f"at:{foe.id}", f"Turn on {foe.name}", "target", turn_to, state.__str__)
