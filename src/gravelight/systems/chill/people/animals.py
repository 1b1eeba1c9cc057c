"""Steps that frighten an animal, and calm it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import Annotated, Any, ClassVar

from gravelight.core.frozen import replace
from gravelight.core.matching import loose
from gravelight.core.odds import percent
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Branch, Who
from gravelight.story.validation.fields import one_of
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.creatures import inherited, raw_creature
from gravelight.systems.chill.people.acquaintance import being, change_society, society
from gravelight.systems.chill.people.step_base import SocialStep, SpokenStep
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.rules.people import animals
from gravelight.systems.chill.rules.people.state import Fright
from gravelight.systems.chill.tables import CreatureId
from gravelight.systems.chill.timekeeping import spend_moments
from gravelight.systems.chill.world import envoys_meant

# These two are by level of fright, from none upward.
_REACTIONS = ("unmoved", "skittish", "bolts", "hysterical", "crazed")
_SEEMS = (
    "is calm",
    "frets, and will stray unless it is held",
    "bolts",
    "goes for what frightened it",
    "will savage whatever is nearest",
)
THROWN, TURNS, EASED = "thrown", "turns", "eased"


def fright(run: Run, id: str) -> Fright:
    return society(run).animals.get(id, Fright())


def _keep(run: Run, id: str, now: Fright) -> None:
    if now.level != fright(run, id).level:
        run.note(f"{being(run, id).subject} {_SEEMS[now.level]}.", "plain" if now.level else "good")
    change_society(run, animals={**society(run).animals, id: now})


def _no_animal(raw: dict[str, Any], keyword: str, context: Context) -> Iterator[Problem]:
    name = str(raw[keyword])
    is_an_animal = loose(str(inherited(raw_creature(context, name), "nature"))) == "animal"
    if context.names["creatures"].find(name) and not is_an_animal:
        message = f"'{keyword}' is for an animal, and '{name}' is not one"
        yield Problem((keyword,), message, code="bad-value")


class SpookStep(SocialStep, keyword="spook"):
    outcomes = (*_REACTIONS, TURNS, THROWN)
    chains = ((TURNS, *reversed(_REACTIONS[1:])),)
    decides = ("fright",)

    spook: CreatureId
    cause: Annotated[str, one_of(*animals.CAUSES)] = "violence"
    master: Who | None = None
    ridden: bool = False

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        yield from super().cross_check(raw, context)
        yield from _no_animal(raw, "spook", context)
        if raw.get("ridden") is True and "master" not in raw:
            message = "'ridden' needs a 'master' to ride it"
            yield Problem(("ridden",), message, at_key=True, code="missing-key")
        if loose(str(raw.get("master"))) == "each":
            yield Problem(("master",), "an animal has one master, not each", code="bad-value")

    def run(self, run: Run) -> Branch | None:
        animal, before = being(run, self.spook), fright(run, self.spook)
        masters = envoys_meant(run, self.master, "Whose is it?") if self.master else ()
        level = animals.takes_fright(run, animal) if animals.notices(run, animal, self.cause) else 0
        owner = masters[0].id if masters else before.master
        _keep(run, self.spook, replace(before, level=max(level, before.level), master=owner))
        if not (masters and masters[0].standing and level):
            return self.branch_for(_REACTIONS[level])
        run.update(actor=owner)
        thrown = self.ridden and level >= animals.MENACED and not animals.stays_on(run, masters[0])
        turns = level == animals.CRAZED and not animals.is_spared(run, masters[0], animal)
        worst = self.first_listed(*compress((TURNS, THROWN), (turns, thrown)))
        return worst or self.branch_for(_REACTIONS[level])

    @property
    def results(self) -> Sequence[str]:
        ways_to_lose = compress((TURNS, THROWN), (self.master, self.ridden))
        return *_REACTIONS, *filter(self.first_listed, ways_to_lose)


class CalmStep(SpokenStep, keyword="calm"):
    outcomes = (SUCCESS, EASED, FAILURE)
    is_its_own_reward: ClassVar[bool] = True
    chains = ((EASED, FAILURE),)
    failures = (EASED, FAILURE)
    question = "Who goes to it?"
    needs = ("move",)

    calm: CreatureId

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        yield from super().cross_check(raw, context)
        yield from _no_animal(raw, "calm", context)

    def run(self, run: Run) -> Branch | None:
        before = fright(run, self.calm)
        if needless := self._needless(run):
            run.note(f"{needless}.")
            return self.branch_for(FAILURE if before.level else SUCCESS)
        if self.is_barred(run):
            return self.branch_for(FAILURE)
        envoy = self.speaker(run, self._best(run), lambda each: self._odds(run, each))
        after = animals.calm(run, envoy, being(run, self.calm), before)
        _keep(run, self.calm, after)
        spend_moments(run, ROUND)
        return self.branch_for(FAILURE if after == before else EASED if after.level else SUCCESS)

    def _needless(self, run: Run) -> str:
        animal, now = being(run, self.calm), fright(run, self.calm)
        if not now.level:
            return f"{animal.subject} is calm already"
        return "" if now.master else f"{animal.subject} is wild, and trusts no one"

    def _best(self, run: Run) -> Envoy:
        animal, now = being(run, self.calm), fright(run, self.calm)
        return max(self.speakers(run), key=lambda each: animals.odds_of_calming(each, animal, now))

    def _odds(self, run: Run, envoy: Envoy) -> str:
        return percent(
            animals.odds_of_calming(envoy, being(run, self.calm), fright(run, self.calm))
        )

    def forecast(self, run: Run) -> str:
        if reason := self._needless(run) or self.obstacle(run):
            return reason
        return self.with_odds(run, "Calming", self._best(run), self._odds(run, self._best(run)))


class SettleStep(Action, keyword="settle"):
    """Ends an animal's fright, because its cause has gone."""

    only_tells = True

    settle: CreatureId

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        return _no_animal(raw, "settle", context)

    def run(self, run: Run) -> None:
        _keep(run, self.settle, Fright(master=fright(run, self.settle).master))
