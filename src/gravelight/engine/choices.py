"""The story prompt: a node's choices with their odds, then what the system offers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from gravelight.core.errors import GravelightError, StoryError
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.core.referee import Question
from gravelight.engine.frames import WHOLE, applies, is_spent, spend, steps_of
from gravelight.engine.run import Run
from gravelight.engine.state import Frame
from gravelight.engine.steps.base import Again
from gravelight.story.adventure import owner_id


def offer(run: Run, node: str) -> None:
    key = run.ask(lambda: _prompt(run, node))
    choice = run.node.keyed_choices.get(key)
    if choice is None:
        run.push(Frame(key))
        return
    owner = owner_id("nodes", node, key)
    if choice.once:
        spend(run, owner, WHOLE)
    run.system.after_choice(run)
    run.push(Frame(owner))


def any_open(run: Run, node: str) -> bool:
    return any(not option.locked for option in _options(run, node))


def _prompt(run: Run, node: str) -> OptionPrompt:
    prompt = OptionPrompt("", (*_options(run, node), *run.system.interludes(run)))
    if not prompt.options:
        raise StoryError(f"the player has no option left at the node '{node}'")
    return prompt


def _options(run: Run, node: str) -> Iterator[Option]:
    for key, choice in run.node.keyed_choices.items():
        owner = owner_id("nodes", node, key)
        if choice.once and is_spent(run, owner, WHOLE):
            continue
        if run.holds(choice.when):
            odds = partial(_forecast, run, owner)
            yield Option(key, choice.text.line(run), _obstacle(run, owner), explain=odds)
        elif choice.locked:
            yield Option(key, choice.text.line(run), choice.locked.line(run) or "Not now")


def _obstacle(run: Run, owner: str) -> str:
    """Only a check that comes before anything can change the party locks its choice."""
    for step in steps_of(run, Frame(owner)):
        if step.when and step.when.rolls:
            break
        if applies(run, owner, step):
            if reason := step.obstacle(run):
                return reason
            if not step.leaves_party_alone:
                break
    return ""


def _forecast(run: Run, owner: str) -> str:
    """Plays a copy up to the choice's first check, unless dice or a decision come before it."""
    # With typed dice, a roll asks instead of showing what the seed has in store.
    trial = run.what_if(frames=(Frame(owner),), dice=replace(run.dice, typed=True, forced=()))
    try:
        for index, step in enumerate(steps_of(trial, trial.frame)):
            if not applies(trial, owner, step):
                continue
            if odds := step.forecast(trial):
                return odds
            trial.move_frame(index)
            while isinstance(after := step.run(trial), Again):
                pass
            if after is not None or trial.dice.rolled != run.dice.rolled:
                break
    except (Question, GravelightError):
        pass
    return ""
