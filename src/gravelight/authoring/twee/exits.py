"""Sees to it that play can always go on. Twine lets a page be a dead end, and a node cannot."""

from collections import defaultdict
from dataclasses import replace

from gravelight.authoring.twee.expressions import LONGEST, Code, compared, joined, literal, negated
from gravelight.authoring.twee.passages import Note
from gravelight.authoring.twee.places import Places
from gravelight.authoring.twee.scenes import BACK, Choice, Scene, leaves
from gravelight.authoring.twee.variables import Variables


def close(scene: Scene, tags: tuple[str, ...], places: Places) -> None:
    """For a scene that is not sure to have a way on."""
    if not scene.choices:
        scene.ending = next((each for each in tags if each in ("victory", "defeat")), "other")
        return
    exits = [each.when for each in scene.choices if each.when and (each.goto or leaves(each.do))]
    when = negated(joined("or", exits)) if exits else None
    when = when if when and len(when.text) <= LONGEST else None
    scene.choices.append(Choice(scene.spot, "The end", when, goto=places.the_end(scene.spot)))
    why = "this passage may leave the player with no link, so a choice 'The end' was added"
    scene.notes.append(Note(scene.spot, why))


def lead_back(scenes: list[Scene], variables: Variables, places: Places) -> None:
    """A link to the previous passage becomes a choice for each scene that links here."""
    arrivals: dict[str, list[tuple[str, Choice]]] = defaultdict(list)
    for scene in scenes:
        for choice in scene.choices:
            if choice.goto != scene.id:
                arrivals[choice.goto].append((scene.id, choice))
    for scene in scenes:
        if not any(each.goto == BACK for each in scene.choices):
            continue
        origins = list(dict.fromkeys(origin for origin, _ in arrivals[scene.id]))
        tests: list[list[Code]] = [[]]
        if len(origins) > 1:
            name = variables.declare(f"{scene.id}_from", origins[0])
            tests = [[compared(Code(name, str), "==", literal(each))] for each in origins]
            for origin, choice in arrivals[scene.id]:
                choice.do.append({f"set.{name}": origin})
        elif not origins:
            origins = [places.the_end(scene.spot)]
            why = "no link leads here, so the link back ends the story"
            scene.notes.append(Note(scene.spot, why))
        ways = list(zip(origins, tests, strict=True))
        scene.choices = [
            new
            for old in scene.choices
            for new in ([_back_to(old, *way) for way in ways] if old.goto == BACK else [old])
        ]


def _back_to(choice: Choice, origin: str, tests: list[Code]) -> Choice:
    guards = [*filter(None, [choice.when]), *tests]
    return replace(choice, goto=origin, when=joined("and", guards) if guards else None)


def break_loops(scenes: list[Scene]) -> None:
    """Scenes that jump round in a ring wait for the player at one of them."""
    by_id = {scene.id: scene for scene in scenes}
    settled: set[str] = set()
    for scene in scenes:
        trail: set[str] = set()
        while scene.goto in by_id and scene.id not in settled:
            trail.add(scene.id)
            settled.add(scene.id)
            if scene.goto in trail:
                scene.choices.append(Choice(scene.spot, "Continue", goto=scene.goto))
                why = "this passage jumps round in a ring, so its jump became a choice"
                scene.notes.append(Note(scene.spot, why))
                scene.goto = ""
            else:
                scene = by_id[scene.goto]
