"""Plays from one prompt to the next, an action at a time."""

from collections import deque
from dataclasses import dataclass

from gravelight.core.errors import StoryError
from gravelight.core.events import Ending, EndingKind, Event, Paragraph, Scene
from gravelight.core.prompts import Prompt
from gravelight.core.referee import Question
from gravelight.engine import choices, triggers
from gravelight.engine.frames import applies, mark_of, spend, steps_of
from gravelight.engine.run import Run
from gravelight.engine.state import Frame, Position
from gravelight.engine.steps.base import LOST, Again, Branch, Call, Go, Next, Stay, WithOutcomes
from gravelight.story.adventure import owner_id

MOST_ACTIONS = 50_000  # between two prompts: a month of one-minute triggers, yet under a second
DEEPEST_CALL = 200


@dataclass(frozen=True)
class Halt:
    position: Position
    prompt: Prompt | None
    run: Run  # as things stand at the prompt, which may be midway through an action


def play(run: Run) -> Halt:
    trail: deque[str] = deque(maxlen=1000)
    owner = ""
    try:
        for _ in range(MOST_ACTIONS):
            before = run.state
            if before.ending:
                return Halt(Position(before), None, run)
            owner = _owner(run)
            trail.append(owner)
            try:
                _act(run)
            except Question as question:
                return Halt(Position(before, run.answers), question.prompt, run)
            if run.dice is not before.dice:
                run.update(dice=run.dice)
            run.begin_action()
            if len(run.state.frames) > DEEPEST_CALL:
                break
        raise StoryError(f"the story loops without asking anything: {_cycle(run, trail)}")
    except StoryError as error:
        raise StoryError(str(run.adventure.fault(owner, str(error)))) from None


def _owner(run: Run) -> str:
    """The part of the adventure that the next action belongs to."""
    if run.state.frames and run.frame.owner in run.adventure.owners:
        return run.frame.owner
    return owner_id("nodes", run.state.node or run.adventure.header.start)


def _cycle(run: Run, trail: deque[str]) -> str:
    recent = list(trail)[len(trail) // 2 :]
    paths = dict.fromkeys(run.adventure.owners[owner].path[:2] for owner in recent)
    names = [f"{str(section).removesuffix('s')} '{id}'" for section, id in paths]
    return " → ".join([*names, names[0]])


def _act(run: Run) -> None:
    state = run.state
    if state.node is None:
        _enter(run, run.adventure.header.start)
    elif state.frames:
        _step(run)
    elif run.node.ending:
        _finish(run, run.node.ending)
    elif state.fell_at == state.node:
        _lose(run)
    elif not any(member.alive for member in run.members) and not choices.any_open(run, state.node):
        _defeat(run)
    elif owner := triggers.fire_next(run):
        run.push(Frame(owner))
    else:
        run.system.before_prompt(run)
        choices.offer(run, state.node)
        if _has_just_fallen(run):
            _lose(run)


def _step(run: Run) -> None:
    frame = run.frame
    steps = steps_of(run, frame)
    if frame.index >= len(steps):
        run.update(frames=run.state.frames[:-1])
        return
    step = steps[frame.index]
    if frame.progress is None:
        if not applies(run, frame.owner, step):
            run.move_frame(frame.index + 1)
            return
        if step.once:
            spend(run, frame.owner, mark_of(run, frame.owner, step))
    after: Next = step.run(run)
    with_outcomes = isinstance(step, WithOutcomes)
    unfinished = with_outcomes and (isinstance(after, Again) or getattr(after, "resume", False))
    if not unfinished and (_has_just_fallen(run) or (with_outcomes and after == Branch(LOST))):
        if not (with_outcomes and LOST in step.branches()):
            _lose(run)
            return
        after = Branch(LOST)
    match after:
        case Go(node):
            _enter(run, node)
        case Stay():
            _drop_steps(run)
        case Branch(name, resume):
            if not resume:
                run.move_frame(frame.index + 1)
            if name in step.branches():
                run.push(Frame(frame.owner, (*frame.path, (frame.index, name))))
        case Call(owner, resume):
            if not resume:
                run.move_frame(frame.index + 1)
            run.push(Frame(owner))
        case None:
            run.move_frame(frame.index + 1)


def _has_just_fallen(run: Run) -> bool:
    if any(member.standing for member in run.members):
        if run.state.fell_at is not None:
            run.update(fell_at=None)
        return False
    if run.state.fell_at is not None:
        return False
    run.update(fell_at=run.state.node)
    return True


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
    _drop_steps(run)
    visits = run.state.visits.get(id, 0) + 1
    frames = (Frame(owner_id("nodes", id)),)
    run.update(node=id, visits={**run.state.visits, id: visits}, frames=frames)
    run.tell(*arrival(run))


def arrival(run: Run) -> tuple[Event, ...]:
    id, node = run.state.node or "", run.node
    text = node.again if node.again and run.state.visits.get(id, 0) > 1 else node.text
    return Scene(id, node.title.line(run) if node.title else ""), *text.paragraphs(run)


def _finish(run: Run, kind: EndingKind) -> None:
    run.update(ending=kind)
    run.tell(Ending(kind))
    run.system.finish(run)
