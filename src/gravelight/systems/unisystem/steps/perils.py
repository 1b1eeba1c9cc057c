"""Steps for falls, fire, poison, disease and want of air."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field

from gravelight.core.grammar import counted
from gravelight.core.odds import percent
from gravelight.engine.run import Run
from gravelight.engine.steps.base import (
    FALL,
    LOST,
    Next,
    Possible,
    WayToLose,
    Who,
    WithOutcomes,
    whom,
)
from gravelight.story.clock import Span
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import Line, TimeSpan
from gravelight.systems.unisystem.rules import drama, hazards, injury
from gravelight.systems.unisystem.rules.beings import Hero
from gravelight.systems.unisystem.rules.rolls import Attempt
from gravelight.systems.unisystem.rules.scene import TURN, Figure, Scene
from gravelight.systems.unisystem.steps.check_base import FAILURE, SUCCESS, Peril
from gravelight.systems.unisystem.steps.health import Harm
from gravelight.systems.unisystem.tables import Level
from gravelight.systems.unisystem.world import edit_scene, figures_meant, world

_LONGEST_DIVE = 30 * 60


class FallStep(Peril, keyword="fall"):
    """A fall. It is a success to land unhurt."""

    fall: Annotated[int, Field(ge=1, le=10_000)]

    @property
    def title(self) -> str:
        return f"A fall of {counted(self.fall, 'yard')}, unhurt"

    def attempt(self, run: Run, hero: Hero) -> Attempt:
        return hazards.acrobatics(hero, f"falls {counted(self.fall, 'yard')}")

    def odds(self, run: Run, hero: Hero, bonus: int) -> Fraction:
        return self.modified(run, hero).plus((drama.FEAT, bonus)).odds(self.fall - 1)

    def resolve(self, run: Run, scene: Scene, figure: Figure, feat: drama.Feat) -> str:
        attempt = self.modified(run, figure.hero).plus(feat)
        return FAILURE if hazards.fall(scene, figure, self.fall, attempt) else SUCCESS


class PoisonStep(Peril, keyword="poison"):
    """A poison, which does its damage dose by dose until it is resisted."""

    poison: Level
    called: Line = "poison"
    damage: Annotated[int, Field(ge=0, le=999)] | None = None
    doses: Annotated[int, Field(ge=1, le=20)] = 1

    @property
    def title(self) -> str:
        return f"Resisting the {self.called}"

    def attempt(self, run: Run, hero: Hero) -> Attempt:
        return hazards.resistance(hero, self.called, self.poison)

    def resolve(self, run: Run, scene: Scene, figure: Figure, feat: drama.Feat) -> str:
        attempt = self.modified(run, figure.hero)
        points = 2 * self.poison if self.damage is None else self.damage
        for dose in range(self.doses):
            this_time = attempt if dose else attempt.plus(feat)
            if figure.body.dead or hazards.resist(scene, figure, self.called, this_time):
                return FAILURE if dose else SUCCESS
            injury.hurt(scene, figure, points, self.called)
        return FAILURE


class DiseaseStep(Peril, keyword="disease"):
    outcomes = (SUCCESS, FAILURE)

    disease: Level
    called: Line = "fever"

    @property
    def title(self) -> str:
        return f"Resisting the {self.called}"

    def attempt(self, run: Run, hero: Hero) -> Attempt:
        return hazards.resistance(hero, self.called, self.disease)

    def resolve(self, run: Run, scene: Scene, figure: Figure, feat: drama.Feat) -> str:
        if hazards.resist(scene, figure, self.called, self.modified(run, figure.hero).plus(feat)):
            return SUCCESS
        hazards.sicken(scene, figure, self.called, self.disease)
        return FAILURE


class BurnStep(Harm, keyword="burn"):
    burn: Annotated[int, Field(ge=1, le=100)]

    def harm(self, run: Run, scene: Scene, figure: Figure) -> None:
        why = f"{counted(self.burn, 'Turn')} in the fire"
        injury.hurt(scene, figure, hazards.FIRE * self.burn, why, burn=True, how="burns")


def _short(span: Span) -> Span:
    if span.is_hour or span.seconds > _LONGEST_DIVE:
        raise Invalid("bad-value", 'write the time without air as "90s" or "2m", and at most "30m"')
    return span


class SuffocateStep(WithOutcomes, keyword="suffocate"):
    """A time without air. It is a success if no one passes out."""

    is_its_own_reward: ClassVar = True
    outcomes = (SUCCESS, FAILURE, LOST)
    has_odds = True

    suffocate: Annotated[TimeSpan, AfterValidator(_short)]
    who: Who = "actor"

    @property
    def _turns(self) -> int:
        return self.suffocate.seconds // TURN

    def forecast(self, run: Run) -> str:
        alive = [hero for hero in world(run).party if hero.alive]
        who = "each" if self.who in ("choose", "random") else self.who
        ids = [member.id for member in whom(run, who, alive, "")]
        odds = (
            f"{hero.short_name} {percent(hazards.odds_of_staying_awake(hero, self._turns))}"
            for hero in alive
            if hero.id in ids and hero.standing
        )
        return f"Staying conscious · {', '.join(odds)}"

    def run(self, run: Run) -> Next:
        with edit_scene(run) as scene:
            figures = figures_meant(run, scene, self.who, "Who goes without air?")
            for turn in range(1, self._turns + 1):
                scene.new_turn()
                for figure in figures:
                    hazards.go_without_air(scene, figure, turn)
            held = all(each.being.standing for each in figures)
        return self.first_listed(SUCCESS if held else FAILURE)

    def possibilities(self) -> Sequence[Possible]:
        held = Possible("no air: success", self.first_listed(SUCCESS))
        failed = Possible("no air: failure", self.first_listed(FAILURE), failure=True)
        return [held, failed, FALL] if self._turns > hazards.HELD_BREATH else [held]

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall",)
