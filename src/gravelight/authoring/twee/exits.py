"""Gives every scene a way on. Twine lets a page be a dead end, and a node cannot be one."""

import re
from functools import partial
from graphlib import CycleError, TopologicalSorter

from gravelight.authoring.twee.expressions import LONGEST, joined, negated
from gravelight.authoring.twee.node_ids import NodeIds
from gravelight.authoring.twee.passages import Note
from gravelight.authoring.twee.scenes import (
    LOCKED,
    Choice,
    Scene,
    Step,
    every_step,
    leaves,
)

_VARIES = re.compile(r"(roll|visits|visited)\(")


def close(scene: Scene, tags: tuple[str, ...], nodes: NodeIds) -> None:
    """Make a scene that may have no way on into an ending, or add a choice that ends the story."""
    if not scene.choices:
        # If a jump is locked, the author may have meant play to go elsewhere.
        is_sure = not any(
            LOCKED in (e.get("when"), e.get("if")) and _goes(e) for e in every_step(scene.do)
        )
        scene.ending = next((e for e in tags if is_sure and e in ("victory", "defeat")), "other")
        return
    # A link that is used up may reveal a way on, so the end waits for it.
    ways = (each for each in scene.choices if each.once or each.goto or leaves(each.do))
    conditions = [each.when for each in ways if not each.locked]
    if any(each is None or each.value for each in conditions):
        return
    exits = list(dict.fromkeys(filter(None, conditions)))
    when = negated(joined("or", exits)) if exits else None
    when = when if when and len(when.text) <= LONGEST else None
    scene.choices.append(Choice(scene.spot, "The end", when, goto=nodes.the_end(scene.spot)))
    why = "this passage may leave the player with no link, so a choice 'The end' was added"
    scene.notes.append(Note(scene.spot, why))


def _goes(step: Step) -> bool:
    return any("goto" in each for each in every_step([step]))


def break_loops(scenes: list[Scene], nodes: NodeIds, temporary: set[str]) -> None:
    """Add a choice to each loop of jumps that could go round for ever."""
    by_id = {scene.id: scene for scene in scenes}
    for cannot_escape in (partial(_never_changes, temporary=temporary), _never_chooses):
        jumps = {each.id: _jumps(each) for each in scenes if cannot_escape(each)}
        while loop := _loop(jumps):
            target, origin = loop[:2]
            jumps[origin].remove(target)
            scenes.append(_pause(by_id[origin], target, nodes))


def _jumps(scene: Scene) -> list[str]:
    targets = [*(step.get("goto") for step in every_step(scene.do)), scene.goto]
    return list(dict.fromkeys(filter(None, targets)))


def _never_changes(scene: Scene, temporary: set[str]) -> bool:
    return not any(
        key == "call"
        or (key in ("set", "add") and value.keys() - temporary)
        or (key in ("if", "when") and _VARIES.search(value))
        for step in every_step(scene.do)
        for key, value in step.items()
    )


def _never_chooses(scene: Scene) -> bool:
    return len(_jumps(scene)) == 1 and bool(scene.goto or leaves(scene.do))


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
