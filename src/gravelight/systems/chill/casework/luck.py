"""A stroke of luck: a roll that is exactly the roller's Luck."""

from gravelight.core.events import Check
from gravelight.engine.run import Run
from gravelight.systems.chill.casework import journal
from gravelight.systems.chill.casework.casebook import book, enter, envoy_named
from gravelight.systems.chill.casework.tables import LUCK, facts


def watch_for_luck(run: Run, check: Check) -> None:
    """Count a roll that equals the roller's Luck, and reveal a fact if one waits for that."""
    envoy = envoy_named(run, check.who)
    if check.roll != envoy.abilities.luck:
        return
    enter(run, strokes_of_luck=book(run).strokes_of_luck + 1)
    for id, fact in facts(run).items():
        if fact.only == LUCK and id not in book(run).found and run.holds(fact.when):
            run.note(f"By a stroke of luck, {envoy.short_name} stumbles on something.", "good")
            journal.find(run, [id])
            return
