"""Steps that spend and earn Drama Points."""

from collections.abc import Iterator, Sequence
from typing import Any

from gravelight.core.grammar import counted, listed
from gravelight.core.prompts import OptionPrompt
from gravelight.engine.menus import option
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Branch, Possible, Who, WithOutcomes
from gravelight.story.validation.fields import Prose
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.unisystem.rules import drama
from gravelight.systems.unisystem.rules.beings import Hero
from gravelight.systems.unisystem.tables import Count
from gravelight.systems.unisystem.world import change, edit_scene, figures_meant, world

TAKEN, REFUSED = "taken", "refused"


def _payer(run: Run) -> Hero:
    return max(world(run).party, key=lambda hero: (hero.alive, hero.drama))


class TwistStep(WithOutcomes, keyword="twist"):
    """Buys a Plot Twist. It asks first, unless the player has just taken a choice that holds it."""

    outcomes = (TAKEN, REFUSED)
    has_odds = True

    twist: Prose

    def obstacle(self, run: Run) -> str:
        if world(run).twisted:
            return f"{drama.TWIST} · there is only one a game"
        payer = _payer(run)
        return "" if payer.alive and payer.drama else f"{drama.TWIST} · no one has a Drama Point"

    def forecast(self, run: Run) -> str:
        return f"{drama.TWIST} · 1 Drama Point, once a game"

    def run(self, run: Run) -> Branch | None:
        if self.obstacle(run) or not self._is_wanted(run):
            return self.first_listed(REFUSED)
        with edit_scene(run) as scene:
            drama.spend(scene, next(e for e in scene.heroes if e.id == _payer(run).id), drama.TWIST)
        change(run, twisted=True)
        run.tell(*self.twist.paragraphs(run))
        return self.first_listed(TAKEN)

    def _is_wanted(self, run: Run) -> bool:
        if run.frame.owner.startswith("choices/") and not run.frame.path:
            return True
        terms = f"{drama.price(_payer(run))}, once a game"
        options = (option(TAKEN, drama.TWIST, terms), option(REFUSED, "Let it stand"))
        prompt = OptionPrompt("You could use a lucky break", options, lambda: TAKEN)
        return run.ask(lambda: prompt) == TAKEN

    def possibilities(self) -> Sequence[Possible]:
        return [
            Possible("a Plot Twist", self.first_listed(TAKEN), uses_up=drama.TWIST),
            Possible("no Plot Twist", self.first_listed(REFUSED)),
        ]


class Earnings(Table):
    noun = "'earn'"

    drama: Count = 0
    experience: Count = 0

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if not raw:
            yield Problem((), "'earn' needs 'drama' or 'experience'", code="missing-key")


class EarnStep(Action, keyword="earn"):
    earn: Earnings
    who: Who = "each"

    def run(self, run: Run) -> None:
        points, experience = self.earn.drama, self.earn.experience
        gains = [counted(points, "Drama Point")] if points else []
        if experience:
            gains.append(f"{experience} experience")
        with edit_scene(run) as scene:
            figures = figures_meant(run, scene, self.who, "Who has earned it?")
            for figure in figures:
                hero = figure.hero
                figure.change(drama=hero.drama + points, experience=hero.experience + experience)
        if figures and gains:
            run.note(f"{listed(gains)} for {listed([each.name for each in figures])}.", "good")
