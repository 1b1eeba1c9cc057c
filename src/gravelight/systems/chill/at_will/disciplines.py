"""Any discipline of the Art, whether or not the story has a use for it."""

from collections.abc import Iterator
from functools import partial

from gravelight.core.prompts import Option
from gravelight.engine.attempts import answers
from gravelight.engine.attempts.menu import submenu
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Next
from gravelight.systems.chill import art_interludes, art_use
from gravelight.systems.chill.art_use import ArtTarget
from gravelight.systems.chill.at_will import advantages
from gravelight.systems.chill.at_will.deed import Deed, say
from gravelight.systems.chill.at_will.scene import people_here
from gravelight.systems.chill.catalog import DISCIPLINES
from gravelight.systems.chill.people.acquaintance import being, is_felled, society, table_of
from gravelight.systems.chill.rules import art
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.rules.preparations import Advantage
from gravelight.systems.chill.timekeeping import spend_moments
from gravelight.systems.chill.world import world


def _targets(run: Run, aim: Aim) -> list[ArtTarget]:
    if aim.attempt in art.RESTORATIONS:
        return art_use.patients(run, aim.attempt)
    return [ArtTarget(being(run, aim.to).short_name if aim.to else "")]


class Discipline(Deed):
    def bar(self, run: Run, aim: Aim) -> str:
        if aim.attempt == art.DREAM and not run.node.safe:
            return "needs a safe bed"
        if not (targets := _targets(run, aim)):
            return "no one needs it"
        return "" if art_use.users(run, aim.attempt, targets) else "cannot be tried again yet"

    def terms(self, run: Run, aim: Aim) -> str:
        users = art_use.users(run, aim.attempt, _targets(run, aim))
        best = max(users, key=partial(art.chance, id=aim.attempt))
        return f"{best.short_name} {art.odds_and_cost(best, aim.attempt)}"

    def perform(self, run: Run, aim: Aim) -> Next | str:
        targets = _targets(run, aim)
        worked = art_use.perform(
            run, aim.attempt, art_use.users(run, aim.attempt, targets), targets
        )
        spend_moments(run, ROUND)
        return SUCCESS if worked else FAILURE

    def apply(self, run: Run, aim: Aim, outcome: str) -> None:
        if aim.attempt == art.EMPATHY and outcome == SUCCESS:
            advantages.gain(run, Advantage(advantages.INSIGHT, outcome, aim.to))

    def tell(self, run: Run, aim: Aim, outcome: str) -> None:
        if run.script.is_free and aim.attempt in (
            art.DREAM,
            art.SENDING,
            art.EMPATHY,
            art.FEAT,
        ):
            return  # the player has been asked to write what came of it
        if outcome == SUCCESS or aim.attempt == art.DREAM:  # whose roll is secret
            say(run, aim.attempt, SUCCESS, whom=being(run, aim.to).short_name if aim.to else "")


DEEDS: dict[str, Deed] = dict.fromkeys(DISCIPLINES, Discipline())


def _uses(run: Run, id: str, offered: Option | None) -> Iterator[Option]:
    """Yield a discipline's entries. `offered` is its use by the story, such as on a vision."""
    name, entry = DISCIPLINES[id].name, DEEDS[id].entry
    if id not in (art.SENDING, art.EMPATHY):
        has_an_answer = answers.answer_to(run, Aim(id)) is not None
        yield offered if offered and not has_an_answer else entry(run, Aim(id), name)
        return
    met = (each for each in society(run).people if table_of(run, each) and not is_felled(run, each))
    people = dict.fromkeys((*people_here(run), *(met if id == art.SENDING else ())))
    visions = {each.subject for each in art_use.open_visions(run) if each.art == id}
    others = [each for each in people if being(run, each).short_name not in visions]
    uses = [entry(run, Aim(id, each), being(run, each).subject) for each in others]
    yield submenu(
        f"{id}…", name, [offered, *uses] if offered else uses, if_empty="no mind to reach here"
    )


def entries(run: Run) -> Iterator[Option]:
    known = dict.fromkeys(
        each.id for envoy in world(run).party if envoy.alive for each in envoy.art
    )
    offered = {each.id.removeprefix("party:"): each for each in art_interludes.options(run)}
    uses = (entry for id in known for entry in _uses(run, id, offered.get(id)))
    names = ", ".join(DISCIPLINES[id].name.split()[-1] for id in known)
    yield submenu("art", "Use the Art", uses, names, if_empty="no one has a discipline")
