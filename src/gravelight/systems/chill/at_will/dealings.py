"""What can be tried on anyone who is present."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, cast

from gravelight.core.frozen import replace
from gravelight.core.odds import percent
from gravelight.core.prompts import Option
from gravelight.engine.attempts import showing
from gravelight.engine.attempts.menu import Attempt, submenu
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.attempts.wording import Cues
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Next
from gravelight.story.clock import MINUTE
from gravelight.story.validation.attempts import ANY_TOPIC
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.steps import Step
from gravelight.systems.chill import goods
from gravelight.systems.chill.at_will import advantages, cues, looking, rolls, scene
from gravelight.systems.chill.at_will.deed import REPORTED, Deed, eased, money, say
from gravelight.systems.chill.at_will.topics import Topic, with_answered
from gravelight.systems.chill.catalog import methods_of
from gravelight.systems.chill.people import appeals
from gravelight.systems.chill.people.acquaintance import (
    acquaintance,
    being,
    remember,
    table_of,
)
from gravelight.systems.chill.people.bribery import BribeStep
from gravelight.systems.chill.people.friendship import BefriendStep
from gravelight.systems.chill.people.meeting import CharmStep
from gravelight.systems.chill.people.step_base import SocialStep, SpokenStep
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.casework import deception
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.rules.people.direct import Appeal, with_attitude
from gravelight.systems.chill.rules.people.state import ANGRY, FRIENDLY, HOSTILE
from gravelight.systems.chill.rules.preparations import Advantage

_A_FEW_WORDS = 5 * MINUTE


class _Unwritten(SpokenStep):
    """A step that is in no adventure. The attempt keeps its own record of having been tried."""

    def earlier_answer(self, run: Run) -> str:
        return ""

    def record_answer(self, run: Run, answer: str) -> None:
        pass

    def branches(self) -> Mapping[str, Sequence[Step]]:
        return self.on  # and no brawl, which could kill someone whom the story needs

    def speaker(self, run: Run, best: Envoy, explain: Callable[[Envoy], str]) -> Envoy:
        among = self.speakers(run)
        chosen = run.choose_member(self.question, among, explain, lambda: best, is_routine=True)
        run.update(actor=chosen.id)
        return cast(Envoy, chosen)


class _Request(_Unwritten, appeals.RequestStep):
    pass


class _Persuade(_Unwritten, appeals.PersuadeStep):
    pass


class _Lie(_Unwritten, appeals.LieStep):
    pass


class _Threaten(_Unwritten, appeals.ThreatenStep):
    def odds(self, appeal: Appeal) -> str:
        return percent(appeal.odds(self.tactic.enough))


class _Befriend(_Unwritten, BefriendStep):
    pass


class _Charm(_Unwritten, CharmStep):
    pass


class _Dealing(Deed):
    takes = _A_FEW_WORDS

    def tell(self, run: Run, aim: Aim, outcome: str) -> None:
        whom = being(run, aim.to).short_name
        say(run, aim.attempt, FAILURE if outcome == FAILURE else SUCCESS, whom=whom)
        if outcome != FAILURE:
            scene.point_to(run, lambda step: isinstance(step, SocialStep) and step.whose == aim.to)


class Talk(_Dealing):
    needs = ("speech",)

    def apply(self, run: Run, aim: Aim, outcome: str) -> None:
        remember(run, aim.to, acquaintance(run, aim.to))  # which puts them in the journal

    def tell(self, run: Run, aim: Aim, outcome: str) -> None:
        is_cold = acquaintance(run, aim.to).attitude in (HOSTILE, ANGRY)
        key = "curt" if is_cold else "asked" if aim.about else "chat"
        say(run, "talk", key, whom=being(run, aim.to).short_name)


class Show(Talk):
    def tell(self, run: Run, aim: Aim, outcome: str) -> None:
        say(run, aim.attempt, SUCCESS, whom=being(run, aim.to).short_name)


class Approach(_Dealing):
    def __init__(self, kind: type[SpokenStep]) -> None:
        self.kind = kind

    def step(self, run: Run, aim: Aim) -> Action:
        keys: dict[str, Any] = {self.kind.keyword: aim.to}
        if "modifier" in self.kind.model_fields:
            bonus = advantages.WORTH * len(advantages.of_use(run, aim.attempt, aim.to))
            keys["modifier"] = eased(run, aim, bonus)
        return self.kind.model_construct(**keys, **REPORTED)

    def terms(self, run: Run, aim: Aim) -> str:
        return "if the pretence holds" if self._pretences(run, aim) else super().terms(run, aim)

    def perform(self, run: Run, aim: Aim) -> Next | str:
        person = being(run, aim.to)
        for each in self._pretences(run, aim):
            method, eye = methods_of("use")[each.kind], person.abilities.perception
            if deception.is_seen_through(run, method, each.result, eye):
                say(run, "pretence", each.kind, whom=person.short_name)
                advantages.lose(run, each)
                _offend(run, aim.to)
                return FAILURE
        return super().perform(run, aim)

    def _pretences(self, run: Run, aim: Aim) -> list[Advantage]:
        helping = advantages.of_use(run, aim.attempt, aim.to)
        return [each for each in helping if each.kind in advantages.PRETENCES]


def _offend(run: Run, id: str) -> None:
    remember(run, id, with_attitude(acquaintance(run, id), HOSTILE))


def _price(run: Run, id: str) -> int:
    table = table_of(run, id)
    return table.least_bribe if table else 0


class Bribe(_Dealing):
    def step(self, run: Run, aim: Aim) -> Action:
        amount = Expression.constant(_price(run, aim.to))
        return BribeStep.model_construct(bribe=aim.to, sum=amount, **REPORTED)

    def bar(self, run: Run, aim: Aim) -> str:
        price, cash = _price(run, aim.to), goods.cash(run)
        short = f"it would take {money(run, price)}, and you have {cash:,}"
        return short if price > cash else ""

    def apply(self, run: Run, aim: Aim, outcome: str) -> None:
        if outcome == SUCCESS:
            goods.earn(run, -_price(run, aim.to))


class SizeUp(_Dealing):
    takes = 0  # the skill has its own time

    def step(self, run: Run, aim: Aim) -> Action:
        return rolls.task(run, aim, "inquire", "psychiatry")

    def apply(self, run: Run, aim: Aim, outcome: str) -> None:
        if outcome != FAILURE:
            advantages.gain(run, Advantage(advantages.INSIGHT, outcome, aim.to))


class Hypnotise(SizeUp):
    def step(self, run: Run, aim: Aim) -> Action:
        return rolls.task(run, aim, "inquire", "hypnotism")

    def bar(self, run: Run, aim: Aim) -> str:
        known = acquaintance(run, aim.to)
        return "" if known.attitude == FRIENDLY or known.won_over else "win their consent first"

    def apply(self, run: Run, aim: Aim, outcome: str) -> None:
        super().apply(run, aim, outcome)
        if outcome != FAILURE:
            remember(run, aim.to, replace(acquaintance(run, aim.to), won_over=True))


class Filch(_Dealing):
    takes = MINUTE

    def step(self, run: Run, aim: Aim) -> Action:
        return rolls.task(run, aim, "use", "filching")

    def conclude(self, run: Run, aim: Aim, outcome: str) -> Next:
        after = super().conclude(run, aim, outcome)
        if outcome == FAILURE:
            _offend(run, aim.to)
        return after


DEEDS: dict[str, Deed] = {
    "talk": Talk(),
    showing.SHOW: Show(),
    "request": Approach(_Request),
    "persuade": Approach(_Persuade),
    "lie": Approach(_Lie),
    "threaten": Approach(_Threaten),
    "bribe": Bribe(),
    "befriend": Approach(_Befriend),
    "charm": Approach(_Charm),
    "size-up": SizeUp(),
    "hypnotise": Hypnotise(),
    "filch": Filch(),
}


def _with(run: Run, id: str, known: Sequence[Topic], label: str) -> Option:
    topics = (each for each in with_answered(run, known, "talk", id) if each.id != id)
    questions = (DEEDS["talk"].entry(run, Aim("talk", id, each.id), each.name) for each in topics)
    approaches = (each for each in DEEDS if each != showing.SHOW)
    ways: list[Option] = [DEEDS[each].entry(run, Aim(each, id)) for each in approaches]
    unheard_of = replace(DEEDS["talk"].entry(run, Aim("talk", id, ANY_TOPIC)), is_listed=False)
    asking = submenu(f"ask:{id}", "Ask about", (*questions, unheard_of), if_empty="nothing yet")
    names = [being(run, id).short_name, *cues.called(run, "talk", id)]
    ways[1:1] = asking, *showing.offer(run, id, names, partial(DEEDS[showing.SHOW].entry, run))
    ways.append(looking.DEEDS["photograph"].entry(run, Aim("photograph", id)))
    summary = "talk, ask, persuade, lie, bribe, threaten"
    return submenu(f"with:{id}", label, ways, summary, question=being(run, id).subject)


def _elsewhere(run: Run, person: Topic) -> Option:
    """Make the entry that answers a player who types a question for someone who is not here."""

    def calling() -> Cues:
        verbs = [verb for attempt in DEEDS for verb in cues.verbs(attempt)]
        return Cues(person.name, verbs, cues.called(run, "talk", person.id), needs_whom=True)

    return Attempt(f"with:{person.id}", person.name, "not here", cues=calling, is_listed=False)


def entries(run: Run, known: Sequence[Topic]) -> Iterator[Option]:
    people = scene.people_here(run)
    yield from (_elsewhere(run, e) for e in known if e.section == "people" and e.id not in people)
    if len(people) == 1:
        yield _with(run, people[0], known, f"Deal with {being(run, people[0]).short_name}")
    else:
        each = (_with(run, id, known, being(run, id).subject) for id in people)
        names = ", ".join(being(run, id).short_name for id in people)
        yield submenu("people", "Deal with someone", each, names, if_empty="no one is to hand")
