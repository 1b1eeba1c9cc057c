"""Making a hero by point budget: type, attributes, skills, qualities, spells, weapons, name."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from gravelight.core.events import Paragraph
from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised, counted, short_name_of
from gravelight.core.prompts import Option, TextPrompt
from gravelight.engine.careers import WizardContext
from gravelight.engine.menus import DONE, any_of, choose, option
from gravelight.engine.party import unused_id
from gravelight.engine.steps.base import WHO
from gravelight.systems.unisystem.catalog import (
    ISSUED,
    NAMES,
    PEOPLE,
    QUALITIES,
    SKILLS,
    SPELLS,
    TYPES,
    WEAPONS,
)
from gravelight.systems.unisystem.characters import recalculated, with_level
from gravelight.systems.unisystem.rules import budget
from gravelight.systems.unisystem.rules.beings import ATTRIBUTES, Body, Hero, title
from gravelight.systems.unisystem.sheet import sheet, weapon_figures

_OPENING = "Most people get home before dark and never wonder why they hurried. This one wondered."
_RANDOM = Option("random", "Random character", key="r")
_CHANCE = Option("chance", "Leave the rest to chance", key="r")
_WEAPONS = 2
_SHAPE = (5, 4, 3, 3, 2, 2)  # how a pattern's points are shared out, from what matters most


def create(wizard: WizardContext, taken: Collection[str], *, at_random: bool = False) -> Hero:
    wizard.tell(Paragraph(_OPENING))
    types = [
        option(
            id,
            f"{each.name}, {each.about}",
            f"{each.attributes} attribute, {each.skills} skill and {each.drama} Drama Points",
        )
        for id, each in TYPES.items()
    ]
    type = _RANDOM.id if at_random else choose(wizard, "What type?", [*types, _RANDOM], "hero")
    draft = _Draft(wizard, type)
    for part in (draft.attributes, draft.skills, draft.qualities, draft.spells, draft.weapons):
        part()
    name = draft.name()
    id = unused_id(name, (*taken, *NAMES["characters"].ids, *WHO))
    hero = replace(draft.hero, id=id, name=name, short_name=short_name_of(name))
    wizard.sheet = sheet(hero)
    wizard.note(f"{name} is ready.", "good")
    return hero


class _Draft:
    def __init__(self, wizard: WizardContext, type: str) -> None:
        self.wizard, self.by_chance = wizard, type == _RANDOM.id
        self.pattern: dict[str, Any] = any_of(self.wizard, list(PEOPLE["callings"].values()))
        type = any_of(self.wizard, list(TYPES)[:2]) if self.by_chance else type
        self.type = TYPES[type]
        least = dict.fromkeys(ATTRIBUTES, 1)
        hero = Hero("", "A new character", "", type, least, {}, Body(0), self.type.drama)
        calling = self.pattern["calling"] if self.by_chance else ""
        self.hero = recalculated(replace(hero, armour="jacket", calling=calling))

    def _choose(self, text: str, options: Sequence[Option], advice: str) -> str:
        if not self.by_chance and len(options) > 1:
            self.wizard.sheet = sheet(self.hero)
            answer = choose(self.wizard, text, [*options, _CHANCE], advice)
            if answer != _CHANCE.id:
                return answer
            self.by_chance = True
        return advice

    def _level(self, id: str, text: str, costs: Mapping[int, int], advice: int) -> None:
        options = [option(str(n), str(n), counted(cost, "point")) for n, cost in costs.items()]
        nearest = min(costs, key=lambda level: abs(level - advice))
        self.hero = with_level(self.hero, id, int(self._choose(text, options, str(nearest))))

    def attributes(self) -> None:
        left, order = self.type.attributes, self.pattern["attributes"]
        for at, id in enumerate(ATTRIBUTES):
            costs = budget.affordable(left, len(ATTRIBUTES) - at)
            shares = [_SHAPE[order.index(each)] for each in ATTRIBUTES[at:]]
            advice = round(left * shares[0] / sum(shares))
            text = f"{title(id)} ({PEOPLE['attributes'][id]['about']}): {left} left"
            self._level(id, text, costs, min(advice, 5))
            left -= costs[self.hero.level(id)]

    def skills(self) -> None:
        while left := self.type.skills - budget.skill_points(self.hero):
            room = [id for id in SKILLS if self.hero.level(id) < budget.FIRST_SKILL_LIMIT]
            options = [option(id, self._held(id), SKILLS[id]["about"]) for id in room]
            new = (id for id in (*self.pattern["skills"], *room) if not self.hero.level(id))
            text = f"Skills: {counted(left, 'point')} left"
            id = self._choose(text, options, next(new, room[0]))
            now = self.hero.level(id)
            highest = min(budget.FIRST_SKILL_LIMIT, now + left)
            costs = {level: level - now for level in range(now + 1, highest + 1)}
            self._level(id, title(id), costs, max(2, -(-left // 4)))

    def _held(self, id: str) -> str:
        return title(id) + (f" {self.hero.level(id)}" if self.hero.level(id) else "")

    def qualities(self) -> None:
        while True:
            left = self.type.qualities - budget.quality_points(self.hero, QUALITIES)
            held = self.hero.qualities
            options = [
                option(
                    id,
                    f"{e.name}{f' {held.get(id, 0) + 1}' if e.most > 1 else ''}",
                    f"{e.cost}: {e.about}",
                )
                for id, e in QUALITIES.items()
                if e.cost <= left and held.get(id, 0) < e.most
            ]
            ids = [each.id for each in options]
            advice = next((id for id in (*self.pattern["qualities"], *ids) if id in ids), DONE.id)
            id = self._choose(f"Qualities: {counted(left, 'point')} left", [*options, DONE], advice)
            if id == DONE.id:
                return
            self.hero = with_level(self.hero, id, held.get(id, 0) + 1)

    def spells(self) -> None:
        for _ in range(min(len(SPELLS), budget.spells_allowed(self.hero))):
            new = [each for id, each in SPELLS.items() if id not in self.hero.spells]
            options = [option(e.id, e.name, f"Power {e.power}: {e.about}") for e in new]
            id = self._choose("A spell, for a level of Occultism", options, new[len(new) > 1].id)
            self.hero = replace(self.hero, spells=(*self.hero.spells, id))

    def weapons(self) -> None:
        for _ in range(_WEAPONS):
            ids = [id for id in ISSUED if id not in self.hero.weapons]
            options = [
                option(id, capitalised(WEAPONS[id].name), weapon_figures(self.hero, WEAPONS[id]))
                for id in ids
            ]
            advice = next(id for id in self.pattern["weapons"] if id in ids)
            id = self._choose("A weapon (roll, damage)", [*options, DONE], advice)
            if id == DONE.id:
                return
            self.hero = replace(self.hero, weapons=(*self.hero.weapons, id))

    def name(self) -> str:
        usual = " ".join(any_of(self.wizard, PEOPLE["names"][part]) for part in ("first", "last"))
        if self.by_chance:
            return usual
        self.wizard.sheet = sheet(self.hero)
        return self.wizard.ask(
            lambda: TextPrompt(f"Their name? (Enter for {usual})", default=usual)
        )
