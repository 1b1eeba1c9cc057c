"""How much a story may do between two prompts. docs/authors/limits.md lists these."""

import time
from time import monotonic

from gravelight.core.errors import StoryError
from gravelight.core.events import Document, Event
from gravelight.engine.run import Run
from gravelight.story.adventure import owner_id

MOST_ACTIONS = 50_000  # a week of one-minute triggers, yet under a second
DEEPEST_CALL = 200  # of routines and branches; each is a line of the save
MOST_TOLD = 5_000_000  # characters: ten novels
MOST_ROLLED = 200_000  # dice
LONGEST_WAIT = 5  # seconds of the processor's time, for steps too slow for any count to catch
_LINE = 20  # what any event counts for, besides its words
_MOST_NAMED = 8
# A browser has no clock of the processor's time.
thread_time = getattr(time, "thread_time", monotonic)


class Runaway(StoryError):
    """The story would never stop to ask, or not soon."""


class StepBudget:
    """Counts the work done between one prompt and the next."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._until = thread_time() + LONGEST_WAIT
        self._not_before = monotonic() + LONGEST_WAIT  # a far cheaper clock to read
        self._last_roll = run.dice.rolled + MOST_ROLLED
        self._counted = self._told = 0

    def check(self, actions: int) -> None:
        """Raise `Runaway` if any limit has been passed."""
        run = self._run
        self._told += sum(map(_length, run.events[self._counted :]))
        self._counted = len(run.events)
        if actions > MOST_ACTIONS:
            why = f"{MOST_ACTIONS:,} steps"
        elif len(run.state.frames) > DEEPEST_CALL:
            why = f"calls {DEEPEST_CALL} deep"
        elif self._told > MOST_TOLD:
            why = f"{MOST_TOLD:,} characters of text"
        elif run.dice.rolled > self._last_roll:
            why = f"{MOST_ROLLED:,} dice"
        elif monotonic() > self._not_before and thread_time() > self._until:
            why = f"{LONGEST_WAIT} seconds"
        else:
            return
        raise Runaway(f"the story loops without asking anything: {_cycle(run)}; stopped at {why}")


def _length(event: Event) -> int:
    if isinstance(event, Document):
        return sum(map(_length, event.paragraphs)) + len(event.title)
    return _LINE + len(getattr(event, "text", "") or getattr(event, "title", ""))


def reached(run: Run) -> str:
    """Return the owner id of the part of the adventure that play has got to."""
    if run.state.frames and run.frame.owner in run.adventure.owners:
        return run.frame.owner
    return owner_id("nodes", run.state.node or run.adventure.header.start)


def _cycle(run: Run) -> str:
    """Name the nodes and routines that play has been going round."""
    owners = run.adventure.owners
    recent = [
        each for each in run.trail[-DEEPEST_CALL:] if isinstance(each, str) and each in owners
    ]
    paths = dict.fromkeys(owners[owner].path[:2] for owner in recent or [reached(run)])
    names = [f"{str(section).removesuffix('s')} '{id}'" for section, id in paths]
    shown = [*names[:_MOST_NAMED], "…"] if len(names) > _MOST_NAMED else names
    return " → ".join([*shown, names[0]])
