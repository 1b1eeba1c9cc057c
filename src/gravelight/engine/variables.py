"""Changes the story's variables within their limits, and shows those that have a label."""

from typing import cast

from gravelight.core.errors import StoryError
from gravelight.core.events import Note
from gravelight.core.grammar import listed
from gravelight.core.views import Readout
from gravelight.engine.run import Run
from gravelight.story.adventure import Adventure
from gravelight.story.validation.expressions import LONGEST_STRING, within_bounds
from gravelight.story.validation.lists import check_name, read_names
from gravelight.story.vocabulary import Value


def change(run: Run, name: str, value: Value) -> None:
    """Give a variable a new value, and tell the player if they can see it."""
    value = within_limits(run.adventure, name, value)
    declared = run.adventure.declarations.get(name)
    before = _readout(run, name) if declared else None
    old = run.state.variables[name]
    run.update(variables={**run.state.variables, name: value})
    if declared and value != old and (after := _readout(run, name)):
        # The size of the change would give away a value that was hidden.
        by = f" ({value - old:+})" if before and type(value) is int and type(old) is int else ""
        run.tell(Note(f"{after}{by.replace('-', '−')}"))


def within_limits(adventure: Adventure, name: str, value: Value) -> Value:
    """Return the value as the variable would keep it. Raises StoryError if it cannot."""
    if isinstance(value, str):
        if len(value) > LONGEST_STRING:
            raise StoryError(f"'{name}' has grown past {LONGEST_STRING:,} characters")
        return value
    declared = adventure.declarations.get(name)
    if isinstance(value, int):
        most = declared and declared.max
        return min(max(value, 0), most) if most else within_bounds(value)
    try:
        names = read_names(value)
        for each in names:
            check_name(each, name, declared.of if declared else None)
    except ValueError as error:
        raise StoryError(f"'{name}' cannot be changed: {error}") from None
    return names


def refitted(adventure: Adventure, name: str, saved: Value | None) -> Value:
    """Return a saved value as it fits a variable that may have been edited since."""
    first, declared = adventure.variables[name], adventure.declarations.get(name)
    if saved is None or type(saved) is not type(first):
        return first
    if declared and isinstance(saved, tuple) and declared.of is not None:
        return tuple(each for each in saved if each in declared.of)
    return within_limits(adventure, name, saved) if declared and declared.max else saved


def readouts(run: Run) -> list[Readout]:
    """Return the variables that the player can see now, and the money unless it has a label."""
    declarations, money = run.adventure.declarations, run.adventure.header.money
    seen = [each for name in declarations if (each := _readout(run, name))]
    if money and not (money.variable in declarations and declarations[money.variable].label):
        held = cast(int, run.state.variables[money.variable])
        seen.append(Readout(money.variable, "Money", money.in_words(held)))
    return seen


def _readout(run: Run, name: str) -> Readout | None:
    declared, value = run.adventure.declarations[name], run.state.variables[name]
    try:
        if not (declared.label and run.holds(declared.when)):
            return None
    except StoryError as error:  # a `when` that fails must not stop the screen being drawn
        return Readout(name, declared.label or name, f"({error})")
    if isinstance(value, bool):
        return Readout(name, declared.label, "yes" if value else "no")
    if isinstance(value, int):
        return Readout(name, declared.label, value, declared.max)
    words = listed(value) if isinstance(value, tuple) else " ".join(value.split())
    return Readout(name, declared.label, words or "none")
