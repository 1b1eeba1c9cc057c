"""Builds an adventure's map from what its steps declare. Conditions are not tried."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from gravelight.authoring.graph.model import CHECK, FIGHT, Key, Link, StoryMap, Vertex
from gravelight.authoring.reachability import reachable, reverse
from gravelight.engine.steps.base import Action
from gravelight.engine.steps.flow import Goto, If, StayHere
from gravelight.story.adventure import Adventure
from gravelight.story.validation.schema import Node
from gravelight.story.validation.steps import Step, walk

_LEADS_TO = {"goes to": "node", "calls": "routine"}


def build_map(adventure: Adventure) -> StoryMap:
    header = adventure.header
    spots = {Key("node", id): _scene(node) for id, node in adventure.nodes.items()}
    for id, routine in adventure.routines.items():
        spots[Key("routine", id)] = _traced(Vertex(), routine.do)
    for id, trigger in adventure.triggers.items():
        title = f"when {_line(trigger.when.source)}" if trigger.when else "by the clock"
        spots[Key("trigger", id)] = _traced(Vertex(title), trigger.do)
    rules = [
        ("lost", header.lost, "when no one is left standing"),
        ("refuge", header.refuge, "when the party retreats"),
    ]
    for id, node, title in rules:
        if node is not None:
            spots[Key("rule", id)] = Vertex(title, links=[Link(Key("node", node), "", True)])
    spots = _without_bookkeeping(spots)

    start = Key("node", header.start)
    onward = _onward(spots)
    reached = _spread([start, *(key for key in spots if key.kind in ("trigger", "rule"))], onward)
    unreachable = [key for key in spots if key not in reached]
    in_order = {key: spots[key] for key in (*reached, *unreachable)}
    return StoryMap(header.title, start, in_order, frozenset(unreachable))


def _scene(node: Node) -> Vertex:
    spot = _traced(Vertex(_line(node.title.source) if node.title else "", node.ending), node.steps)
    for choice in node.choices:
        condition = f" (if {choice.when.source})" if choice.when else ""
        _traced(spot, choice.steps, (choice.text.source + condition,))
    return spot


def _traced(
    spot: Vertex, steps: Sequence[Step], way: tuple[str, ...] = (), setback: bool = False
) -> Vertex:
    """Add the links and hazards in `steps`, which are reached by `way`."""
    otherwise: tuple[str, ...] = ()
    for step in steps:
        here = (*way, f"if {step.when.source}") if step.when else (*way, *otherwise)
        if step.has_odds:
            spot.hazards.add(CHECK)
        if _is_a_fight(step):
            spot.hazards.add(FIGHT)
        for effect in step.effects():
            if kind := _LEADS_TO.get(effect.verb):
                spot.links.append(Link(Key(kind, effect.id), _line(" › ".join(here)), setback))
        for name, branch in step.branches().items():
            beaten = isinstance(step, Action) and name in step.setbacks and _is_a_fight(step)
            _traced(spot, branch, (*here, _outcome(step, name)), setback or beaten)
        if _leaves(step) and not (step.when or step.once):
            break
        if any(map(_leaves, walk([step]))):
            otherwise = ("otherwise",)
    return spot


def _leaves(step: Step) -> bool:
    return isinstance(step, Goto) or (isinstance(step, StayHere) and step.stay)


def _is_a_fight(step: Step) -> bool:
    """Whether the step is a fight: no other counts its rounds."""
    return isinstance(step, Action) and type(step).rounds_fought is not Action.rounds_fought


def _outcome(step: Step, name: str) -> str:
    if isinstance(step, If):
        return f"{'if' if name == 'then' else 'unless'} {step.condition.source}"
    return f"{step.keyword}: {step.branch_title(name)}"


def _line(text: str) -> str:
    return " ".join(text.split())


def _onward(spots: Mapping[Key, Vertex]) -> dict[Key, list[Key]]:
    return {key: [link.to for link in spot.links] for key, spot in spots.items()}


def _without_bookkeeping(spots: dict[Key, Vertex]) -> dict[Key, Vertex]:
    """Leave out the routines and triggers that lead to no node, check or fight."""
    eventful = (key for key in spots if key.kind == "node" or spots[key].hazards)
    kept = reachable(reverse(_onward(spots)), eventful)
    for spot in spots.values():
        spot.links = [link for link in dict.fromkeys(spot.links) if link.to in kept]
    return {key: spot for key, spot in spots.items() if key in kept}


def _spread(roots: Iterable[Key], onward: Mapping[Key, list[Key]]) -> dict[Key, None]:
    """List all that can be reached from each root in turn, the nearest first."""
    seen: dict[Key, None] = {}
    for root in roots:
        waiting = deque([root])
        while waiting:
            if (key := waiting.popleft()) not in seen:
                seen[key] = None
                waiting.extend(onward[key])
    return seen
