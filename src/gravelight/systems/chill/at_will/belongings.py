"""Using, showing or placing something that the party carries."""

from collections.abc import Iterator

from gravelight.core.prompts import Option
from gravelight.engine.attempts.entries import Attempt, submenu
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.attempts.wording import Cues
from gravelight.engine.run import Run
from gravelight.story.clock import MINUTE
from gravelight.systems.chill import goods
from gravelight.systems.chill.at_will import cues
from gravelight.systems.chill.at_will.deed import Deed, say, words
from gravelight.systems.chill.at_will.scene import people_here
from gravelight.systems.chill.people.acquaintance import being
from gravelight.systems.chill.world import world


class Use(Deed):
    """The thing is kept, unless the author's answer takes it."""

    takes = MINUTE

    def tell(self, run: Run, aim: Aim, outcome: str) -> None:
        whom = being(run, aim.to).short_name if aim.to else ""
        say(run, "use", "shown" if whom else "here", whom=whom)


DEEDS: dict[str, Deed] = {"use": Use()}


def _carried(run: Run) -> list[str]:
    bought = (id for each in world(run).party for id in goods.held_by(run, each.id))
    items = (id for held in run.state.carried.values() for id in held)
    return list(dict.fromkeys((*items, *(id.removeprefix(goods.BOUGHT) for id in bought))))


def entries(run: Run) -> Iterator[Option]:
    carried, text = _carried(run), words("use")
    targets = {"": "Here", **{id: being(run, id).subject for id in people_here(run)}}

    def ways(id: str) -> Option:
        each = (DEEDS["use"].entry(run, Aim("use", to, id), name) for to, name in targets.items())
        name = cues.name_of(run, "use", id)
        return submenu(f"use…{id}", name, each, question=f"{name}: where, or on whom?")

    def of_the_rest() -> Cues:
        things = {*run.adventure.system_tables["items"], *goods.prices()} - {*carried}
        names = [each for id in things for each in cues.called(run, "use", id)]
        return Cues(text["label"], cues.verbs("use"), what=names)

    lacking = Attempt("use…", "", text["lacking"], cues=of_the_rest, is_listed=False)
    every = (*map(ways, carried), lacking)
    yield submenu("use", text["label"], every, text["summary"], if_empty="you carry nothing")
