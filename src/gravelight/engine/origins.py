"""Records where, when and how each clue of a mystery is found."""

import re

from gravelight.engine.run import Run
from gravelight.engine.state import Origin
from gravelight.story.adventure import owner_id

_A_ROUTINE = owner_id("routines", "")
_ASIDE = re.compile(r" \([^()]*\)$")  # such as what a choice costs


def record_origin(run: Run, clue: str) -> None:
    """Note that the running step has just found the clue, unless it was found before."""
    if not run.adventure.questions or clue in run.state.origins:
        return
    onlooker, node, cause = run.onlooker(), run.node, _cause(run)
    scene = (node.title.line(onlooker) if node.title else "") or node.place or ""
    choices = run.script[run.state.node or ""].choices.values()
    words = next((e.choice.text.line(onlooker) for e in choices if e.owner == cause), "")
    origin = Origin(scene, run.state.clock, cause, _ASIDE.sub("", words))
    run.update(origins={**run.state.origins, clue: origin})


def _cause(run: Run) -> str:
    if not run.state.frames:  # a simple choice is played without one
        return next((each for each in run.trail[-1:] if isinstance(each, str)), "")
    owners = (frame.owner for frame in reversed(run.state.frames))
    return next((each for each in owners if not each.startswith(_A_ROUTINE)), "")
