"""Reads a mystery's choices as a town: places to go to, theories to state, and other openings.

The party is *at large* at a node that has a `place`, and a choice that leads to another. Anywhere
else, such as in a night's scene, the story has the floor and offers its own choices.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gravelight.core.errors import GravelightError
from gravelight.core.frozen import replace
from gravelight.core.prompts import Option
from gravelight.engine import choices
from gravelight.engine.attempts import answers
from gravelight.engine.attempts.scopes import Written
from gravelight.engine.concluding import Conclude
from gravelight.engine.frames import WHOLE, spend
from gravelight.engine.free.sealed.settings import FILE
from gravelight.engine.registry import find_system
from gravelight.engine.run import Run
from gravelight.engine.state import Frame
from gravelight.story.adventure import Adventure
from gravelight.story.validation.schema import Choice
from gravelight.story.validation.steps import Effect, Step, walk

SEARCH, TALK = "search", "talk"


class Way(NamedTuple):
    """A choice that is open, here or a step away."""

    option: Option  # its id is the choice's owner
    choice: Choice


def require_sealable(adventure: Adventure) -> None:
    """Raises GravelightError if the adventure cannot be played sealed."""
    system, title = find_system(adventure.header.system), adventure.header.title
    if not (adventure.questions and any(_has_a_way_out(adventure, id) for id in adventure.nodes)):
        why = "it needs questions to answer, and places to move between"
        raise GravelightError(f"{title} cannot be played sealed: {why}")
    try:
        system.data.text(FILE)
    except FileNotFoundError:
        raise GravelightError(f"{system.title} has no sealed play") from None


def is_at_large(run: Run) -> bool:
    can_act = any(member.present for member in run.members) and not run.state.callers
    return can_act and _has_a_way_out(run.adventure, run.state.node or "")


def _has_a_way_out(adventure: Adventure, id: str) -> bool:
    node = adventure.nodes[id]
    places = {place_reached(adventure, each) for each in node.keyed_choices.values()}
    return bool(node.place and places - {"", node.place})


def _target(choice: Choice) -> str:
    return next(iter(choice.goto.effects())).id if choice.goto else ""


def place_reached(adventure: Adventure, choice: Choice) -> str:
    """Return the place that a choice goes to; empty unless it only goes there, and takes time."""
    if not choice.goto or any(each.keyword not in ("time", "goto") for each in choice.steps):
        return ""
    return adventure.nodes[_target(choice)].place or ""


def _ways_at(run: Run, id: str) -> Iterator[Way]:
    trial, node = run.what_if(node=id), run.script[id]
    for option in choices.options_at(trial, node):
        each = node.choices[option.id]
        yield Way(replace(option, id=each.owner), each.choice)


def _ways_in_reach(run: Run) -> list[Way]:
    """List the choices here, and those of any place that it costs nothing to walk to."""
    here = list(_ways_at(run, run.state.node or ""))
    free = (e for e in here if not e.option.locked and len(e.choice.steps) == 1)
    near = (_target(e.choice) for e in free if place_reached(run.adventure, e.choice))
    return here + [way for id in near for way in _ways_at(run, id)]


def places(run: Run) -> dict[str, Way]:
    """Return the way to each place in reach, by its name. The present one may be among them."""
    found: dict[str, Way] = {}
    for way in _ways_in_reach(run):
        if (name := place_reached(run.adventure, way.choice)) and not way.option.locked:
            found.setdefault(name, way)
    return found


def _question_of(choice: Choice) -> str:
    return next((each.conclude for each in choice.steps if isinstance(each, Conclude)), "")


def theories(run: Run) -> dict[str, Way]:
    """Return the way to state each theory that can be stated now, by its question's id."""
    ways = (each for each in reversed(_ways_in_reach(run)) if not each.option.locked)
    found = {id: way for way in ways if (id := _question_of(way.choice))}
    return {id: found[id] for id in run.adventure.questions if id in found}


def openings(run: Run) -> list[Way]:
    """List the choices here that no command stands for."""
    answered = (steps_for(run, each) for each in answers.open_answers(run, SEARCH, TALK))
    dealt = {effect for steps in answered for effect in discoveries(steps)}
    return [
        way
        for way in _ways_at(run, run.state.node or "")
        if not (place_reached(run.adventure, way.choice) or _question_of(way.choice))
        and dealt.isdisjoint(discoveries(way.choice.steps))
    ]


def without_cost(label: str) -> str:
    """Return "Read the register" for "Read the register (1 h)"."""
    return re.sub(r"\([^()]*\)$", "", label).rstrip()


def steps_for(run: Run, written: Written) -> Sequence[Step]:
    routine = written.answer.do or written.answer.success
    return run.adventure.routines[routine].do if routine else ()


def discoveries(steps: Iterable[Step]) -> set[Effect]:
    """Return the clues that the steps reveal, and the scenes that they visit."""
    effects = (effect for step in walk(list(steps)) for effect in step.effects())
    return {each for each in effects if each.verb in ("reveals", "visits")}


def take(run: Run, way: Way) -> None:
    if way.choice.once:
        spend(run, way.option.id, WHOLE)
    run.system.after_choice(run)
    run.push(Frame(way.option.id))
