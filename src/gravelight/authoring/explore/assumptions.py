"""What a proof takes for granted, in an author's words."""

from collections.abc import Iterator, Sequence

from gravelight.authoring.explore.marks import SURVIVORS, Fact
from gravelight.authoring.explore.program import Program
from gravelight.authoring.explore.terms import facts_in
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
    if SURVIVORS in program.tracked:
        yield f"someone is left alive, where party.size is read: {_readers(program, SURVIVORS)}"
    if program.timeline:
        yield "the party wins without stopping to rest, and each step takes its usual time"
        supposed = (f for f in program.tracked - {SURVIVORS} if f.kind in ("party", "decided"))
        for fact in sorted(supposed):
            yield f"{fact.id} causes no fatal delay, at {_readers(program, fact)}"
    adventure = program.adventure
    if meant := [owner for owner in adventure.owners if program.overview.is_meant(owner)]:
        places = list(dict.fromkeys(_place(adventure, owner) for owner in meant))
        yield f"victory is meant to be at stake at {listed(places)} ('no_return')"
    asks = dict(_asks(adventure))
    if places := [place for place, has_needs in asks.items() if not has_needs]:
        yield f"the player knows what to type at {listed(places)} (say where it is learnt: 'needs')"
    if any(asks.values()):
        yield "no one guesses an answer before it is learnt"


def _readers(program: Program, fact: Fact) -> str:
    conditions = program.conditions.items()
    owners = (owner for owner, terms in conditions if any(fact in facts_in(t) for t in terms))
    return listed(sorted({_place(program.adventure, owner) for owner in owners}))


def _asks(adventure: Adventure) -> Iterator[tuple[str, bool]]:
    """Yield where each answer is matched, and whether the author says how it is learnt."""
    for owner, (_, steps) in adventure.owners.items():
        asks = [e for e in walk(steps) if isinstance(e, Ask) and e.on.keys() - {"other"}]
        if asks:
            yield _place(adventure, owner), all(each.needs for each in asks)


def _place(adventure: Adventure, owner: str) -> str:
    return f"'{adventure.describe(original_owner(adventure, owner))}'"
