"""Names the facts that a search spent its states on, in an author's words."""

from collections import Counter
from math import log

from gravelight.authoring.explore.graph import Graph
from gravelight.authoring.explore.marks import Fact
from gravelight.authoring.originals import original_node, original_owner
from gravelight.story.adventure import Adventure


def costliest_facts(graph: Graph) -> tuple[str, ...]:
    """Rank the facts by entropy: the more evenly one splits the states, the more it costs."""
    rows = [state.values for state in graph.states if state.values]  # an ending keeps none
    costs: dict[str, float] = {}
    for fact, index in graph.program.index.items():
        counts = Counter(row[index] for row in rows).values()
        cost = sum(count * log(len(rows) / count) for count in counts)
        name = _name(graph.program.adventure, fact)
        costs[name] = costs.get(name, 0) + cost
    return tuple(sorted(costs, key=lambda name: (-round(costs[name]), name)))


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
    if fact.kind == "var" or (fact.kind == "knows" and fact.id not in adventure.handouts):
        return fact.id  # the latter is a rule system's own fact, such as found('x')
    return f"{fact.kind}('{fact.id}')"
