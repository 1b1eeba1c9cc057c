"""What a proof takes for granted, in an author's words."""

from collections.abc import Iterator, Sequence

from gravelight.authoring.explore.program import Program
from gravelight.authoring.originals import original_owner
from gravelight.core.grammar import listed
from gravelight.engine.steps.flow import Ask
from gravelight.engine.system import Member
from gravelight.story.adventure import Adventure
from gravelight.story.validation.steps import walk


def assumptions(program: Program, party: Sequence[Member]) -> Iterator[str]:
    yield "any check that can be tried, and any fight, can be won"
    if party:
        yield f"the party is {listed([each.name for each in party])}, and loses no skill in play"
    else:
        yield "the party has the skills that checks and victory ask for (--party tries a real one)"
    supposed = sorted(fact.id for fact in program.tracked if fact.kind in ("party", "decided"))
    if supposed:
        yield f"on the way to victory, these can be as it needs: {', '.join(supposed)}"
    if program.timeline:
        yield "the party wins without stopping to rest, and each step takes its usual time"
    adventure = program.adventure
    if meant := [owner for owner in adventure.owners if program.overview.is_meant(owner)]:
        places = list(dict.fromkeys(_place(adventure, owner) for owner in meant))
        yield f"victory is meant to be at stake at {listed(places)} ('no_return')"
    asks = dict(_asks(adventure))
    if places := [place for place, has_needs in asks.items() if not has_needs]:
        yield f"the player knows what to type at {listed(places)} (say where it is learnt: 'needs')"
    if any(asks.values()):
        yield "no one guesses an answer before it is learnt"


def _asks(adventure: Adventure) -> Iterator[tuple[str, bool]]:
    """Yield where each answer is matched, and whether the author says how it is learnt."""
    for owner, (_, steps) in adventure.owners.items():
        asks = [e for e in walk(steps) if isinstance(e, Ask) and e.on.keys() - {"other"}]
        if asks:
            yield _place(adventure, owner), all(each.needs for each in asks)


def _place(adventure: Adventure, owner: str) -> str:
    return f"'{adventure.describe(original_owner(adventure, owner))}'"
