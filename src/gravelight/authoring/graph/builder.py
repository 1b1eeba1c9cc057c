"""Builds an adventure's map from what its steps declare. Conditions are not tried."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gravelight.authoring.graph.model import CHECK, FIGHT, Key, Link, StoryMap, Vertex
from gravelight.engine.attempts.scopes import routines_by_node
from gravelight.engine.concluding import Conclude
from gravelight.engine.steps.base import Action
from gravelight.engine.steps.flow import Goto, If, StayHere
from gravelight.engine.steps.shop import Trade
from gravelight.engine.steps.visits import Back, Draw
from gravelight.story.adventure import Adventure
from gravelight.story.reachability import reachable, reverse
from gravelight.story.validation.schema import Node
from gravelight.story.validation.steps import LEADS_TO, Step, walk


def build_map(adventure: Adventure) -> StoryMap:
    header = adventure.header
    vertices = {Key("node", id): _scene(node) for id, node in adventure.nodes.items()}
    for id, routine in adventure.routines.items():
        vertices[Key("routine", id)] = _traced(Vertex(), routine.do)
    for id, routines in routines_by_node(adventure):
        links = (Link(Key("routine", each), "at will") for each in routines)
        vertices[Key("node", id)].links += links
    for id, trigger in adventure.triggers.items():
        title = f"when {_line(trigger.when.source)}" if trigger.when else "by the clock"
        vertices[Key("trigger", id)] = _traced(Vertex(title), trigger.do)
    for id, item in adventure.items.items():
        title = f"used when {_line(item.when.source)}" if item.when else "used at will"
        vertices[Key("item", id)] = _traced(Vertex(title), item.do)
    drawn = {link.to for each in vertices.values() for link in each.links if link.to.kind == "deck"}
    for key in sorted(drawn):
        cards = adventure.source_map.decks[key.id]
        vertices[key] = Vertex(links=[_card(id, adventure.nodes[id]) for id in cards])
    rules = [
        ("lost", header.lost, "when no one is left standing"),
        ("refuge", header.refuge, "when the party retreats"),
    ]
    for id, node, title in rules:
        if node is not None:
            vertices[Key("rule", id)] = Vertex(title, links=[Link(Key("node", node), "", True)])
    vertices = _without_bookkeeping(_without_copies(vertices, adventure))

    start = Key("node", header.start)
    from_anywhere = ([key] for key in vertices if key.kind in ("trigger", "item", "rule"))
    reached = reachable(_onward(vertices), [start], *from_anywhere)
    unreachable = [key for key in vertices if key not in reached]
    in_order = {key: vertices[key] for key in (*reached, *unreachable)}
    return StoryMap(header.title, start, in_order, frozenset(unreachable))


def _scene(node: Node) -> Vertex:
    title = _line(node.title.source) if node.title else ""
    vertex = _traced(Vertex(title, node.ending), node.steps)
    for choice in node.choices:
        condition = f" (if {choice.when.source})" if choice.when else ""
        _traced(vertex, choice.steps, (choice.text.source + condition,))
    return vertex


def _card(id: str, node: Node) -> Link:
    terms = [f"if {_line(node.when.source)}"] if node.when else []
    terms += ["once"] if node.once else []
    terms += [f"priority {node.priority}"] if node.priority else []
    return Link(Key("node", id), ", ".join(terms))


def _traced(
    vertex: Vertex, steps: Sequence[Step], way: tuple[str, ...] = (), setback: bool = False
) -> Vertex:
    """Add the links and hazards in `steps`, which are reached by `way`."""
    otherwise: tuple[str, ...] = ()
    for step in steps:
        here = (*way, f"if {step.when.source}") if step.when else (*way, *otherwise)
        if isinstance(step, Trade):
            vertex.wares.setdefault(step.keyword, []).append(step.item)
        elif step.has_odds:
            vertex.hazards.add(CHECK)
        if _is_a_fight(step):
            vertex.hazards.add(FIGHT)
        vertex.goes_back |= isinstance(step, Back) and step.back
        for target, is_a_visit in _targets(step):
            vertex.links.append(Link(target, _line(" › ".join(here)), setback, is_a_visit))
        for name, branch in step.branches().items():
            beaten = isinstance(step, Action) and name in step.setbacks and _is_a_fight(step)
            _traced(vertex, branch, (*here, _outcome(step, name)), setback or beaten)
        if _leaves(step) and not (step.when or step.once):
            break
        if any(map(_leaves, walk([step]))):
            otherwise = ("otherwise",)
    return vertex


def _targets(step: Step) -> list[tuple[Key, bool]]:
    """List where a step leads, each with whether it is a visit."""
    if isinstance(step, Draw):
        return [(Key("deck", step.draw), True)]
    leading = (effect for effect in step.effects() if effect.verb in LEADS_TO)
    return [(Key(LEADS_TO[verb].removesuffix("s"), id), verb == "visits") for verb, id in leading]


def _leaves(step: Step) -> bool:
    stays = isinstance(step, StayHere) and step.stay
    return isinstance(step, Goto) or stays or (isinstance(step, Back) and step.back)


def _is_a_fight(step: Step) -> bool:
    """Whether the step is a fight: no other counts its rounds."""
    return isinstance(step, Action) and type(step).rounds_fought is not Action.rounds_fought


def _outcome(step: Step, name: str) -> str:
    if isinstance(step, If):
        return f"{'if' if name == 'then' else 'unless'} {step.condition.source}"
    if isinstance(step, Conclude):
        return f"conclude {step.conclude}{f' = {step.candidate}' if step.candidate else ''}: {name}"
    return f"{step.keyword}: {step.branch_title(name)}"


def _line(text: str) -> str:
    return " ".join(text.split())


def _onward(vertices: Mapping[Key, Vertex]) -> dict[Key, list[Key]]:
    return {key: [link.to for link in vertex.links] for key, vertex in vertices.items()}


def _without_copies(vertices: dict[Key, Vertex], adventure: Adventure) -> dict[Key, Vertex]:
    """Show what has parameters once. A copy adds only the links that its values make."""

    def original(key: Key) -> Key:
        return Key(key.kind, adventure.source_map.original_of(f"{key.kind}s", key.id))

    merged: dict[Key, Vertex] = {}
    for key, vertex in vertices.items():
        links = [link._replace(to=original(link.to)) for link in vertex.links]
        first = merged.setdefault(original(key), replace(vertex, links=[]))
        known = {link.to for link in first.links}
        first.links += [link for link in links if link.to not in known]
    return merged


def _without_bookkeeping(vertices: dict[Key, Vertex]) -> dict[Key, Vertex]:
    """Leave out the routines, triggers and items that lead to no node, check or fight."""
    eventful = (key for key in vertices if key.kind == "node" or vertices[key].hazards)
    kept = reachable(reverse(_onward(vertices)), eventful)
    for vertex in vertices.values():
        vertex.links = [link for link in dict.fromkeys(vertex.links) if link.to in kept]
    return {key: vertex for key, vertex in vertices.items() if key in kept}
