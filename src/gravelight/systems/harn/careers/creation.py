"""Making a character. Size and sunsign are the tables'; the rest is a house rule."""

from collections.abc import Collection, Sequence
from typing import Any

from gravelight.core.dice import D100, Formula
from gravelight.core.events import Paragraph
from gravelight.core.frozen import replace
from gravelight.core.grammar import short_name_of
from gravelight.core.prompts import Option, TextPrompt
from gravelight.engine.careers import WizardContext
from gravelight.engine.menus import any_of, choose, option
from gravelight.engine.party import unused_id
from gravelight.engine.steps.base import WHO
from gravelight.systems.harn.catalog import (
    ARMOUR,
    ATTRIBUTE_OF,
    CONVOCATIONS,
    DATA,
    DEITIES,
    NAMES,
    SKILLS,
    armed_with,
)
from gravelight.systems.harn.characters import opening_levels
from gravelight.systems.harn.rules import almanac, stature
from gravelight.systems.harn.rules.beings import ATTRIBUTES, CHOSEN_SKILLS, Being, opening_level
from gravelight.systems.harn.sheet import sheet

_OPENING = "Hârn is mostly forest, and the roads between its kingdoms are long."
_THREE_DICE = Formula(3, 6)
_PIETY, _CLERGY_PIETY = Formula(1, 6), Formula(2, 6, plus=3)
_WAYS = (
    option("roll", "Roll one up", "and choose calling, skills, god and name"),
    Option("random", "Random character", key="r"),
)


class _Draft:
    def __init__(self, wizard: WizardContext, *, by_chance: bool) -> None:
        self.wizard, self.by_chance = wizard, by_chance

    def choose(self, text: str, options: Sequence[Option], advice: str) -> str:
        return advice if self.by_chance else choose(self.wizard, text, options, advice)


def create(wizard: WizardContext, taken: Collection[str], *, at_random: bool = False) -> Being:
    wizard.tell(Paragraph(_OPENING))
    way = "random" if at_random else choose(wizard, "How will you make them?", _WAYS, "roll")
    draft, callings = _Draft(wizard, by_chance=way == "random"), DATA["callings.toml"]["callings"]
    options = [option(id, id.title(), each["about"]) for id, each in callings.items()]
    calling = draft.choose("What have they been?", options, any_of(draft.wizard, list(callings)))
    attributes = _attributes(draft, callings[calling])
    being = Being("", "A new character", "", attributes, opening_levels(attributes, ()))
    armour = tuple(ARMOUR[each] for each in callings[calling]["armour"])
    being = _skills(
        draft, _birth(wizard, replace(being, calling=calling, armour=armour)), callings[calling]
    )
    being = _name(draft, _faith(draft, being))
    being = replace(being, id=unused_id(being.name, (*taken, *NAMES["characters"].ids, *WHO)))
    wizard.sheet = sheet(being)
    wizard.note(f"{being.name} is ready for the road.", "good")
    return being


def _attributes(draft: _Draft, calling: Any) -> dict[str, int]:
    rolled = {id: draft.wizard.roll(_THREE_DICE, id.title()) for id in ATTRIBUTES}
    first = [ATTRIBUTE_OF[each] for each in calling["attributes"]]
    best = sorted(rolled, key=lambda id: -rolled[id])
    order = [*first, *(id for id in best if id not in first)]
    arranged = {id: rolled[best[order.index(id)]] for id in ATTRIBUTES}
    shown = ", ".join(f"{ATTRIBUTES[id]} {arranged[id]}" for id in first)
    options = [
        option("suit", "Put the best where they are needed", shown),
        option("keep", "Keep them as they fell"),
    ]
    return arranged if draft.choose("The rolls", options, "suit") == "suit" else rolled


def _birth(wizard: WizardContext, being: Being) -> Being:
    month = wizard.roll(Formula(1, len(almanac.MONTHS)), "Month of birth")
    day = wizard.roll(Formula(1, almanac.DAYS_IN_MONTH), "Day of birth")
    wizard.note(f"Born on {day} {almanac.MONTHS[month - 1]}, under {almanac.sunsign(month, day)}.")
    size = stature.rolled_size(wizard.roll(D100, "Size"))
    weights = stature.weights(size)
    weight = wizard.roll(Formula(1, len(weights), plus=weights[0] - 1), f"Weight, at size {size}")
    height = wizard.roll(Formula(2, 6, plus=48 + 2 * size), "Height in inches")
    morality = wizard.roll(_THREE_DICE, "Morality")
    return replace(being, born=(month, day), weight=weight, height=height, morality=morality)


def _skills(draft: _Draft, being: Being, calling: Any) -> Being:
    def offer(id: str) -> Option:
        level = opening_level(SKILLS[id], being.attributes, chosen=True)
        more = f" · spells: {CONVOCATIONS[id]}" if id in CONVOCATIONS else ""
        return option(id, SKILLS[id].name, f"{being.skills.get(id, 0)} → {level}{more}")

    draft.wizard.sheet, usual = sheet(being), list(calling["skills"])
    ways = [option("usual", "The usual five", ", ".join(usual)), option("own", "Choose five")]
    chosen: list[str] = []
    if draft.choose("Skills", ways, "usual") == "usual":
        chosen = usual
        if usual[0] in CONVOCATIONS:
            arts = list(CONVOCATIONS)
            chosen[0] = draft.choose("Convocation", [*map(offer, arts)], any_of(draft.wizard, arts))
    while len(chosen) < CHOSEN_SKILLS:
        left = [id for id in dict.fromkeys([*usual, *SKILLS]) if id not in (*chosen, "dodge")]
        text = f"Skill {len(chosen) + 1} of {CHOSEN_SKILLS}"
        chosen.append(draft.choose(text, [*map(offer, left)], left[0]))
    arms = DATA["callings.toml"]["arms"]
    return replace(
        being,
        chosen=tuple(chosen),
        skills=opening_levels(being.attributes, tuple(chosen)),
        weapons=armed_with([*(arms[id] for id in chosen if id in arms), "dagger"]),
    )


def _faith(draft: _Draft, being: Being) -> Being:
    draft.wizard.sheet = sheet(being)
    willing = [id for id, each in DEITIES.items() if each.accepts(being.morality)]
    options = [option(id, DEITIES[id].name, DEITIES[id].about) for id in willing]
    text = f"A god who takes Morality {being.morality}"
    deity = draft.choose(text, options, any_of(draft.wizard, willing))
    piety = draft.wizard.roll(_CLERGY_PIETY if "ritual" in being.chosen else _PIETY, "Piety")
    return replace(being, deity=deity, piety=piety)


def _name(draft: _Draft, being: Being) -> Being:
    draft.wizard.sheet = sheet(being)
    name = usual = " ".join(
        any_of(draft.wizard, DATA["callings.toml"][e]) for e in ("names", "clans")
    )
    if not draft.by_chance:
        name = draft.wizard.ask(lambda: TextPrompt("Their name", default=usual))
    return replace(being, name=name, short_name=short_name_of(name))
