"""The step that follows one that a player has typed."""

from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.story.clock import clock_face


class Acknowledge(Action):
    """Tells the time after a wait, and answers a step that has said nothing for itself."""

    has_waited: bool

    def run(self, run: Run) -> None:
        face = clock_face(run.state.clock, run.adventure.header.clock)
        if self.has_waited and face:
            run.note(f"It is now {face}.")
        elif not run.events:
            run.note("Done.")
