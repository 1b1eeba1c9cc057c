"""Plays from one prompt to the next, an action at a time."""

from collections.abc import Callable
from typing import Any

from gravelight.core.errors import BadAnswer, Fault, StoryError
from gravelight.core.events import Ending, EndingKind, Event, Paragraph, Scene
from gravelight.core.frozen import frozen
from gravelight.core.prompts import Prompt
from gravelight.core.referee import Question
from gravelight.engine import choices, triggers, visits
from gravelight.engine.frames import applies, mark_of, spend, steps_of
from gravelight.engine.improvised import TYPED, with_entries
from gravelight.engine.people.companions import guests
from gravelight.engine.run import Run
from gravelight.engine.state import Frame, Position
from gravelight.engine.step_budget import DEEPEST_CALL, StepBudget, reached
from gravelight.engine.steps.base import (
    LOST,
    Action,
    Again,
    Branch,
    Call,
    Go,
    GoAndReturn,
    GoBack,
    Next,
    Stay,
    WithOutcomes,
)

_FEW_ACTIONS = 3  # between prompts: as most stories take, and not worth keeping count of


@frozen
class Halt:
    """Where `play` stopped: at a prompt, or with none at the end of the game."""

    position: Position
    prompt: Prompt | None
    run: Run  # as things stand at the prompt, which may be midway through an action


@frozen
class Change:
    """An action that changed the system's world. `step` is none for a story prompt."""

    node: str
    before: Any
    owner: str = ""
    step: Action | None = None
    outcome: str | None = None


def play(run: Run, watch: Callable[[Change], None] | None = None, go_to: str | None = None) -> Halt:
    """Play to the first question, or to the end if the run has a player who answers at once."""
    state, idle, budget = run.state, 0, None
    if state.improvised:
        run.adventure = with_entries(run.adventure, state.improvised)
    try:
        if go_to is not None:
            _enter(run, go_to)
            run.end_action()
        while not state.ending:
            before = None if run.player else run.snapshot()
            try:
                if state.frames:
                    _step(run, watch)
                else:
                    _settle(run, watch)
            except Question as question:
                assert before
                run.at_rest = True
                return Halt(Position(before, run.answers), question.prompt, run)
            if run.end_action():
                idle, budget = 0, None
            else:
                idle += 1
            if idle > _FEW_ACTIONS or len(state.frames) > DEEPEST_CALL:
                budget = budget or StepBudget(run)
                budget.check(idle)
    except StoryError as error:
        is_typed = state.frames and run.frame.owner.startswith(TYPED)
        if run.script.is_free or is_typed:  # there is no file to point at
            raise BadAnswer(str(error)) from None
        raise type(error)(str(_fault(run, str(error)))) from None
    run.at_rest = True
    return Halt(Position(run.snapshot()), None, run)


def _fault(run: Run, message: str) -> Fault:
    owner, step = reached(run), None
    if run.state.frames and run.frame.owner == owner:
        step = run.frame.path[0][0] if run.frame.path else run.frame.index
    return run.adventure.fault(owner, message, "play-stopped", step)


def _settle(run: Run, watch: Callable[[Change], None] | None) -> None:
    """Act when no steps are under way: begin, end, fire a trigger, or ask the player."""
    state = run.state
    if state.node is None:
        point = state.starting_point
        _enter(run, point.node if point else run.adventure.header.start)
        return
    node, world = run.script[state.node], state.world
    if ending := node.ending:
        _finish(run, ending)
    elif state.fell_at == state.node:
        _lose(run)
    elif state.fell_at and _all_dead(run) and not choices.any_open(run, node):
        _defeat(run)
    elif run.adventure.triggers and (owner := triggers.fire_next(run)):
        run.push(Frame(owner))
    else:
        onward = _offer_a_line(run) if _takes_a_line(run) else choices.offer(run, node)
        if state.world is not world:
            if watch:
                watch(Change(node.id, world))
            if _has_just_fallen(run):
                _lose(run)
        if onward is not None:
            _enter(run, onward)


def _takes_a_line(run: Run) -> bool:
    if not run.state.is_sealed:
        return run.script.is_free
    from gravelight.engine.free.sealed.town import is_at_large

    return is_at_large(run)


def _offer_a_line(run: Run) -> str | None:
    from gravelight.engine.free import turn  # here, so other games start without it

    return turn.offer(run)


