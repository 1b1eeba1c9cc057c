"""An envoy's score in an ability or a skill, and rolling against it."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from gravelight.core.events import Check, Modifier
from gravelight.core.frozen import frozen, replace
from gravelight.engine.run import Run
from gravelight.story.validation.fields import OneOrMore, naming
from gravelight.systems.chill import fitness
from gravelight.systems.chill.catalog import (
    NEEDS,
    PART_OF,
    SENSE,
    SKILLS,
    UNSKILLED,
    WEAPON_SKILLS,
)
from gravelight.systems.chill.facts.journal import watch_for_luck
from gravelight.systems.chill.rules import checks, faculties, keys
from gravelight.systems.chill.rules.beings import Being, Envoy
from gravelight.systems.chill.rules.checks import Attempt, nonzero
from gravelight.systems.chill.rules.faculties import Scene
from gravelight.systems.chill.rules.hindrances import ENDURED, Score
from gravelight.systems.chill.world import envoy_named

Checkable = Annotated[OneOrMore[Annotated[str, naming("checks")]], Field(min_length=1)]


@frozen
class Rating:
    """One ability or skill, as one envoy has it."""

    id: str
    score: int  # before `modifiers`, which are those of the envoy's conditions
    trained: bool = True
    modifiers: tuple[Modifier, ...] = ()

    @property
    def name(self) -> str:
        return name_of(self.id)

    @property
    def total(self) -> int:
        return sum([each.amount for each in self.modifiers], self.score)


def name_of(id: str) -> str:
    return SKILLS[id].name if id in SKILLS else id.replace("-", " ").title()


def best_rating(being: Being, ids: Sequence[str]) -> Rating | None:
    scores = ((id, _score(being, id)) for id in ids)
    ratings = [Rating(id, each.base, True, each.modifiers) for id, each in scores if each]
    return max(ratings, key=lambda rating: rating.total, default=None)


def _score(being: Being, id: str) -> Score | None:
    if id in SKILLS:
        skill = being.skill(id) or being.skill(PART_OF.get(id, id))
        if not skill and isinstance(being, Envoy) and id == being.native:
            skill = replace(SKILLS[id], rank="teacher")
        skill = skill or (SKILLS[id] if id in WEAPON_SKILLS else None)
        return being.score(skill) if skill else None
    if id == SENSE:
        return being.sensing
    return being.unskilled_melee if id == UNSKILLED else being.score(id)


def untrained_rating(being: Being, ids: Sequence[str]) -> Rating | None:
    scores = ((id, being.score(SKILLS[id])) for id in ids if id in SKILLS)
    ratings = (Rating(id, each.base, False, each.modifiers) for id, each in scores)
    return max(ratings, key=lambda rating: rating.total, default=None)


def authors_modifier(amount: int) -> tuple[Modifier, ...]:
    return nonzero(Modifier("easier" if amount > 0 else "harder", amount))


def hindrances(being: Being, rating: Rating, scene: Scene) -> tuple[Modifier, ...]:
    """List what their conditions and the dark take from a check, in a fight or out of one."""
    is_in_the_dark = "search" in NEEDS.get(rating.id, ()) and faculties.cannot_see(being, scene)
    return (*rating.modifiers, faculties.CANNOT_SEE) if is_in_the_dark else rating.modifiers


def attempt_at(run: Run, envoy: Envoy, rating: Rating, amount: int, *, secret: bool) -> Attempt:
    scene, what = fitness.scene(run), envoy.subject
    modifiers = authors_modifier(amount) + hindrances(envoy, rating, scene)
    if rating.id == SENSE:
        what, secret = f"{what} senses for the Unknown", True
    attempt = Attempt(envoy.id, what, rating.name, rating.score, modifiers, secret)
    attempt = attempt if rating.trained else checks.untrained(attempt)
    is_an_action = rating.id not in (*ENDURED, "perception")
    return faculties.with_footing(envoy, attempt, scene) if is_an_action else attempt


def roll_for(
    run: Run, rating: Rating, attempt: Attempt, column: int | None, key: keys.Key = keys.CHECK
) -> Check:
    """Roll the check, tell it and return it. Without a column, it is a general check."""
    roll = attempt.roll(run)
    if column is None:
        check = attempt.report(roll)
    elif rating.trained:
        check = attempt.report_cell(roll, column, key)
    else:
        check = checks.as_limited_success(attempt.report(roll), key)
    run.tell(check)
    if key is keys.CHECK or check.secret:  # any other key has its own name for the result
        how = "in_secret" if check.secret else check.result[0] if check.key and check.passed else ""
        how = how or ("passes" if check.passed else "falls_short")
        name = envoy_named(run, attempt.who).short_name
        run.mark("trial", name, how, what=rating.name, ids=(rating.id,))
    watch_for_luck(run, check)
    return check
