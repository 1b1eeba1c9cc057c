"""The `piety`, `pray` and `intervention` steps."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, ClassVar

from pydantic import Field

from gravelight.core.grammar import counted
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.menus import option
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Branch, Possible, Who, whom
from gravelight.engine.steps.check_base import CheckBase
from gravelight.story.validation.fields import one_of
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.harn.catalog import DEITIES
from gravelight.systems.harn.regions import word_in
from gravelight.systems.harn.rules import religion
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.mastery import Attempt
from gravelight.systems.harn.rules.religion import DEVOTIONS, MOST_SPENT, Deity
from gravelight.systems.harn.supernatural import stakes
from gravelight.systems.harn.tables import Count
from gravelight.systems.harn.world import able, change, member, put

Spent = Annotated[int, Field(ge=0, le=MOST_SPENT)]


def ask_stake(run: Run, being: Being, most: int, chance: Callable[[int], int], advice: int) -> int:
    """Ask how much piety is offered. `chance` gives the percentage for so many points."""
    if not most:
        return 0
    options = tuple(
        option(str(n), counted(n, "point") if n else "None", f"{chance(n)}%") for n in stakes(most)
    )
    text = f"{being.subject} has {being.piety} piety. How much is offered?"
    return int(run.ask(lambda: OptionPrompt(text, options, lambda: str(advice))))


def who_prays(
    run: Run, fit: Sequence[Being], explain: Callable[[Being], str] = lambda _: ""
) -> Being:
    """Ask who prays. The drivers answer for the player, with whoever has most piety."""
    devout = max(fit, key=lambda each: each.piety)
    options = tuple(
        Option(e.id, e.name, explain=partial(explain, e), sensible=e is devout) for e in fit
    )
    if len(fit) == 1:
        return devout
    return member(run, run.ask(lambda: OptionPrompt("Who prays?", options, is_routine=True)))


def believers(run: Run) -> list[Being]:
    return [each for each in able(run) if each.deity]


class PietyStep(Action, keyword="piety"):
    piety: Annotated[str, one_of(*DEVOTIONS)]
    points: Count = 0
    who: Who = "each"

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        devotion, points = word_in(raw, "piety", DEVOTIONS), raw.get("points")
        if devotion and not DEVOTIONS[devotion][1] and not points:
            message = f"say how many 'points' this {devotion} is worth"
            yield Problem(("piety",), message, code="missing-key")
        elif devotion == "quest" and isinstance(points, int) and points > 10:
            message = "a day of a quest is worth from 1 to 10 'points'"
            yield Problem(("points",), message, code="bad-value")

    def run(self, run: Run) -> None:
        clergy_only = self.piety == religion.FOR_CLERGY
        fit = [each for each in believers(run) if each.skills.get("ritual") or not clergy_only]
        gained = 0
        for each in whom(run, self.who, fit, "Whose devotion is it?"):
            being = member(run, each.id)
            put(run, after := religion.devote(run, being, self.piety, self.points))
            gained += after.piety - being.piety
        change(run, amount=gained)


class PrayStep(Action, keyword="pray"):
    pray: Annotated[int, Field(ge=1, le=MOST_SPENT)]
    who: Who = "actor"

    def run(self, run: Run) -> None:
        fit = [each for each in believers(run) if each.piety]
        is_asked = self.who == "choose" and fit
        for each in [who_prays(run, fit)] if is_asked else whom(run, self.who, fit, ""):
            pray(run, each.id, self.pray)


def pray(run: Run, id: str, points: int) -> None:
    being = member(run, id)
    put(run, religion.pray_for_luck(run, being, min(points, being.piety)))
    run.update(clock=run.state.clock + religion.seconds_to_pray(being))


class InterventionStep(CheckBase, keyword="intervention"):
    title: ClassVar = "Intervention"
    outcomes = ("granted", "conditions", "refused", "retribution")
    fallbacks: ClassVar = {"conditions": "granted", "retribution": "refused"}

    intervention: Annotated[str, one_of(*religion.WORTH)]
    demigod: bool = False
    spend: Spent | None = None

    def _deity(self, being: Being) -> Deity:
        return DEITIES[being.deity].demigod() if self.demigod else DEITIES[being.deity]

    def _most(self, run: Run, being: Being) -> int:
        if self.spend is not None:
            return min(self.spend, being.piety)
        return religion.points_worth_spending(being, self._call(run, being, 0))

    def _call(self, run: Run, being: Being, points: int) -> Attempt:
        call = religion.calling(being, self._deity(being), points, self.intervention)
        return call.eased(self.eased(run, being))

    def can_try(self, run: Run, member: Being, *, on_a_choice: bool) -> bool:
        return bool(member.deity)

    def why_no_one(self, run: Run) -> str:
        return "no one has a god to call on"

    def tried_by(self, run: Run, member: Being) -> str:
        return f"{self._deity(member).name}, for {self._most(run, member)} piety"

    def chance(self, run: Run, member: Being) -> Fraction:
        return Fraction(religion.chance(self._call(run, member, self._most(run, member))), 100)

    def run(self, run: Run) -> Branch | None:
        reply = "refused"
        for each in self.rollers(run):
            being = member(run, each.id)
            points = self._stake(run, being)
            call = self._call(run, being, points)
            being, reply = religion.call(run, being, self._deity(being), call, points)
            put(run, being)
            run.update(actor=being.id)
            if reply != "refused":
                break
        return self.branch_for(reply)

    def _stake(self, run: Run, being: Being) -> int:
        most = self._most(run, being)
        if self.spend is not None:
            return most
        return ask_stake(
            run, being, most, lambda n: religion.chance(self._call(run, being, n)), most
        )

    def possibilities(self) -> Sequence[Possible]:
        return [
            Possible(
                f"intervention: {each}",
                self.branch_for(each),
                failure=each in ("refused", "retribution"),
            )
            for each in self.outcomes
        ]
