"""The `check` step."""

from collections.abc import Sequence
from functools import partial
from statistics import mean
from typing import Annotated, cast

from pydantic import Field

from gravelight.core.events import Modifier
from gravelight.core.frozen import frozen
from gravelight.core.names import listed
from gravelight.core.odds import at_least_one, percent
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Branch, Possible, Who, WithOutcomes, whom
from gravelight.story.fields import Number, OneOrMore, naming
from gravelight.systems.chill.catalog import (
    PART_OF,
    SEARCHES,
    SENSE,
    SKILLS,
    UNSKILLED,
    WEAPON_SKILLS,
)
from gravelight.systems.chill.rules import checks
from gravelight.systems.chill.rules.beings import Being, Envoy
from gravelight.systems.chill.rules.checks import Attempt, odds_of_passing
from gravelight.systems.chill.rules.table import DEGREES
from gravelight.systems.chill.tables import Column
from gravelight.systems.chill.world import world

_IN_THE_DARK = Modifier("cannot see", -40)
Checkable = Annotated[OneOrMore[Annotated[str, naming("checks")]], Field(min_length=1)]


@frozen
class Talent:
    """One ability or skill, as one envoy has it."""

    id: str
    score: int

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


def best_talent(being: Being, ids: Sequence[str]) -> Talent | None:
    scores = ((id, _score(being, id)) for id in ids)
    talents = [Talent(id, score) for id, score in scores if score is not None]
    return max(talents, key=lambda talent: talent.score, default=None)


def _score(being: Being, id: str) -> int | None:
    if id in SKILLS:
        skill = being.skill(id) or being.skill(PART_OF.get(id, id))
        skill = skill or (SKILLS[id] if id in WEAPON_SKILLS else None)
        return being.score_in(skill) if skill else None
    derived = {SENSE: being.sense_unknown, UNSKILLED: being.abilities.unskilled_melee}
    return derived[id] if id in derived else being.ability(id)


class Graded(WithOutcomes):
    """A degree that is not listed falls to the next lower one listed, and then to `success`."""

    def stand_ins(self, outcome: str) -> Sequence[str]:
        if outcome in DEGREES:
            return *DEGREES[DEGREES.index(outcome) :: -1], "success"
        return ("success", *DEGREES) if outcome == "success" else (outcome,)


