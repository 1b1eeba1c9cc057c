"""What a game master would read off the script, to give a true answer where the author has none."""

from collections.abc import Callable, Collection, Iterator, Sequence

from gravelight.engine.attempts import answers
from gravelight.engine.attempts.scopes import all_tables
from gravelight.engine.improvised import is_free
from gravelight.engine.run import Run
from gravelight.engine.script import PreparedChoice
from gravelight.engine.steps.base import Action
from gravelight.engine.steps.flow import CallRoutine, Goto, If
from gravelight.engine.steps.visits import Visit
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.steps import Step, walk
from gravelight.systems.chill import bestiary
from gravelight.systems.chill.at_will.deed import say
from gravelight.systems.chill.people.acquaintance import being, is_felled, table_of
from gravelight.systems.chill.people.step_base import SocialStep
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.steps.fight import FightStep
from gravelight.systems.chill.world import world

_FARTHEST = 3  # jumps and calls, with no choice between them


def is_indoors(run: Run) -> bool | None:
    """Whether the party is under a roof, if the author has said."""
    return next((e.indoors for e in answers.open_tables(run) if e.indoors is not None), None)


def _label(run: Run, choice: PreparedChoice) -> str:
    return choice.choice.text.line(run.what_if()).strip('“”"').rstrip(".")


def point_to(run: Run, is_apt: Callable[[Step], object]) -> bool:
    """Point out an open choice that has such a step, and can be taken. Return whether any does."""
    for each in answers.open_choices(run):
        apt = (step for step in walk(each.choice.steps) if is_apt(step))
        if any(isinstance(step, Action) and not step.obstacle(run) for step in apt):
            say(run, "pointing", "choice", what=_label(run, each))
            return True
    return False


def tests(*ids: str) -> Callable[[Step], bool]:
    """Make a test of whether a step rolls one of those abilities or skills."""
    return lambda step: not set(getattr(step, "tested", ())).isdisjoint(ids)


def finds_something(run: Run) -> Callable[[Step], bool]:
    """Make a test of whether a step gives a thing, a paper or a fact that the party lacks."""

    def is_new(step: Step) -> bool:
        effects: Collection[tuple[str, str]] = list(step.effects())
        return (
            any(verb == "gives" and not run.holders(id) for verb, id in effects)
            or any(verb == "reveals" and id not in run.state.known for verb, id in effects)
            or not set(getattr(step, "discover", ())) <= set(world(run).casebook.found)
        )

    return is_new


def people_here(run: Run) -> list[str]:
    """List who is present. If the story never says, it is anyone whom the scene shows and asks."""
    if is_free(run.adventure):  # where only the player knows
        ids = list(run.adventure.system_tables["people"])
    elif any(table.present for table in all_tables(run.adventure).values()):
        ids = answers.present(run)
    else:
        steps = [
            *run.node.steps,
            *(e for each in answers.open_choices(run) for e in each.choice.steps),
        ]
        spoken_to = (each.whose for each in steps if isinstance(each, SocialStep))
        party, text = {each.id for each in run.members}, run.node.text.source.casefold()
        people = (id for id in dict.fromkeys(spoken_to) if table_of(run, id) and id not in party)
        ids = [id for id in people if being(run, id).short_name.casefold() in text]
    return [id for id in ids if not is_felled(run, id)]


def foes_ahead(run: Run) -> Iterator[tuple[str, Creature]]:
    """Yield each foe that a choice is sure to meet at once, with the choice's label."""
    for each in answers.open_choices(run):
        for id in _first_foes(run.what_if(), each.choice.steps, _FARTHEST) or ():
            if id not in world(run).destroyed:
                yield _label(run, each), bestiary.creature(run.adventure, id)


def _first_foes(run: Run, steps: Sequence[Step], depth: int) -> Sequence[str] | None:
    """Return the foes that the steps come to first; or None if they only tell, and go on.

    There are none if dice, time or a decision come before any fight.
    """
    for step in steps:
        conditions = (step.when, step.condition if isinstance(step, If) else None)
        if step.once or any(isinstance(each, Expression) and each.rolls for each in conditions):
            return ()
        if run.holds(step.when) and (found := _foes_of(run, step, depth)) is not None:
            return found
    return None


def _foes_of(run: Run, step: Step, depth: int) -> Sequence[str] | None:
    match step:
        case FightStep():
            return () if step.fight.away else step.fight.foes_present(run.holds)
        case If():
            return _first_foes(
                run, step.then if run.holds(step.condition) else step.otherwise, depth
            )
        case CallRoutine() if depth:
            return _first_foes(run, run.adventure.routines[step.call].do, depth - 1)
        case Goto(goto=id) | Visit(visit=id) if depth:
            run.arrive(id)
            return _first_foes(run, run.adventure.nodes[id].steps, depth - 1) or ()
    return None if step.only_tells or step.keyword == "fear" else ()
