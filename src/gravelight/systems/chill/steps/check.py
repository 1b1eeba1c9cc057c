"""The `check` step, and what it shares with every step that rolls an envoy's score."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from statistics import mean
from typing import Annotated, Any, cast

from pydantic import Field

from gravelight.core.events import Check, Modifier
from gravelight.core.frozen import frozen, replace
from gravelight.core.names import listed
from gravelight.core.odds import at_least_one, percent
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Branch, Possible, Who, WithOutcomes, whom
from gravelight.story.fields import Number, OneOrMore, naming
from gravelight.story.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.casework.luck import watch_for_luck
from gravelight.systems.chill.catalog import (
    PART_OF,
    SEARCHES,
    SENSE,
    SKILLS,
    UNSKILLED,
    WEAPON_SKILLS,
)
from gravelight.systems.chill.rules import checks, keys
from gravelight.systems.chill.rules.beings import Being, Envoy
from gravelight.systems.chill.rules.casework.feats import most_lifted
from gravelight.systems.chill.rules.checks import Attempt, odds_of_passing
from gravelight.systems.chill.rules.table import DEGREES
from gravelight.systems.chill.tables import Column, Count
from gravelight.systems.chill.world import world

_IN_THE_DARK = Modifier("cannot see", -40)
Checkable = Annotated[OneOrMore[Annotated[str, naming("checks")]], Field(min_length=1)]


@frozen
class Talent:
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


def best_talent(being: Being, ids: Sequence[str]) -> Talent | None:
    scores = ((id, _score(being, id)) for id in ids)
    talents = [Talent(id, score) for id, score in scores if score is not None]
    return max(talents, key=lambda talent: talent.score, default=None)


def _score(being: Being, id: str) -> int | None:
    if id in SKILLS:
        skill = being.skill(id) or being.skill(PART_OF.get(id, id))
        if not skill and isinstance(being, Envoy) and id == being.native:
            skill = replace(SKILLS[id], rank="teacher")
        skill = skill or (SKILLS[id] if id in WEAPON_SKILLS else None)
        return being.score_in(skill) if skill else None
    derived = {SENSE: being.sense_unknown, UNSKILLED: being.abilities.unskilled_melee}
    return derived[id] if id in derived else being.ability(id)


def untrained_talent(being: Being, ids: Sequence[str]) -> Talent | None:
    talents = (Talent(id, being.score_in(SKILLS[id]), False) for id in ids if id in SKILLS)
    return max(talents, key=lambda talent: talent.score, default=None)


def attempt_at(run: Run, envoy: Envoy, talent: Talent, amount: int, *, secret: bool) -> Attempt:
    modifiers = (Modifier("easier" if amount > 0 else "harder", amount),) * bool(amount)
    modifiers += talent.hindrances(envoy)
    if talent.id in SEARCHES and world(run).unseen.blots_out_sight(run.state.clock):
        modifiers += (_IN_THE_DARK,)
    if talent.id == SENSE:
        what = f"{envoy.subject} senses for the Unknown"
        return Attempt(envoy.id, what, talent.name, talent.score, modifiers, secret=True)
    attempt = Attempt(envoy.id, envoy.subject, talent.name, talent.score, modifiers, secret)
    return attempt if talent.trained else checks.untrained(attempt)


def roll_for(
    run: Run, talent: Talent, attempt: Attempt, column: int | None, key: keys.Key = keys.CHECK
) -> Check:
    """Without a column, the check is general."""
    roll = attempt.roll(run)
    if column is None:
        check = attempt.report(roll)
    elif talent.trained:
        check = attempt.report_cell(roll, column, key)
    else:
        check = checks.barely(attempt.report(roll), key)
    run.tell(check)
    watch_for_luck(run, check)
    return check


class Graded(WithOutcomes):
    """A degree that is not listed falls to the next lower one listed, and then to `success`."""

    def stand_ins(self, outcome: str) -> Sequence[str]:
        if outcome in DEGREES:
            return *DEGREES[DEGREES.index(outcome) :: -1], "success"
        return ("success", *DEGREES) if outcome == "success" else (outcome,)


class Trial(Graded):
    """Settles who rolls, and shows their odds."""

    has_odds = True

    modifier: Number | None = None
    who: Who | None = None
    desperate: bool = False

    @property
    def tested(self) -> Sequence[str]:
        """The abilities and skills, of which each envoy uses their best."""
        raise NotImplementedError

    def bar(self, run: Run, envoy: Envoy, id: str) -> str:
        """Why they cannot use that one here, though they have it."""
        return ""

    def chance(self, run: Run, envoy: Envoy) -> Fraction:
        return odds_of_passing(self.attempt(run, envoy, self.talent(run, envoy)).score)

    def rollers(self, run: Run) -> list[Envoy]:
        """Says so if there are none."""
        on_a_choice = run.frame.owner.startswith("choices/")
        willing = self.willing(run, on_a_choice=on_a_choice)
        who = self.who or ("choose" if on_a_choice else "best")
        if not willing:
            run.note(f"{self.title}: {self._any_bar(run) or 'no one can try'}.")
        elif who == "choose":
            odds, best = partial(self._own_odds, run), partial(self.best, run, willing)
            return [cast(Envoy, run.choose_member("Who tries?", willing, odds, best))]
        elif who == "best":
            return [self.best(run, willing)]
        elif who == "random":
            return cast(list[Envoy], whom(run, who, willing, ""))
        return willing

    def obstacle(self, run: Run) -> str:
        if self.willing(run, on_a_choice=True):
            return ""
        if not any(self.best_of(envoy, self.tested) for envoy in world(run).party if envoy.alive):
            return f"{self.title} · needs a skill no one has"
        if self.willing(run, on_a_choice=False):
            return f"{self.title} · no one has the nerve to search"
        return f"{self.title} · {self._any_bar(run) or 'no one who could try is able to'}"

    def forecast(self, run: Run) -> str:
        willing = self.willing(run, on_a_choice=True)
        if not willing:
            return f"{self.title} · no one can try"
        # Taking the choice costs a round of blood first, which may fell whoever was to try.
        caveat = " before bleeding" * any(envoy.body.bleeding for envoy in willing)
        return self._odds(run, willing) + caveat

    def _odds(self, run: Run, willing: Sequence[Envoy]) -> str:
        odds = [self.chance(run, envoy) for envoy in willing]
        if len(willing) > 1 and self.who == "each":
            return f"{self.title} · all try, {percent(at_least_one(odds))}"
        if len(willing) > 1 and self.who == "random":
            return f"{self.title} · whoever it falls to, {percent(mean(odds))}"
        best = self.best(run, willing)
        lead_in = "best " if len(willing) > 1 and self.who != "best" else ""
        return f"{self.talent(run, best).name} · {lead_in}{best.short_name} {percent(max(odds))}"

    def _own_odds(self, run: Run, envoy: Envoy) -> str:
        return f"{self.talent(run, envoy).name} {percent(self.chance(run, envoy))}"

    @property
    def title(self) -> str:
        return listed([name_of(id) for id in self.tested], "or")

    def willing(self, run: Run, *, on_a_choice: bool) -> list[Envoy]:
        """Everyone who could end up rolling. Cold feet will not go searching."""
        searching = on_a_choice and SEARCHES.issuperset(self.tested)
        fit = [
            envoy
            for envoy in world(run).party
            if envoy.able and self._open_talent(run, envoy) and not (searching and envoy.cold_feet)
        ]
        if self.who in (None, "choose", "best", "random", "each"):
            return fit
        return cast(list[Envoy], whom(run, self.who, fit, ""))

    def best(self, run: Run, envoys: Sequence[Envoy]) -> Envoy:
        return max(envoys, key=lambda e: self.attempt(run, e, self.talent(run, e)).score)

    def talent(self, run: Run, envoy: Envoy) -> Talent:
        return cast(Talent, self._open_talent(run, envoy))

    def attempt(self, run: Run, envoy: Envoy, talent: Talent) -> Attempt:
        raise NotImplementedError

    def eased(self, run: Run, envoy: Envoy) -> int:
        return self.modifier.evaluate(run.what_if(actor=envoy.id)) if self.modifier else 0

    def _open_talent(self, run: Run, envoy: Envoy) -> Talent | None:
        return self.best_of(envoy, [id for id in self.tested if not self.bar(run, envoy, id)])

    def best_of(self, envoy: Envoy, ids: Sequence[str]) -> Talent | None:
        return best_talent(envoy, ids) or (untrained_talent(envoy, ids) if self.desperate else None)

    def _any_bar(self, run: Run) -> str:
        able = (envoy for envoy in world(run).party if envoy.able)
        bars = (self.bar(run, e, id) for e in able for id in self.tested if self.best_of(e, [id]))
        return next(filter(None, bars), "")


class CheckStep(Trial, keyword="check"):
    outcomes = ("success", "failure", *DEGREES)

    check: Checkable
    column: Column | None = None
    secret: bool = False
    called_shot: bool = False
    pounds: Count = 0

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        yield from super().cross_check(raw, context)
        if raw.get("called_shot") is True and isinstance(raw.get("on"), dict):
            for name in (name for name in raw["on"] if name.upper() in DEGREES[:-1]):
                message = f"a called shot takes a C or fails, so it cannot come to '{name}'"
                yield Problem(("on", name), message, at_key=True, code="unknown-outcome")

    @property
    def tested(self) -> Sequence[str]:
        return self.check

    def bar(self, run: Run, envoy: Envoy, id: str) -> str:
        too_heavy = self.pounds and self.pounds > most_lifted(envoy)
        return f"no one can shift {self.pounds:,} pounds" if too_heavy else ""

    def attempt(self, run: Run, envoy: Envoy, talent: Talent) -> Attempt:
        return attempt_at(run, envoy, talent, self.eased(run, envoy), secret=self.secret)

    def chance(self, run: Run, envoy: Envoy) -> Fraction:
        if not self.called_shot:
            return super().chance(run, envoy)
        talent = self.talent(run, envoy)
        score = self.attempt(run, envoy, talent).score
        return checks.odds_of_a_c(score, self._column(talent)) * talent.trained

    def run(self, run: Run) -> Branch | None:
        results = [(self._roll(run, envoy), envoy) for envoy in self.rollers(run)]
        if not results:
            return self.first_listed("failure")
        grade, envoy = max(results, key=lambda result: result[0])
        run.update(actor=envoy.id)
        return self._branch(grade)

    def _branch(self, grade: int) -> Branch | None:
        if not grade:
            return self.first_listed("failure")
        return self.first_listed(*self.stand_ins("C" if self.called_shot else DEGREES[grade - 1]))

    def possibilities(self) -> Sequence[Possible]:
        passes = dict.fromkeys(self._branch(grade + 1) for grade in range(len(DEGREES)))
        title = f"{self.title} check"
        return [
            *(
                Possible(f"{title}: {self.branch_title(each.name) if each else 'success'}", each)
                for each in passes
            ),
            Possible(f"{title}: failure", self._branch(0), failure=True),
        ]

    def _roll(self, run: Run, envoy: Envoy) -> int:
        """0 for a failure, and from 1 up for the degrees of success."""
        talent = self.talent(run, envoy)
        attempt = self.attempt(run, envoy, talent)
        if not (self.column or self.called_shot or self.first_listed(*DEGREES)):
            return int(roll_for(run, talent, attempt, None).passed)
        check = roll_for(run, talent, attempt, self._column(talent))
        if self.called_shot and check.passed and check.result[0] != "C":
            if not check.secret:
                run.note("A called shot takes a C.", "bad")
            return 0
        return DEGREES.index(check.result[0]) + 1 if check.passed else 0

    def _column(self, talent: Talent) -> int:
        return self.column or (
            checks.SKILL_COLUMN if talent.id in SKILLS else checks.ABILITY_COLUMN
        )
