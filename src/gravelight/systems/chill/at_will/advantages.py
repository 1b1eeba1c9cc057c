"""What smooths the way with people: a disguise, false papers, an introduction, an insight."""

from gravelight.engine.run import Run
from gravelight.systems.chill.goods import preparations, prepare
from gravelight.systems.chill.people.acquaintance import table_of
from gravelight.systems.chill.rules.preparations import Advantage

DISGUISE, PAPERS, INTRODUCTION, INSIGHT = "disguise", "forgery", "introduction", "insight"
PRETENCES = (DISGUISE, PAPERS)  # each is also the id of its skill
WORTH = 10


def gain(run: Run, advantage: Advantage) -> None:
    lose(run, advantage)
    prepare(run, advantages=(*preparations(run).advantages, advantage))


def lose(run: Run, advantage: Advantage) -> None:
    key, held = (advantage.kind, advantage.person), preparations(run).advantages
    prepare(run, advantages=tuple(each for each in held if (each.kind, each.person) != key))


def in_force(run: Run) -> list[Advantage]:
    held = preparations(run).advantages
    return [each for each in held if each.until is None or run.state.clock < each.until]


def of_use(run: Run, attempt: str, person: str) -> list[Advantage]:
    """List those that help with that approach to that person."""
    table = table_of(run, person)

    def helps(each: Advantage) -> bool:
        if each.kind in PRETENCES:
            return attempt == "lie"
        return each.person == person or (
            each.kind == INTRODUCTION and bool(table and table.official)
        )

    return list(filter(helps, in_force(run)))
