"""Names the facts that a search spent its budget on, in an author's words."""

from collections import Counter
from math import log2

from gravelight.authoring.explore.marks import SUPPOSED, Fact
from gravelight.authoring.explore.program import Program
from gravelight.authoring.originals import original_node, original_owner
from gravelight.story.adventure import Adventure


def costliest_facts(program: Program) -> tuple[str, ...]:
    """Rank the facts by how many values each can have."""
    costs: Counter[str] = Counter()
    for fact, domain in program.domains.items():
        if fact.kind not in ("harmed", "due"):
            costs[_name(program.adventure, fact)] += round(log2(len(domain.values)))
    if program.timeline:
        costs["the clock"] = round(log2(program.timeline.end))
    return tuple(sorted(costs, key=lambda name: (-costs[name], name)))


def _name(adventure: Adventure, fact: Fact) -> str:
    if fact.kind == "once":
        owner = max((id for id in adventure.owners if fact.detail.startswith(f"{id} ")), key=len)
        return f"'once' at {adventure.describe(original_owner(adventure, owner))}"
    if fact.kind == "flag":
        return f"what has happened at {adventure.describe(original_owner(adventure, fact.id))}"
    if fact.kind in ("joined", "health"):
        return f"party.includes('{fact.id}')"
    if fact.kind == "visits":
        return f"visits('{original_node(adventure, fact.id)}')"
    if fact.kind == "drawn":
        return f"the last draw from '{adventure.source_map.original_of('decks', fact.id)}'"
    if fact.kind in ("var", *SUPPOSED) or (
        fact.kind == "knows" and fact.id not in adventure.handouts
    ):
        return fact.id  # the latter is a rule system's own fact, such as found('x')
    return f"{fact.kind}('{fact.id}')"
