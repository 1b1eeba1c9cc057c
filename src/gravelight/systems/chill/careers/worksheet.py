"""The short sheet that is shown while an envoy is made or trained, and its menus."""

from collections.abc import Callable, Iterable

from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.core.prompts import Option
from gravelight.core.views import Section, Sheet
from gravelight.engine.careers import WizardContext
from gravelight.engine.menus import BACK, choose, option
from gravelight.engine.sheets import filled, prose
from gravelight.systems.chill.careers.catalog import GROUPS, USES
from gravelight.systems.chill.catalog import DISCIPLINES, SKILLS, WEAPONS
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS, Abilities, Rank
from gravelight.systems.chill.rules.beings import Envoy


def derived(scores: Abilities) -> dict[str, str]:
    """Work out the derived scores. Each is blank until its abilities are filled in."""
    art = "open" if scores.fit_for_the_art else "closed"
    known = {
        "Unskilled Melee": scores.strength and scores.agility and scores.unskilled_melee,
        "Sense Unknown": scores.sense_unknown,
        "Lifts, in pounds": scores.lift,
        "The Art": scores.perception and scores.willpower and art,
    }
    return {name: str(value or "") for name, value in known.items()}


def worksheet(envoy: Envoy, remark: str = "") -> Sheet:
    scores = envoy.abilities
    abilities = ((name.capitalize(), str(scores.score(name) or "")) for name in ABBREVIATIONS)
    skills = ((f"{each.name}, {each.rank}", str(each.score(scores))) for each in envoy.skills)
    carried = [WEAPONS[id].name for id in envoy.weapons]
    if envoy.pack:
        carried.append("the standard pack")
    sections = filled(
        Section("Abilities", tuple(abilities)),
        Section("Derived", tuple(derived(scores).items())),
        Section("Skills", tuple(skills)),
        Section("The Art", tuple((each.name, str(each.score(scores))) for each in envoy.art)),
        prose("Carrying", [listed(carried).capitalize()] if carried else []),
        prose("Background", (f"{key.capitalize()}: {v}" for key, v in envoy.background.items())),
    )
    return Sheet(envoy.id, envoy.name, remark or envoy.calling, "", sections)


def score_at(envoy: Envoy, id: str, rank: Rank) -> int:
    return replace(SKILLS[id], rank=rank).score(envoy.abilities)


def skill_option(envoy: Envoy, id: str, rank: Rank, cost: str, locked: str) -> Option:
    score = score_at(envoy, id, rank)
    detail = ", ".join(filter(None, (f"{rank} {score}", cost, USES.get(id))))
    return option(id, SKILLS[id].name, detail, locked)


def discipline_option(envoy: Envoy, id: str, locked: str) -> Option:
    discipline = DISCIPLINES[id]
    return option(id, discipline.name, f"{discipline.score(envoy.abilities)}: {USES[id]}", locked)


def pick_a_skill(
    wizard: WizardContext,
    text: str,
    envoy: Envoy,
    offer: Callable[[str], Option],
    ways_out: Iterable[Option],
    advice: str,
) -> str:
    """Ask for a skill, theirs or one from a group. Return its id, or one of `ways_out`."""
    groups = {name.lower(): name for name in GROUPS}
    advised_group = next((id for id, name in groups.items() if advice in GROUPS[name]), advice)
    options = [offer(skill.id) for skill in envoy.skills]
    for id, name in groups.items():
        none_open = all(offer(each).locked for each in GROUPS[name])
        options.append(option(id, f"{name}…", locked="none is open" if none_open else ""))
    options += ways_out
    while (answer := choose(wizard, text, options, advised_group)) in groups:
        ids = GROUPS[groups[answer]]
        within = advice if advice in ids else BACK.id
        if (id := choose(wizard, "Which skill?", [*map(offer, ids), BACK], within)) != BACK.id:
            return id
    return answer
