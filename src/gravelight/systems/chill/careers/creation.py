"""Making an envoy by the book: abilities, skills, the Art, the pack and a background."""

from collections.abc import Collection
from functools import partial

from gravelight.core.events import Paragraph
from gravelight.core.grammar import counted
from gravelight.core.prompts import Option
from gravelight.engine.careers import WizardContext
from gravelight.engine.menus import any_of, choose, option
from gravelight.engine.party import unused_id
from gravelight.engine.steps.base import WHO
from gravelight.systems.chill.careers import background
from gravelight.systems.chill.careers.catalog import GROUPS, TRAINING, USES
from gravelight.systems.chill.careers.draft import CHANCE, Draft
from gravelight.systems.chill.careers.paper_sheet import type_in
from gravelight.systems.chill.careers.worksheet import (
    derived,
    discipline_option,
    pick_a_skill,
    skill_option,
)
from gravelight.systems.chill.catalog import ARMOURY, DISCIPLINES, NAMES
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS, Skill
from gravelight.systems.chill.rules.beings import ENGLISH, Envoy, ranks_in
from gravelight.systems.chill.rules.careers import creation
from gravelight.systems.chill.rules.careers.training import next_rank, with_score
from gravelight.systems.chill.rules.weapons import Weapon

_OPENING = "S.A.V.E. hunts what no one else believes in, and is always short of envoys."
_METHODS = (
    option("roll", "Roll one up", "and choose everything"),
    option("paper", "Type one in", "from a paper sheet"),
    Option("random", "Random envoy", key="r"),
)


def create(wizard: WizardContext, taken: Collection[str], *, at_random: bool) -> Envoy:
    draft = Draft(wizard)
    wizard.tell(Paragraph(_OPENING))
    way = (
        "random" if at_random else choose(wizard, "How will you make this envoy?", _METHODS, "roll")
    )
    draft.by_chance = way == "random"
    if way == "paper":
        type_in(draft)
    else:
        _assign(draft, creation.roll_scores(wizard))
        background.ask_language(draft)
        _choose_skills(draft, creation.roll_skill_points(wizard))
        _choose_discipline(draft)
        _equip(draft)
        background.ask_name(draft)
    background.ask_background(draft)
    reserved = (*taken, *NAMES["characters"].ids, *NAMES["creatures"].ids, *WHO)
    draft.change(id=unused_id(draft.envoy.name, reserved))
    draft.show()
    wizard.note(f"{draft.envoy.name} joins S.A.V.E.", "good")
    return draft.envoy


def _assign(draft: Draft, rolled: list[int]) -> None:
    left = sorted(rolled, reverse=True)
    for ability in ABBREVIATIONS:
        wanted = [each for each in draft.calling.abilities if not draft.envoy.abilities.score(each)]
        score = left[wanted.index(ability)]
        if len(set(left)) > 1:
            options = [_score_option(draft.envoy, ability, each) for each in dict.fromkeys(left)]
            text, remark = f"{ability.capitalize()} ({USES[ability]})", " ".join(map(str, left))
            score = int(draft.choose(text, options, str(score), remark))
        left.remove(score)
        draft.envoy = with_score(draft.envoy, ability, score)


def _score_option(envoy: Envoy, ability: str, score: int) -> Option:
    now, then = derived(envoy.abilities), derived(with_score(envoy, ability, score).abilities)
    changes = (f"{name}: {value}" for name, value in then.items() if value != now[name])
    return option(str(score), str(score), ", ".join(changes))


def _choose_skills(draft: Draft, points: int) -> None:
    if draft.envoy.native != ENGLISH:
        draft.envoy, points = TRAINING.with_rank(draft.envoy, ENGLISH, "student"), points - 1
        draft.wizard.note("One of them goes on English.")
    while points:
        offer = partial(_skill_offer, draft.envoy, points)
        id = advice = _advised_skill(draft, points)
        if not draft.by_chance:
            draft.show(f"{counted(points, 'skill point')} left")
            text = f"Spend {counted(points, 'skill point')}"
            id = pick_a_skill(draft.wizard, text, draft.envoy, offer, [CHANCE], advice)
        if id == CHANCE.id:
            draft.by_chance, id = True, advice
        draft.envoy = TRAINING.with_rank(draft.envoy, id, next_rank(draft.envoy, id))
        points -= TRAINING.weight(id)


def _skill_offer(envoy: Envoy, points: int, id: str) -> Option:
    cost = TRAINING.weight(id)
    price = counted(cost, "point")
    bar = TRAINING.bar_to_rank(envoy, id, creation.HIGHEST_FIRST_RANK)
    if not bar and cost > points:
        bar = f"costs {price}"
    return skill_option(envoy, id, next_rank(envoy, id), price if cost > 1 else "", bar)


def _advised_skill(draft: Draft, points: int) -> str:
    envoy, plan = draft.envoy, draft.calling.skills
    due = (id for at, id in enumerate(plan) if ranks_in(envoy, id) <= plan[:at].count(id))
    return next(
        id for id in (*due, *GROUPS["Common"]) if not _skill_offer(envoy, points, id).locked
    )


def _choose_discipline(draft: Draft) -> None:
    if draft.envoy.abilities.fit_for_the_art:
        options = [discipline_option(draft.envoy, id, "") for id in DISCIPLINES]
        id = draft.choose(
            "A discipline of the Art", options, any_of(draft.wizard, list(DISCIPLINES))
        )
        draft.change(art=(DISCIPLINES[id],))


def _equip(draft: Draft) -> None:
    """Give the envoy the standard pack, and a weapon for each skill that takes one."""
    suited = ([id for id, e in ARMOURY.items() if _suits(e, skill)] for skill in draft.envoy.skills)
    weapons = tuple(dict.fromkeys(ids[0] for ids in suited if ids))
    draft.change(pack=True, weapons=weapons)
    if "revolver" not in weapons:
        unskilled = f"unskilled, at {draft.envoy.abilities.dexterity}"
        options = [option("yes", "Take it", unskilled), option("no", "Leave it")]
        if draft.choose("The standard pack has a revolver, if wanted", options, "yes") == "yes":
            draft.change(weapons=(*weapons, "revolver"))


def _suits(weapon: Weapon, skill: Skill) -> bool:
    if skill.id in ("boxing", "martial-arts"):  # they need none
        return False
    return any(use and use.skill == skill.id for use in (weapon.melee, weapon.missile))