class CheckStep(Graded, keyword="check"):
    has_odds = True
    outcomes = ("success", "failure", *DEGREES)

    check: Checkable
    modifier: Number | None = None
    column: Column | None = None
    who: Who | None = None
    secret: bool = False

    def run(self, run: Run) -> Branch | None:
        on_a_choice = run.frame.owner.startswith("choices/")
        willing = self._willing(run, on_a_choice=on_a_choice)
        who = self.who or ("choose" if on_a_choice else "best")
        if not willing:
            run.note(f"{self._title}: no one can try.")
            return self.first_listed("failure")
        if who == "choose":
            odds, best = partial(self._own_odds, run), partial(self._best, run, willing)
            chosen = run.choose_member("Who tries?", willing, odds, best)
            willing = [cast(Envoy, chosen)]
        elif who == "best":
            willing = [self._best(run, willing)]
        elif who == "random":
            willing = cast(list[Envoy], whom(run, who, willing, ""))
        results = [(self._roll(run, envoy), envoy) for envoy in willing]
        grade, envoy = max(results, key=lambda result: result[0])
        run.update(actor=envoy.id)
        return self._branch(grade)

    def _branch(self, grade: int) -> Branch | None:
        if not grade:
            return self.first_listed("failure")
        return self.first_listed(*self.stand_ins(DEGREES[grade - 1]))

    def possibilities(self) -> Sequence[Possible]:
        passes = dict.fromkeys(self._branch(grade + 1) for grade in range(len(DEGREES)))
        title = f"{self._title} check"
        return [
            *(
                Possible(f"{title}: {self.branch_title(each.name) if each else 'success'}", each)
                for each in passes
            ),
            Possible(f"{title}: failure", self._branch(0), failure=True),
        ]

    def _roll(self, run: Run, envoy: Envoy) -> int:
        """0 for a failure, and from 1 up for the degrees of success."""
        attempt, talent = self._attempt(run, envoy), self._talent(envoy)
        if self.column is None and not self.first_listed(*DEGREES):
            return int(checks.general(run, attempt))
        usual = checks.SKILL_COLUMN if talent.id in SKILLS else checks.ABILITY_COLUMN
        cell = checks.specific(run, attempt, self.column or usual)
        return DEGREES.index(cell.degree) + 1 if cell else 0

    def obstacle(self, run: Run) -> str:
        if self._willing(run, on_a_choice=True):
            return ""
        if not any(best_talent(envoy, self.check) for envoy in world(run).party if envoy.alive):
            return f"{self._title} · needs a skill no one has"
        if self._willing(run, on_a_choice=False):
            return f"{self._title} · no one has the nerve to search"
        return f"{self._title} · no one who could try is able to"

    def forecast(self, run: Run) -> str:
        willing = self._willing(run, on_a_choice=True)
        if not willing:
            return f"{self._title} · no one can try"
        # Taking the choice costs a round of blood first, which may fell whoever was to try.
        caveat = " before bleeding" * any(envoy.body.bleeding for envoy in willing)
        return self._odds(run, willing) + caveat

    def _odds(self, run: Run, willing: Sequence[Envoy]) -> str:
        odds = [odds_of_passing(self._attempt(run, envoy).score) for envoy in willing]
        if len(willing) > 1 and self.who == "each":
            return f"{self._title} · all try, {percent(at_least_one(odds))}"
        if len(willing) > 1 and self.who == "random":
            return f"{self._title} · whoever it falls to, {percent(mean(odds))}"
        best = self._best(run, willing)
        lead_in = "best " if len(willing) > 1 and self.who != "best" else ""
        return f"{self._talent(best).name} · {lead_in}{best.short_name} {percent(max(odds))}"

    def _own_odds(self, run: Run, envoy: Envoy) -> str:
        attempt = self._attempt(run, envoy)
        return f"{attempt.against} {percent(odds_of_passing(attempt.score))}"

    @property
    def _title(self) -> str:
        return listed([name_of(id) for id in self.check], "or")

    def _willing(self, run: Run, *, on_a_choice: bool) -> list[Envoy]:
        """Everyone who could end up rolling. Cold feet will not go searching."""
        searching = on_a_choice and SEARCHES.issuperset(self.check)
        fit = [
            envoy
            for envoy in world(run).party
            if envoy.able and best_talent(envoy, self.check) and not (searching and envoy.cold_feet)
        ]
        if self.who in (None, "choose", "best", "random", "each"):
            return fit
        return cast(list[Envoy], whom(run, self.who, fit, ""))

    def _best(self, run: Run, envoys: Sequence[Envoy]) -> Envoy:
        return max(envoys, key=lambda envoy: self._attempt(run, envoy).score)

    def _talent(self, envoy: Envoy) -> Talent:
        return cast(Talent, best_talent(envoy, self.check))

    def _attempt(self, run: Run, envoy: Envoy) -> Attempt:
        talent = self._talent(envoy)
        amount = self.modifier.evaluate(run.what_if(actor=envoy.id)) if self.modifier else 0
        modifiers = (Modifier("easier" if amount > 0 else "harder", amount),) * bool(amount)
        modifiers += talent.hindrances(envoy)
        if talent.id in SEARCHES and world(run).unseen.blots_out_sight(run.state.clock):
            modifiers += (_IN_THE_DARK,)
        if talent.id == SENSE:
            what = f"{envoy.subject} senses for the Unknown"
            return Attempt(envoy.id, what, talent.name, talent.score, modifiers, secret=True)
        return Attempt(envoy.id, envoy.subject, talent.name, talent.score, modifiers, self.secret)
