"""Making, recording and training HârnMaster's characters outside any adventure."""

from collections.abc import Iterator, Sequence
from typing import Any

from gravelight.core.frozen import replace
from gravelight.engine.careers import Careers, WizardContext, case_title
from gravelight.engine.people.companions import homeward
from gravelight.engine.run import Run
from gravelight.story.vocabulary import Context, Vocabulary
from gravelight.systems.harn.careers import creation, downtime, record
from gravelight.systems.harn.catalog import DEITIES, NAMES, SKILLS
from gravelight.systems.harn.characters import opening_levels
from gravelight.systems.harn.rules.beings import CHOSEN_SKILLS, Being
from gravelight.systems.harn.world import party


def _objections(being: Being) -> Iterator[str]:
    for id, score in being.attributes.items():
        if not 3 <= score <= 18:
            yield f"{id.title()} is {score}, and three dice give from 3 to 18"
    if len(set(being.chosen)) > CHOSEN_SKILLS:
        yield f"no more than {CHOSEN_SKILLS} skills can be chosen"
    if "dodge" in being.chosen:
        yield "Dodge cannot be a chosen skill"
    opening, earned = opening_levels(being.attributes, being.chosen), len(being.journeys)
    for id, level in being.skills.items():
        if level > (most := opening.get(id, 0) + downtime.MOST_GAINED * earned):
            yield f"{SKILLS[id].name} is {level}, and could be no more than {most}"
    if being.deity and not DEITIES[being.deity].accepts(being.morality):
        yield f"{DEITIES[being.deity].name} takes no one of Morality {being.morality}"


class HarnCareers(Careers):
    table: type[Any] = record.RecordTable
    write = staticmethod(record.write)
    create = staticmethod(creation.create)

    def objections(self, member: Being) -> Sequence[str]:
        return list(_objections(member))

    def leave(self, run: Run) -> Sequence[Being]:
        """Return the party rested, with broken weapons replaced, and without the story's items."""
        home, title = homeward(run, party(run)), case_title(run)
        return [_as_recorded(replace(each, journeys=(*each.journeys, title))) for each in home]

    def between_cases(self, wizard: WizardContext, party: Sequence[Being]) -> Sequence[Being]:
        return [_as_recorded(each) for each in downtime.between_cases(wizard, party)]


def _as_recorded(being: Being) -> Being:
    table = record.RecordTable.model_validate(
        record.write(being), context=Context(Vocabulary(), NAMES)
    )
    return record.read(being.id, table)
