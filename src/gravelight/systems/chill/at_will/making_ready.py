"""Getting ready for what is to come, and waiting for it."""

from collections.abc import Iterable, Iterator
from functools import partial

from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.attempts import answers
from gravelight.engine.attempts.menu import submenu
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.menus import BACK, DONE
from gravelight.engine.places.index import gazetteer_of
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Next
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import HOUR, MINUTE, Span
from gravelight.systems.chill import goods, guards, readiness, surroundings
from gravelight.systems.chill.at_will import advantages, rolls
from gravelight.systems.chill.at_will.deed import REPORTED, Deed, say, words
from gravelight.systems.chill.at_will.scene import is_indoors, people_here
from gravelight.systems.chill.casework.uses import UseStep
from gravelight.systems.chill.catalog import methods_of
from gravelight.systems.chill.fight import defences
from gravelight.systems.chill.people.acquaintance import being
from gravelight.systems.chill.rules import sky
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.casework.deception import KEPT_UP_FOR
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.rules.preparations import Advantage, Defence
from gravelight.systems.chill.timekeeping import pass_time
from gravelight.systems.chill.world import world

A_WATCH = 12 * HOUR
TO_SEND_FOR = 30 * MINUTE
_EXPLOSIVES = "explosives"


def _is_outdoors(run: Run) -> bool:
    said = is_indoors(run)
    return surroundings.is_outdoors(run) if said is None else not said


class _Defend(Deed):
    def bar(self, run: Run, aim: Aim) -> str:
        return "done already" if defences.laid_here(run, aim.attempt) else ""

    def apply(self, run: Run, aim: Aim, outcome: str) -> None:
        if outcome != FAILURE:
            self.lay(run, aim, outcome, until=run.state.clock + A_WATCH)

    def lay(
        self, run: Run, aim: Aim, outcome: str, until: int | None = None, uses: int | None = 1
    ) -> None:
        laid = Defence(aim.attempt, guards.place(run), run.actor.id, outcome, until, uses)
        defences.lay(run, laid)


class Watch(_Defend):
    takes = 5 * MINUTE

    def terms(self, run: Run, aim: Aim) -> str:
        return f"against surprise: {rolls.check(run, aim, 'perception').forecast(run)}"

    def bar(self, run: Run, aim: Aim) -> str:
        return super().bar(run, aim) or rolls.check(run, aim, "perception").obstacle(run)

    def perform(self, run: Run, aim: Aim) -> str:
        for watcher in rolls.check(run, aim, "perception").rollers(run):
            run.update(actor=watcher.id)
        return SUCCESS


class LockUp(_Defend):
    takes = 10 * MINUTE

    def step(self, run: Run, aim: Aim) -> Action | None:
        """An answer that cannot fail means that the party has the keys."""
        answer = answers.answer_to(run, aim)
        has_keys = answer and not (answer.failure or answer.modifier or answer.forbid)
        return None if has_keys else rolls.task(run, aim, "use", "lockpicking")

    def bar(self, run: Run, aim: Aim) -> str:
        return "only indoors" if _is_outdoors(run) else super().bar(run, aim)


class Trap(_Defend):
    def step(self, run: Run, aim: Aim) -> Action:
        return rolls.task(run, aim, "use", "mechanics")

    def apply(self, run: Run, aim: Aim, outcome: str) -> None:
        if outcome != FAILURE:
            uses = methods_of("use")["mechanics"].results[outcome].uses
            count = uses.roll(run, "Its uses", secret=True) if uses else None
            self.lay(run, aim, outcome, uses=count)


class Charge(_Defend):
    """The explosive must be S.A.V.E.'s, since one of the story's may be needed for its plot."""

    takes = 30 * MINUTE

    def step(self, run: Run, aim: Aim) -> Action:
        return rolls.task(run, aim, "use", _EXPLOSIVES)

    def bar(self, run: Run, aim: Aim) -> str:
        return super().bar(run, aim) or ("" if self._holder(run) else "ask S.A.V.E. for a charge")

    def _holder(self, run: Run) -> str:
        id, party = goods.BOUGHT + _EXPLOSIVES, world(run).party
        return next((e.id for e in party if id in goods.held_by(run, e.id)), "")

    def apply(self, run: Run, aim: Aim, outcome: str) -> None:
        goods.take(run, self._holder(run), goods.BOUGHT + _EXPLOSIVES)
        self.lay(run, aim, outcome)


