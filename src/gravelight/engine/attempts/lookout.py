"""Posting a watch, which gives the party a roll against being surprised in that place."""

from typing import Any

from gravelight.core.frozen import replace
from gravelight.core.prompts import Option
from gravelight.engine.attempts import answers
from gravelight.engine.attempts.recipes import SURE, Recipe, Recipes, always
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.story.clock import MINUTE


def is_posted(run: Run) -> bool:
    """Whether a watch is being kept here. The system's world must have a field `lookout`."""
    world: Any = run.state.world
    return bool(world.lookout) and world.lookout == answers.here(run)


def call_in(run: Run) -> bool:
    """End the watch, as a fight begins. Return whether it was being kept here."""
    was_posted = is_posted(run)
    if run.state.world.lookout:
        run.update(world=replace(run.state.world, lookout=""))
    return was_posted


def raises_the_alarm(run: Run, is_alert: bool) -> bool:
    """Tell how the watch's roll went, and hand the result back."""
    if is_alert:
        run.note("The watch gives the alarm in time.", "good")
    else:
        run.note("The watch sees nothing until too late.", "bad")
    return is_alert


class _Post(Action):
    def run(self, run: Run) -> None:
        run.update(world=replace(run.state.world, lookout=answers.here(run)))
        run.note("A watch is posted here, until the next fight.")


WATCH = Recipe(
    SURE, always(_Post), 10 * MINUTE, lambda run, aim: "posted already" if is_posted(run) else ""
)


def entry(recipes: Recipes, run: Run) -> Option:
    return recipes.entry(run, Aim("watch"), "Post a watch", "a roll against surprise here")
