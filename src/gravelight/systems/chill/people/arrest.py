"""The `arrest` step: the cells, the trial, and whatever gets the guilty out again."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from pydantic import Field

from gravelight.core.dice import D10
from gravelight.core.errors import StoryError
from gravelight.core.events import Heading
from gravelight.core.grammar import counted, listed
from gravelight.core.odds import percent
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Again, Next, Who
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import DAY, Span, in_words
from gravelight.story.validation.fields import Line, Number, TimeSpan
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill import fitness
from gravelight.systems.chill.people import bribery
from gravelight.systems.chill.people.acquaintance import (
    bribe_for,
    change_society,
    is_felled,
    society,
)
from gravelight.systems.chill.people.step_base import SocialStep
from gravelight.systems.chill.people.tables import PersonId
from gravelight.systems.chill.rules import checks
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.people import law
from gravelight.systems.chill.rules.people.bribes import TAKEN, Bribe
from gravelight.systems.chill.rules.people.state import CourtCase
from gravelight.systems.chill.timekeeping import pass_days
from gravelight.systems.chill.world import envoys_meant, world

ACQUITTED, BRIBED, RELEASED, JAILED = "acquitted", "bribed", "released", "jailed"
_WEEK = 7 * DAY


class ArrestStep(SocialStep, keyword="arrest"):
    outcomes = (ACQUITTED, BRIBED, RELEASED, JAILED)
    chains = ((ACQUITTED, RELEASED), (BRIBED, RELEASED), (JAILED, RELEASED))
    failures = (JAILED,)
    may_revive = True

    arrest: Who
    charge: Line = ""
    witnesses: Annotated[int, Field(ge=0, le=10)] = 4
    judge: PersonId | None = None
    sum: Number | None = None
    sentence: TimeSpan = Span(90 * DAY)
    unaided: bool = False

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        yield from super().cross_check(raw, context)
        if len(given := raw.keys() & {"judge", "sum"}) == 1:
            message = "a bribe at a trial needs both a 'judge' and a 'sum'"
            yield Problem(tuple(given), message, at_key=True, code="missing-key")

    def run(self, run: Run) -> Next:
        if run.frame.progress is None:
            return self._take_into_custody(run)
        if waiting := wait(run, Span(0), pass_days):
            return waiting
        trial = society(run).trial
        assert trial
        held = [envoy for envoy in world(run).party if envoy.id in trial.held and envoy.alive]
        if trial.ends_in:
            return self._set_free(run, held, trial.ends_in)
        guilty = self._try(run, held)
        return self._appeal(run, guilty) if guilty else self._set_free(run, held, ACQUITTED)

    def _take_into_custody(self, run: Run) -> Next:
        if society(run).trial:
            raise StoryError("an arrest cannot be made while a trial is under way")
        held = envoys_meant(run, self.arrest, "Who is arrested?")
        if not held:
            return self.branch_for(RELEASED)
        charge = f" for {self.charge}" if self.charge else ""
        run.note(f"{_are(held)} arrested{charge}.", "bad")
        return _hold(run, CourtCase(_ids(held)), DAY * run.roll(D10, "Days until the verdict"))

    def _try(self, run: Run, held: Sequence[Envoy]) -> list[Envoy]:
        run.tell(Heading("The trial", "trial"))
        at_liberty = [each for each in fitness.able_to(run, "search") if each not in held]
        witnesses = law.find_witnesses(run, at_liberty, self.witnesses)
        return [envoy for envoy in held if not law.is_acquitted(run, envoy, witnesses)]

    def _appeal(self, run: Run, guilty: Sequence[Envoy]) -> Next:
        plea, bribe = law.best_plea(world(run).party), self._bribe(run)
        aided = not (self.unaided or any(envoy.dismissed for envoy in guilty))
        term = self.sentence.length(run.state.clock)
        options = {}
        if plea:
            odds = f"Modeling {percent(checks.odds_of_passing(plea.score))}"
            options["plead"] = Option("plead", "Plead with the court", explain=lambda: odds)
        if bribe:
            label, chances = f"Bribe {bribe.person.short_name}", bribery.odds_of(bribe)
            options["bribe"] = Option("bribe", label, explain=lambda: chances)
        label = "Wait for S.A.V.E.'s lawyers" if aided else "Serve the sentence"
        options["wait"] = Option("wait", label, explain=lambda: "1d10 weeks" if aided else "")
        run.note(f"{_are(guilty)} sentenced to {in_words(term)}.", "bad")
        while (chosen := _choose(run, tuple(options.values()))) != "wait":
            del options[chosen]
            if plea and chosen == "plead" and checks.general(run, plea, "suspended", "it stands"):
                return self._set_free(run, guilty, RELEASED)
            if bribe and chosen == "bribe" and bribery.offer(run, bribe) == TAKEN:
                return self._set_free(run, guilty, BRIBED)
        if aided and (weeks := run.roll(D10, "Weeks until S.A.V.E.'s lawyers win")) * _WEEK < term:
            run.note(f"It takes them {counted(weeks, 'week')}, and no one says who pays them.")
            return _hold(run, CourtCase(_ids(guilty), RELEASED), weeks * _WEEK)
        return _hold(run, CourtCase(_ids(guilty), JAILED), term)

    def _bribe(self, run: Run) -> Bribe | None:
        amount = self.sum.evaluate(run) if self.sum else 0
        if not self.judge or amount <= 0 or is_felled(run, self.judge):
            return None
        return bribe_for(run, self.judge, amount)

    def _set_free(self, run: Run, held: Sequence[Envoy], outcome: str) -> Next:
        self.abandon(run)
        if held:
            served = ", with the sentence served" if outcome == JAILED else ""
            run.note(f"{_are(held)} free{served}.")
        return self.branch_for(outcome)

    def abandon(self, run: Run) -> None:
        change_society(run, trial=None)

    def duration(self) -> Span:
        return Span(DAY)  # at the least

    @property
    def results(self) -> Sequence[str]:
        usual = (ACQUITTED, RELEASED, JAILED)
        return (*usual, BRIBED) if self.judge else usual


def _hold(run: Run, trial: CourtCase, seconds: int) -> Again:
    """Start a wait in custody. The frame's progress holds the time at which it ends."""
    change_society(run, trial=trial)
    run.move_frame(run.frame.index, run.state.clock + seconds)
    return Again()


def _choose(run: Run, options: tuple[Option, ...]) -> str:
    if len(options) == 1:
        return options[0].id
    advice = "plead" if options[0].id == "plead" else "wait"
    return run.ask(lambda: OptionPrompt("What is to be done?", options, lambda: advice))


def _ids(envoys: Sequence[Envoy]) -> tuple[str, ...]:
    return tuple(envoy.id for envoy in envoys)


def _are(envoys: Sequence[Envoy]) -> str:
    return f"{listed([each.subject for each in envoys])} {'is' if len(envoys) == 1 else 'are'}"
