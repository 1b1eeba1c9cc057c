"""Gives each link to the previous passage somewhere to go."""

from collections import defaultdict
from dataclasses import replace

from gravelight.authoring.twee.expressions import Translation, compared, joined, literal
from gravelight.authoring.twee.node_ids import NodeIds
from gravelight.authoring.twee.passages import Note
from gravelight.authoring.twee.scenes import BACK, UNDONE, Choice, Scene, Step, every_step
from gravelight.authoring.twee.variables import Variables

Arrival = tuple[Scene, Scene | Choice]  # where play comes from, and what has the jump


def lead_back(scenes: list[Scene], variables: Variables, nodes: NodeIds) -> None:
    arrivals: dict[str, list[Arrival]] = defaultdict(list)
    for scene in scenes:
        ways: list[Scene | Choice] = [scene, *scene.choices]
        for way in ways:
            for target in dict.fromkeys(
                [way.goto, *(e.get("goto", "") for e in every_step(way.do))]
            ):
                if target != scene.id:
                    arrivals[target].append((scene, way))
    for scene in scenes:
        if scene is not scenes[0] and _is_only_a_look(scene, arrivals[scene.id]):
            _visit(scene, arrivals[scene.id])
        elif any(each.goto in (BACK, UNDONE) for each in scene.choices):
            _link_to_each(scene, arrivals[scene.id], variables, nodes)


def _changes_something(steps: list[Step]) -> bool:
    return any(step.keys() - {"say", "if", "then", "else", "when"} for step in every_step(steps))


def _is_only_a_look(scene: Scene, arrivals: list[Arrival]) -> bool:
    """Whether the scene can only be undone, and nothing happens in it or on the way to it."""
    return (
        bool(arrivals and scene.choices)
        and not (scene.goto or _changes_something(scene.do))
        and all(each.goto == UNDONE and not each.do for each in scene.choices)
        and all(isinstance(way, Choice) and not way.do for _, way in arrivals)
    )


def _visit(scene: Scene, arrivals: list[Arrival]) -> None:
    """Come back with `back`, which does not run the earlier scene's steps a second time."""
    for origin, way in arrivals:
        origin.again = origin.text  # which is shown on coming back
        way.do, way.goto = [{"visit": scene.id}], ""
    for choice in scene.choices:
        choice.do, choice.goto = [{"forget": [scene.id]}, {"back": True}], ""


def _link_to_each(
    scene: Scene, arrivals: list[Arrival], variables: Variables, nodes: NodeIds
) -> None:
    """Turn each link back into a choice for every scene that leads here."""
    origins = list(dict.fromkeys(origin.id for origin, _ in arrivals))
    tests: list[list[Translation]] = [[]]
    if len(origins) > 1:
        name = variables.declare(f"{scene.id}_from", origins[0])
        tests = [[compared(Translation(name, str), "==", literal(each))] for each in origins]
        for origin, way in arrivals:
            way.do.insert(0, {"set": {name: origin.id}})
    elif not origins:
        origins = [nodes.the_end(scene.spot)]
        scene.notes.append(Note(scene.spot, "no link leads here, so the link back ends the story"))
    choices = []
    for old in scene.choices:
        if old.goto == UNDONE and variables.assigned:
            scene.notes.append(Note(old.spot, "this goes back, but undoes no change to a variable"))
        ways = zip(origins, tests, strict=True)
        choices += [_back_to(old, *way) for way in ways] if old.goto in (BACK, UNDONE) else [old]
    scene.choices = choices


def _back_to(choice: Choice, origin: str, tests: list[Translation]) -> Choice:
    guards = [*filter(None, [choice.when]), *tests]
    return replace(choice, goto=origin, when=joined("and", guards) if guards else None)
