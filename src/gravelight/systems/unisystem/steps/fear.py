"""The `fear` step."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import Annotated, Any

from gravelight.core.odds import percent
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Branch, Possible, Who, WithOutcomes, whom
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import reading
from gravelight.story.vocabulary import Context
from gravelight.systems.unisystem import panic
from gravelight.systems.unisystem.creatures import foe
from gravelight.systems.unisystem.rules.fear import HELD, NAMES, PANICS, Fright, frighten, worse
from gravelight.systems.unisystem.tables import Splatter
from gravelight.systems.unisystem.world import edit_scene, meet, world

_RESULTS = (HELD, *PANICS)


def _read_cause(raw: Any, context: Context) -> str | int:
    if isinstance(raw, str):
        return context.names["creatures"].resolve(raw)
    if type(raw) is not int or abs(raw) > 20:
        message = "'fear' is a creature, or a modifier from -20 to 20, such as 0 or -2"
        raise Invalid("bad-value", message)
    return raw


class FearStep(WithOutcomes, keyword="fear"):
    """A Fear Test. The worst result decides, and an unlisted panic falls to the next milder one."""

    outcomes = _RESULTS
    has_odds = True

    fear: Annotated[str | int, reading(_read_cause)]
    splatter: Splatter = 0
    sudden: bool = False
    who: Who = "each"

    def _fright(self, run: Run) -> Fright:
        if isinstance(self.fear, int):
            return Fright("", self.fear, self.splatter, self.sudden)
        modifier = foe(run.adventure, self.fear).fear or 0
        return Fright(self.fear, modifier, self.splatter, self.sudden)

    def forecast(self, run: Run) -> str:
        awake = [hero for hero in world(run).party if hero.standing]
        if self.who in ("choose", "random"):
            return "Fear Test"
        ids = [member.id for member in whom(run, self.who, awake, "")]
        odds = (self._fright(run).attempt(hero).odds() for hero in awake if hero.id in ids)
        return f"Fear Test · {percent(prod(odds, start=Fraction(1)))} that no one panics"

    def run(self, run: Run) -> Branch | None:
        awake = [hero for hero in world(run).party if hero.standing]
        ids = [member.id for member in whom(run, self.who, awake, "Who faces it?")]
        if isinstance(self.fear, str):
            meet(run, [self.fear])
        with edit_scene(run) as scene:
            figures = [each for each in scene.heroes if each.id in ids]
            panics = frighten(scene, figures, self._fright(run))
        panic.take_hold(run, panics)
        worst = worse(*(each.result for each in panics.values()))
        if panics:
            run.update(actor=next(id for id, each in panics.items() if each.result == worst))
        return self.branch_for(worst)

    def stand_ins(self, outcome: str) -> Sequence[str]:
        return _RESULTS[_RESULTS.index(outcome) :: -1]

    def possibilities(self) -> Sequence[Possible]:
        ways = {self.branch_for(each): each for each in reversed(_RESULTS)}
        return [
            Possible(f"fear: {NAMES[name]}", way, failure=name != HELD)
            for way, name in ways.items()
        ]
