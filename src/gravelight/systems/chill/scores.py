"""An envoy's score in an ability or a skill, and rolling against it."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from gravelight.core.events import Check, Modifier
from gravelight.core.frozen import frozen, replace
from gravelight.engine.run import Run
from gravelight.story.validation.fields import OneOrMore, naming
from gravelight.systems.chill.catalog import (
    PART_OF,
    SEARCHES,
    SENSE,
    SKILLS,
    UNSKILLED,
    WEAPON_SKILLS,
)
from gravelight.systems.chill.facts.journal import watch_for_luck
from gravelight.systems.chill.rules import checks, keys
from gravelight.systems.chill.rules.beings import Being, Envoy
from gravelight.systems.chill.rules.checks import Attempt, nonzero
from gravelight.systems.chill.world import envoy_named, world

_IN_THE_DARK = Modifier("cannot see", -40)
Checkable = Annotated[OneOrMore[Annotated[str, naming("checks")]], Field(min_length=1)]


@frozen
class Rating:
    """One ability or skill, as one envoy has it."""

    id: str
    score: int
    trained: bool = True

    @property
    def name(self) -> str:
        return name_of(self.id)

    def hindrances(self, being: Being) -> tuple[Modifier, ...]:
        if self.id == SENSE or not being.conditions:
            return ()
        if self.id == UNSKILLED:
            return being.hindrances("melee", (), self.score)
        if self.id in SKILLS:
            return being.hindrances("skill", SKILLS[self.id].based_on, self.score)
        return being.hindrances("ability", [self.id], self.score)


def name_of(id: str) -> str:
    return SKILLS[id].name if id in SKILLS else id.replace("-", " ").title()


def best_rating(being: Being, ids: Sequence[str]) -> Rating | None:
    scores = ((id, _score(being, id)) for id in ids)
    ratings = [Rating(id, score) for id, score in scores if score is not None]
    return max(ratings, key=lambda rating: rating.score, default=None)


def _score(being: Being, id: str) -> int | None:
    if id in SKILLS:
        skill = being.skill(id) or being.skill(PART_OF.get(id, id))
        if not skill and isinstance(being, Envoy) and id == being.native:
            skill = replace(SKILLS[id], rank="teacher")
        skill = skill or (SKILLS[id] if id in WEAPON_SKILLS else None)
        return being.score_in(skill) if skill else None
    derived = {SENSE: being.sense_unknown, UNSKILLED: being.abilities.unskilled_melee}
    return derived[id] if id in derived else being.ability(id)


def untrained_rating(being: Being, ids: Sequence[str]) -> Rating | None:
    ratings = (Rating(id, being.score_in(SKILLS[id]), False) for id in ids if id in SKILLS)
    return max(ratings, key=lambda rating: rating.score, default=None)


def authors_modifier(amount: int) -> tuple[Modifier, ...]:
    return nonzero(Modifier("easier" if amount > 0 else "harder", amount))


def attempt_at(run: Run, envoy: Envoy, rating: Rating, amount: int, *, secret: bool) -> Attempt:
    modifiers = authors_modifier(amount) + rating.hindrances(envoy)
    if rating.id in SEARCHES and world(run).unseen.blots_out_sight(run.state.clock):
        modifiers += (_IN_THE_DARK,)
    if rating.id == SENSE:
        what = f"{envoy.subject} senses for the Unknown"
        return Attempt(envoy.id, what, rating.name, rating.score, modifiers, secret=True)
    attempt = Attempt(envoy.id, envoy.subject, rating.name, rating.score, modifiers, secret)
    return attempt if rating.trained else checks.untrained(attempt)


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
