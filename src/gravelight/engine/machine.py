"""Plays from one prompt to the next, an action at a time."""

from collections.abc import Callable
from typing import Any

from gravelight.core.errors import Fault, StoryError
from gravelight.core.events import Ending, EndingKind, Event, Paragraph, Scene
from gravelight.core.frozen import frozen
from gravelight.core.prompts import Prompt
from gravelight.core.referee import Question
from gravelight.engine import choices, triggers
from gravelight.engine.frames import applies, mark_of, spend, steps_of
from gravelight.engine.run import Run
from gravelight.engine.state import Frame, Position
from gravelight.engine.steps.base import (
    LOST,
    Action,
    Again,
    Branch,
    Call,
    Go,
    Next,
    Stay,
    WithOutcomes,
)
from gravelight.story.adventure import owner_id

MOST_ACTIONS = 50_000  # between two prompts: a month of one-minute triggers, yet under a second
DEEPEST_CALL = 200


@frozen
class Halt:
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
    """Stops at the first question, unless the run has a player to answer on the spot."""
    state, idle = run.state, 0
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
                return Halt(Position(before, run.answers), question.prompt, run)
            idle = 0 if run.end_action() else idle + 1
            if idle > MOST_ACTIONS or len(state.frames) > DEEPEST_CALL:
                raise StoryError(f"the story loops without asking anything: {_cycle(run)}")
    except StoryError as error:
        raise StoryError(str(_fault(run, str(error)))) from None
    return Halt(Position(run.snapshot()), None, run)


def _fault(run: Run, message: str) -> Fault:
    owner, step = _owner(run), None
    if run.state.frames and run.frame.owner == owner:
        step = run.frame.path[0][0] if run.frame.path else run.frame.index
    return run.adventure.fault(owner, message, step=step)


def _owner(run: Run) -> str:
    """The part of the adventure that play has got to."""
    if run.state.frames and run.frame.owner in run.adventure.owners:
        return run.frame.owner
    return owner_id("nodes", run.state.node or run.adventure.header.start)


def _cycle(run: Run) -> str:
    owners = run.adventure.owners
    recent = [
        each for each in run.trail[-DEEPEST_CALL:] if isinstance(each, str) and each in owners
    ]
    paths = dict.fromkeys(owners[owner].path[:2] for owner in recent or [_owner(run)])
    names = [f"{str(section).removesuffix('s')} '{id}'" for section, id in paths]
    return " → ".join([*names, names[0]])


def _settle(run: Run, watch: Callable[[Change], None] | None) -> None:
    """No steps are under way: begin, end, fire a trigger, or ask the player."""
    state = run.state
    if state.node is None:
        _enter(run, run.adventure.header.start)
        return
    stage, world = run.script[state.node], state.world
    if ending := stage.ending:
        _finish(run, ending)
    elif state.fell_at == state.node:
        _lose(run)
    elif state.fell_at and _all_dead(run) and not choices.any_open(run, stage):
        _defeat(run)
    elif run.adventure.triggers and (owner := triggers.fire_next(run)):
        run.push(Frame(owner))
    else:
        onward = choices.offer(run, stage)
        if state.world is not world:
            if watch:
                watch(Change(stage.id, world))
            if _has_just_fallen(run):
                _lose(run)
        if onward is not None:
            _enter(run, onward)


def _step(run: Run, watch: Callable[[Change], None] | None) -> None:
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


def _is_lost(run: Run, step: Action, after: Next) -> bool:
    """A step with outcomes, such as a fight, is left to finish and say so itself."""
    if not isinstance(step, WithOutcomes):
        return _has_just_fallen(run)
    if isinstance(after, Again) or (isinstance(after, Branch | Call) and after.resume):
        return False
    return _has_just_fallen(run) or after == Branch(LOST)


def _has_just_fallen(run: Run) -> bool:
    if any(member.standing for member in run.members):
        run.update(fell_at=None)
        return False
    if run.state.fell_at is not None:
        return False
    run.update(fell_at=run.state.node)
    return True


def _all_dead(run: Run) -> bool:
    return not any(member.alive for member in run.members)


def _lose(run: Run) -> None:
    lost = run.adventure.header.lost
    if lost is not None and lost != run.state.node:
        _enter(run, lost)
    else:
        _defeat(run)


def _defeat(run: Run) -> None:
    _drop_steps(run)
    run.tell(Paragraph("No one is left standing. The dark keeps what it has won."))
    _finish(run, "defeat")


def _drop_steps(run: Run) -> None:
    for frame in run.state.frames:
        if frame.progress is not None:
            steps_of(run, frame)[frame.index].abandon(run)
    run.update(frames=())


def _enter(run: Run, id: str) -> None:
    state, stage = run.state, run.script[id]
    if state.frames:
        _drop_steps(run)
    run.arrive(id)
    if stage.has_steps:
        run.push(Frame(stage.owner))
    else:
        run.trail.append(stage.owner)
    run.events += stage.arrival or arrival(run)


def arrival(run: Run) -> tuple[Event, ...]:
    id, node = run.state.node or "", run.node
    text = node.again if node.again and run.state.visits.get(id, 0) > 1 else node.text
    return Scene(id, node.title.line(run) if node.title else ""), *text.paragraphs(run)


def _finish(run: Run, kind: EndingKind) -> None:
    run.update(ending=kind)
    run.tell(Ending(kind))
    run.system.finish(run)