def _step(run: Run, watch: Callable[[Change], None] | None) -> None:
    """Run the next step of the innermost list, and follow what it asks for."""
    state = run.state
    frame, world = state.frames[-1], state.world
    steps = steps_of(run, frame)
    if frame.index >= len(steps):
        run.update(frames=state.frames[:-1])
        return
    step = steps[frame.index]
    if frame.progress is None and (step.when or step.once):
        if not applies(run, frame.owner, step):
            run.move_frame(frame.index + 1)
            return
        if step.once:
            spend(run, frame.owner, mark_of(run, frame.owner, step))
    forced = _forced(run, frame, step) if state.rigged else None
    after = forced or step.run(run)
    if state.world is not world or forced:
        if watch:
            outcome = after.name if isinstance(after, Branch) and not after.resume else None
            watch(Change(state.node or "", world, frame.owner, step, outcome))
        if _is_lost(run, step, after):
            if not (isinstance(step, WithOutcomes) and LOST in step.branches()):
                _lose(run)
                return
            after = Branch(LOST)
    _follow(run, frame, step, after)


def _forced(run: Run, frame: Frame, step: Action) -> Branch | None:
    """Return the outcome that an author has forced, if this step can have it."""
    outcome = run.state.rigged or ""
    if frame.progress is not None or not isinstance(step, WithOutcomes):
        return None
    if branch := step.forced(outcome):
        run.update(rigged=None)
        run.note(f"Forced, with no dice: {step.keyword} comes to '{outcome}'.")
    return branch


def _follow(run: Run, frame: Frame, step: Action, after: Next) -> None:
    if isinstance(after, Go):
        _enter(run, after.node)
    elif after is None:
        run.move_frame(frame.index + 1)
    elif isinstance(after, Stay):
        _drop_steps(run)
    elif isinstance(after, Branch | Call):
        if not after.resume:
            run.move_frame(frame.index + 1)
        if isinstance(after, Call):
            run.push(Frame(after.owner))
        elif after.name in step.branches():
            run.push(Frame(frame.owner, (*frame.path, (frame.index, after.name))))
    elif isinstance(after, GoAndReturn):
        visits.set_aside(run)
        _enter(run, after.node)
    elif isinstance(after, GoBack):
        if not run.state.callers:
            raise StoryError("there is nowhere to go back to: play did not come here by a 'visit'")
        _drop_steps(run)
        visits.come_back(run)


def _is_lost(run: Run, step: Action, after: Next) -> bool:
    """Say whether the party has lost. A step with outcomes, such as a fight, finishes first."""
    if not isinstance(step, WithOutcomes):
        return _has_just_fallen(run)
    if isinstance(after, Again) or (isinstance(after, Branch | Call) and after.resume):
        return False
    return _has_just_fallen(run) or after == Branch(LOST)


def _has_just_fallen(run: Run) -> bool:
    stands = any(member.standing for member in run.members)
    if stands and not (run.state.companions and _all_dead(run)):
        run.update(fell_at=None)
        return False
    if run.state.fell_at is not None:
        return False
    run.update(fell_at=run.state.node)
    return True


def _all_dead(run: Run) -> bool:
    """Say whether the player's own characters are all dead. A companion cannot go on alone."""
    return not any(member.alive and member.id not in guests(run) for member in run.members)


def _lose(run: Run) -> None:
    visits.give_up(run)
    lost = run.adventure.header.lost
    if lost is not None and lost != run.state.node:
        _enter(run, lost)
    else:
        _defeat(run)


def _defeat(run: Run) -> None:
    _drop_steps(run)
    who = "None of your own" if any(each.standing for each in run.members) else "No one"
    run.tell(Paragraph(f"{who} is left standing. The dark keeps what it has won."))
    _finish(run, "defeat")


def _drop_steps(run: Run) -> None:
    for frame in run.state.frames:
        if frame.progress is not None:
            steps_of(run, frame)[frame.index].abandon(run)
    run.update(frames=())


def _enter(run: Run, id: str) -> None:
    state, node = run.state, run.script[id]
    if state.callers and id not in run.adventure.within_visits:
        visits.give_up(run)
    if state.frames:
        _drop_steps(run)
    run.arrive(id)
    if node.has_steps:
        run.push(Frame(node.owner))
    else:
        run.trail.append(node.owner)
    run.events += node.arrival or arrival(run)


def arrival(run: Run) -> tuple[Event, ...]:
    """Return the present node's title and text, as events."""
    id, node = run.state.node or "", run.node
    text = node.again if node.again and run.state.visits.get(id, 0) > 1 else node.text
    return Scene(id, node.title.line(run) if node.title else ""), *text.paragraphs(run)


def _finish(run: Run, kind: EndingKind) -> None:
    run.update(ending=kind)
    run.tell(Ending(kind))
    run.system.finish(run)
