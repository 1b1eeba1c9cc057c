"""Setting a node's steps aside for a visit, and taking them up again."""

from gravelight.core.errors import StoryError
from gravelight.core.events import Return
from gravelight.engine.frames import steps_of
from gravelight.engine.run import Run
from gravelight.engine.state import Caller
from gravelight.story.adventure import owner_id

DEEPEST_VISIT = 20  # a save holds each; a talk within an errand within a journey is three


def set_aside(run: Run) -> None:
    """Keep the present node and the steps after this one, to come back to."""
    state, frame = run.state, run.frame
    if len(state.callers) >= DEEPEST_VISIT:
        raise StoryError(
            f"visits can nest only {DEEPEST_VISIT} deep; "
            "a scene that is visited should end with 'back = true'"
        )
    under_way = (steps_of(run, f)[f.index] for f in state.frames if f.progress is not None)
    if any(step.rounds_fought(state.world) is not None for step in under_way):
        raise StoryError("a node cannot be visited in the middle of a fight")
    run.move_frame(frame.index + 1)
    run.update(callers=(*state.callers, Caller(state.node or "", state.frames)), frames=())


def come_back(run: Run) -> None:
    """Return to where the innermost visit was made from. That is no new arrival."""
    *outer, caller = run.state.callers
    had_a_heading = _had_a_heading(run, caller)
    run.update(callers=tuple(outer), node=caller.node, frames=caller.frames)
    is_done = all(frame.index >= len(steps_of(run, frame)) for frame in caller.frames)
    # After the node's own steps, its text has only just been shown.
    is_due = is_done and caller.frames[0].owner != owner_id("nodes", caller.node)
    # A sealed case has no choices to lead back into, so `again` would read as an arrival.
    if is_due and (had_a_heading or (run.node.again and not run.state.is_sealed)):
        node = run.node
        run.tell(Return(caller.node, node.title.line(run) if node.title else ""))
        run.events += (node.again or node.text).paragraphs(run)
    else:
        run.tell(Return(caller.node, ""))


def _had_a_heading(run: Run, caller: Caller) -> bool:
    """Whether the scene that is ending began or ends under a title, and so seemed elsewhere."""
    frame = caller.frames[-1]
    step = steps_of(run, frame)[frame.index - 1 : frame.index]
    named = [id for each in step for verb, id in each.effects() if verb == "visits"]
    return bool(run.node.title or (len(named) == 1 and run.adventure.nodes[named[0]].title))


def give_up(run: Run) -> None:
    """End every visit without coming back: their steps are left to be dropped with the rest."""
    run.update(callers=(), frames=run.state.all_frames)
