"""Gives every scene a way on. Twine lets a page be a dead end, and a node cannot be one."""

import re
from collections import defaultdict
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from gravelight.authoring.twee.expressions import (
    LONGEST,
    Translation,
    compared,
    joined,
    literal,
    negated,
)
from gravelight.authoring.twee.node_ids import NodeIds
from gravelight.authoring.twee.passages import Note
from gravelight.authoring.twee.scenes import BACK, Choice, Scene, every_step, leaves
from gravelight.authoring.twee.variables import Variables

_VARIES = re.compile(r"(roll|visits|visited)\(")


def close(scene: Scene, tags: tuple[str, ...], nodes: NodeIds) -> None:
    """Make a scene that may have no way on into an ending, or add a choice that ends the story."""
    if not scene.choices:
        scene.ending = next((each for each in tags if each in ("victory", "defeat")), "other")
        return
    conditions = [each.when for each in scene.choices if each.goto or leaves(each.do)]
    if any(each is None or each.value for each in conditions):
        return
    exits = list(dict.fromkeys(filter(None, conditions)))
    when = negated(joined("or", exits)) if exits else None
    when = when if when and len(when.text) <= LONGEST else None
    scene.choices.append(Choice(scene.spot, "The end", when, goto=nodes.the_end(scene.spot)))
    why = "this passage may leave the player with no link, so a choice 'The end' was added"
    scene.notes.append(Note(scene.spot, why))


def lead_back(scenes: list[Scene], variables: Variables, nodes: NodeIds) -> None:
    """Turn a link to the previous passage into a choice for each scene that links here."""
    arrivals: dict[str, list[tuple[str, Choice]]] = defaultdict(list)
    for scene in scenes:
        for choice in scene.choices:
            if choice.goto != scene.id:
                arrivals[choice.goto].append((scene.id, choice))
    for scene in scenes:
        if not any(each.goto == BACK for each in scene.choices):
            continue
        origins = list(dict.fromkeys(origin for origin, _ in arrivals[scene.id]))
        tests: list[list[Translation]] = [[]]
        if len(origins) > 1:
            name = variables.declare(f"{scene.id}_from", origins[0])
            tests = [[compared(Translation(name, str), "==", literal(each))] for each in origins]
            for origin, choice in arrivals[scene.id]:
                choice.do.append({"set": {name: origin}})
        elif not origins:
            origins = [nodes.the_end(scene.spot)]
            why = "no link leads here, so the link back ends the story"
            scene.notes.append(Note(scene.spot, why))
        ways = list(zip(origins, tests, strict=True))
        scene.choices = [
            new
            for old in scene.choices
            for new in ([_back_to(old, *way) for way in ways] if old.goto == BACK else [old])
        ]


def _back_to(choice: Choice, origin: str, tests: list[Translation]) -> Choice:
    guards = [*filter(None, [choice.when]), *tests]
    return replace(choice, goto=origin, when=joined("and", guards) if guards else None)


def break_loops(scenes: list[Scene], nodes: NodeIds) -> None:
    """Add a choice to each loop of jumps that could go round for ever."""
    by_id = {scene.id: scene for scene in scenes}
    for cannot_escape in (_never_changes, _never_chooses):
        jumps = {each.id: _jumps(each) for each in scenes if cannot_escape(each)}
        while loop := _loop(jumps):
            target, origin = loop[:2]
            jumps[origin].remove(target)
            scenes.append(_pause(by_id[origin], target, nodes))


def _jumps(scene: Scene) -> list[str]:
    targets = [*(step.get("goto") for step in every_step(scene.do)), scene.goto]
    return list(dict.fromkeys(filter(None, targets)))


def _never_changes(scene: Scene) -> bool:
    return not any(
        key in ("set", "add") or (key in ("if", "when") and _VARIES.search(value))
        for step in every_step(scene.do)
        for key, value in step.items()
    )


def _never_chooses(scene: Scene) -> bool:
    return _jumps(scene) == [scene.goto]


def _loop(jumps: dict[str, list[str]]) -> list[str]:
    """Find a loop of jumps, if there is one. Each node in it is jumped to from the next."""
    try:
        TopologicalSorter(jumps).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []


def _pause(scene: Scene, target: str, nodes: NodeIds) -> Scene:
    pause = Scene(nodes.new_id(f"{scene.id} pause"), scene.spot)
    pause.choices.append(Choice(scene.spot, "Continue", goto=target))
    why = f"this passage can jump round in a ring, so play waits for the player at '{pause.id}'"
    scene.notes.append(Note(scene.spot, why))
    scene.goto = pause.id if scene.goto == target else scene.goto
    for step in every_step(scene.do):
        if step.get("goto") == target:
            step["goto"] = pause.id
    return pause
