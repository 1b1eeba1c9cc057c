"""Typing in an envoy from a paper sheet. They may be a veteran, but must be a possible one."""

from functools import partial

from gravelight.core.grammar import short_name_of
from gravelight.core.prompts import Option
from gravelight.engine.menus import DONE, choose, option
from gravelight.systems.chill.careers import background
from gravelight.systems.chill.careers.catalog import TRAINING
from gravelight.systems.chill.careers.draft import Draft
from gravelight.systems.chill.careers.worksheet import (
    discipline_option,
    pick_a_skill,
    score_at,
    skill_option,
)
from gravelight.systems.chill.catalog import ARMOURY, DISCIPLINES, SKILLS
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS, RANKS
from gravelight.systems.chill.rules.beings import ENGLISH, Envoy, ranks_in
from gravelight.systems.chill.rules.careers.creation import HIGHEST
from gravelight.systems.chill.rules.careers.training import lowest_score, next_rank, with_score

_MOST_INSIGHT = 999_999


def type_in(draft: Draft) -> None:
    name = draft.write("Name", "Nameless")
    draft.change(name=name, short_name=short_name_of(name))
    draft.change(calling=draft.write("Profession"))
    for ability in ABBREVIATIONS:
        score = draft.number(ability.capitalize(), lowest_score(ability), HIGHEST)
        draft.envoy = with_score(draft.envoy, ability, score)
    background.ask_language(draft, offer_chance=False)
    if draft.envoy.native != ENGLISH:
        draft.envoy = TRAINING.with_rank(draft.envoy, ENGLISH, "student")
    for add_one in (_add_skill, _add_discipline, _add_weapon):
        while add_one(draft):
            pass
    yes_or_no = [option("yes", "Yes"), option("no", "No")]
    draft.change(pack=choose(draft.wizard, "The standard pack?", yes_or_no, "yes") == "yes")
    draft.change(insight=draft.number("Unspent Insight Points", 0, _MOST_INSIGHT))


def _offer(envoy: Envoy, id: str) -> Option:
    return skill_option(envoy, id, next_rank(envoy, id), "", TRAINING.bar_to_rank(envoy, id))


def _add_skill(draft: Draft) -> bool:
    draft.show()
    envoy = draft.envoy
    id = pick_a_skill(draft.wizard, "Add a skill", envoy, partial(_offer, envoy), [DONE], DONE.id)
    if id == DONE.id:
        return False
    higher = {rank: TRAINING.with_rank(envoy, id, rank) for rank in RANKS[ranks_in(envoy, id) :]}
    options = [option(rank, rank.capitalize(), str(score_at(envoy, id, rank))) for rank in higher]
    chosen = choose(draft.wizard, f"Rank in {SKILLS[id].name}", options, options[0].id)
    draft.envoy = next(each for rank, each in higher.items() if rank == chosen)
    return True


def _add_discipline(draft: Draft) -> bool:
    draft.show()
    envoy = draft.envoy
    options = [
        discipline_option(envoy, id, TRAINING.bar_to_discipline(envoy, id)) for id in DISCIPLINES
    ]
    if all(each.locked for each in options):
        return False
    id = choose(draft.wizard, "Add a discipline of the Art", [*options, DONE], DONE.id)
    if id != DONE.id:
        draft.change(art=(*envoy.art, DISCIPLINES[id]))
    return id != DONE.id


def _add_weapon(draft: Draft) -> bool:
    draft.show()
    carried = draft.envoy.weapons
    options = [option(id, e.name.capitalize()) for id, e in ARMOURY.items() if id not in carried]
    id = choose(draft.wizard, "Add a weapon", [*options, DONE], DONE.id)
    if id != DONE.id:
        draft.change(weapons=(*carried, id))
    return id != DONE.id
