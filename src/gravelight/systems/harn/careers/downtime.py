"""Between journeys: lying up until wounds heal, and practice. Both are house rules."""

from collections.abc import Iterator, Sequence

from gravelight.core.dice import Formula
from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.core.prompts import Option
from gravelight.engine.careers import WizardContext
from gravelight.engine.menus import BACK, DONE, choose, option
from gravelight.systems.harn.catalog import SKILLS
from gravelight.systems.harn.rules import recovery
from gravelight.systems.harn.rules.beings import Being, skill_base
from gravelight.systems.harn.rules.body import Want
from gravelight.systems.harn.sheet import sheet

MOST_GAINED = 3  # for each journey, in one skill
_WATCH_HOURS, _LONGEST_REST = 4, 72  # five-day spells


def _is_ailing(being: Being) -> bool:
    body = being.body
    hurts = (body.injury, body.blood, body.hunger.lost, body.thirst.lost, not being.able)
    return being.alive and any(hurts)


def _rest_five_days(wizard: WizardContext, being: Being) -> Being:
    """Rest for five days, fed and nursed."""
    wounds = tuple(replace(each, tended=True) for each in being.body.wounds)
    being = being.with_body(state="awake", wounds=wounds, blood=0, hunger=Want(), thirst=Want())
    for _ in range(recovery.HEALING_HOURS // _WATCH_HOURS):
        being = recovery.convalesce(wizard, being, _WATCH_HOURS) if being.alive else being
    return being


def _practise(wizard: WizardContext, being: Being, id: str) -> Being:
    """Make three rolls. Each gains a point if it and the skill base exceed the level."""
    level, dice = being.skills[id], Formula(1, 100, plus=skill_base(SKILLS[id], being.attributes))
    for _ in range(MOST_GAINED):
        purpose = f"{SKILLS[id].name}, practice against {level}"
        level += wizard.roll(dice, purpose, topic="practice") > level
    gained = level > being.skills[id]
    news = f"rises to {level}" if gained else "is no better"
    wizard.note(f"{being.subject}'s {SKILLS[id].name} {news}.", "good" if gained else "plain")
    return replace(being, skills={**being.skills, id: level}, practised=len(being.journeys))


def _prospect(being: Being) -> str:
    """Practice is earned by journeys, and takes no points."""
    if being.practised < len(being.journeys):
        return f"{being.subject} has earned practice in one skill, for up to +{MOST_GAINED}."
    return f"Next for {being.subject}: practice in one skill, for finishing a journey."


def _options(party: Sequence[Being]) -> Iterator[Option]:
    if ailing := listed([each.short_name for each in party if _is_ailing(each)]):
        yield option("heal", "Lie up until everyone is well", ailing)
        yield option("rest", "Lie up for five days", "one test for each wound")
    for each in party:
        if each.able and each.practised < len(each.journeys):
            yield option(f"practise-{each.id}", f"{each.subject} practises…", "one skill")
    yield DONE


def between_cases(wizard: WizardContext, party: Sequence[Being]) -> list[Being]:
    members = list(party)
    while True:
        wizard.sheet = sheet(members[0]) if members and not wizard.sheet else wizard.sheet
        wizard.prospects = [_prospect(each) for each in members if each.alive]
        options = list(_options(members))
        answer = choose(wizard, "Before the next journey", options, options[0].id)
        if answer == DONE.id:
            return members
        for _ in range({"heal": _LONGEST_REST, "rest": 1}.get(answer, 0)):
            members = [
                _rest_five_days(wizard, each) if _is_ailing(each) else each for each in members
            ]
            wizard.sheet = None
        for at, being in enumerate(members):
            if answer == f"practise-{being.id}":
                wizard.sheet = sheet(being)
                ranked = sorted(being.skills, key=lambda id: (id not in being.chosen, id))
                skills = [option(id, SKILLS[id].name, str(being.skills[id])) for id in ranked]
                id = choose(wizard, "Which skill?", [*skills, BACK], ranked[0])
                members[at] = being if id == BACK.id else _practise(wizard, being, id)
                wizard.sheet = sheet(members[at])