class Disguise(Deed):
    """No one knows how good a disguise is until it is seen."""

    takes, failures = 30 * MINUTE, ()

    def step(self, run: Run, aim: Aim) -> Action:
        return rolls.task(run, aim, "use", "disguise")

    def apply(self, run: Run, aim: Aim, outcome: str) -> None:
        until = run.state.clock + KEPT_UP_FOR
        advantages.gain(run, Advantage(advantages.DISGUISE, outcome, until=until))


class Forage(Deed):
    takes = HOUR

    def step(self, run: Run, aim: Aim) -> Action:
        return UseStep.model_construct(use="outdoor-survival", who="best", **REPORTED)

    def bar(self, run: Run, aim: Aim) -> str:
        return "" if _is_outdoors(run) else "only out in the country"


def _can_be_spared(run: Run) -> list[Envoy]:
    """List who can be left. A companion is the story's to move, and someone must go on."""
    own = [e for e in world(run).party if e.able and e.id not in run.state.companions]
    return [each for each in own if not each.body.bleeding] if len(own) > 1 else []


class Guard(Deed):
    def bar(self, run: Run, aim: Aim) -> str:
        return "" if _can_be_spared(run) else "no one can be spared"

    def perform(self, run: Run, aim: Aim) -> Next | str:
        place = gazetteer_of(run.adventure).names.get(guards.place(run), "")
        over = being(run, aim.to).short_name if aim.to else place
        before = len(world(run).party)
        while spare := {each.id: each for each in _can_be_spared(run)}:
            is_first = len(world(run).party) == before
            question, way_out = ("Who stays?", BACK) if is_first else ("Anyone else?", DONE)
            id = run.ask(partial(_who_stays, question, spare.values(), way_out))
            if id not in spare:
                break
            guards.leave(run, spare[id], over, aim.to)
        return SUCCESS if len(world(run).party) < before else None

    def tell(self, run: Run, aim: Aim, outcome: str) -> None:
        say(run, "guard", SUCCESS, whom=guards.names(run, guards.near(run)))


def _who_stays(question: str, spare: Iterable[Envoy], way_out: Option) -> OptionPrompt:
    return OptionPrompt(question, (*(Option(each.id, each.name) for each in spare), way_out))


class Fetch(Action):
    """Brings back the guards who are here; or, if there are none, sends for all the rest."""

    def run(self, run: Run) -> Next:
        if run.frame.progress is None and (near := guards.near(run)):
            guards.fetch(run, near)
            return None
        if waiting := wait(run, Span(TO_SEND_FOR), pass_time):
            return waiting
        guards.fetch(run, goods.preparations(run).guards)
        return None


class Wait(Deed):
    def seconds(self, run: Run, aim: Aim) -> int:
        now = run.state.clock
        ends = {"dusk": sky.next_dusk(now), "dawn": sky.next_dawn(now), "hour": now + HOUR}
        return ends.get(aim.about, now + 15 * MINUTE) - now


FETCH = (Fetch.model_construct(),)
DEEDS: dict[str, Deed] = {
    defences.WATCH: Watch(),
    defences.LOCKS: LockUp(),
    defences.TRAP: Trap(),
    defences.CHARGE: Charge(),
    "disguise": Disguise(),
    "forage": Forage(),
    "guard": Guard(),
    "wait": Wait(),
}


def entries(run: Run) -> Iterator[Option]:
    ways: list[Option] = [deed.entry(run, Aim(id)) for id, deed in DEEDS.items() if id != "wait"]
    for id in people_here(run):
        label = f"Leave a guard with {being(run, id).short_name}"
        ways.append(DEEDS["guard"].entry(run, Aim("guard", id), label))
    ways += (e for e in readiness.options(run) if not (e.id == "party:stones" and is_indoors(run)))
    yield submenu("ready", "Make ready", ways, "a watch, a guard, a trap, a disguise, weapons")
    spans = words("wait")["spans"].items()
    waits = (DEEDS["wait"].entry(run, Aim("wait", about=id), label) for id, label in spans)
    yield submenu("wait…", "Wait", waits, "a while, or for dusk or dawn", question="For how long?")
