"""The story prompt: a node's choices with their odds, then what the system offers."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

from gravelight.core.errors import GravelightError, StoryError
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.core.referee import Question
from gravelight.engine.attempts import menu
from gravelight.engine.frames import WHOLE, applies, is_spent, spend, steps_of
from gravelight.engine.menus import AT_WILL
from gravelight.engine.run import Run
from gravelight.engine.script import PreparedNode
from gravelight.engine.state import Frame, State
from gravelight.engine.steps.base import Again
from gravelight.engine.steps.party import Give
from gravelight.engine.steps.shop import NONE_TO_SELL
from gravelight.engine.usable_items import take_up, usable_items
from gravelight.story.adventure import Adventure

_MOST_PROMPTS_KEPT = 64  # for one node, whose conditions can combine in thousands of ways
_LONGEST_FORESEEN = 1000  # stretches of a wait, which a trigger can cut into millions


def offer(run: Run, node: PreparedNode) -> str | None:
    """Ask the player to choose, and start that choice's steps.

    A simple choice is run at once, and the node that it goes to is returned.
    """
    # What a safe place offers can turn on more than the world, which is all that a run remembers.
    at_ease = run.system.at_ease(run) if node.safe else run.has_nothing_pending()
    if not at_ease:
        run.system.before_prompt(run)
    shown = run.state.shown
    while (key := run.ask(lambda: _prompt(run, node, at_ease))) == AT_WILL.id:
        run.update(shown=shown)  # a look at that menu moves no wording on
        if frame := menu.choose(run, partial(as_a_choice, run), _entries(_Moment.of(run))):
            run.push(frame)
            return None
    chosen = node.choices.get(key)
    if chosen is None:
        take_up(run, key)
        run.push(Frame(key))
        return None
    if chosen.once:
        spend(run, chosen.owner, WHOLE)
    if not at_ease:
        run.system.after_choice(run)
    if chosen.goes_to is None or not at_ease:  # then the party may just have fallen
        run.push(Frame(chosen.owner))
        return None
    run.trail.append(chosen.owner)
    for step in chosen.on_the_way:
        try:
            step.run(run)
        except StoryError:  # a frame after all, for the error to take its place from
            run.push(Frame(chosen.owner, index=chosen.on_the_way.index(step)))
            raise
    return chosen.goes_to


@dataclass(frozen=True)
class _Moment:
    """A point in a game, as the key of a cache. A state cannot be hashed, only compared."""

    adventure: Adventure
    state: State = field(hash=False)
    trial: Run = field(compare=False)

    @classmethod
    def of(cls, run: Run) -> "_Moment":
        return cls(run.adventure, run.snapshot(), run.what_if())


@lru_cache(maxsize=1)
def _entries(moment: _Moment) -> tuple[Option, ...]:
    """Work out the menu once, though the action runs again for each answer within it."""
    return menu.entries(moment.trial)


def any_open(run: Run, node: PreparedNode) -> bool:
    return any(not option.locked for option in options_at(run.what_if(), node))


def _prompt(run: Run, node: PreparedNode, at_ease: bool) -> OptionPrompt:
    if not (at_ease and node.fixed_options) or run.script.usable:
        return _build(run, node, () if at_ease else tuple(run.system.interludes(run)))
    pattern = 0
    for each in node.conditional:
        spent = each.once and is_spent(run, each.owner, WHOLE)
        pattern = 3 * pattern + (2 if spent else not each.is_open or each.is_open(run))
    prompt = node.prompts.get(pattern)
    if prompt is None:
        if len(node.prompts) >= _MOST_PROMPTS_KEPT:
            node.prompts.clear()
        prompt = node.prompts[pattern] = _build(run, node, ())
    return prompt


def _build(run: Run, node: PreparedNode, interludes: tuple[Option, ...]) -> OptionPrompt:
    advice = next((option.id for option in interludes if option.advised), None)
    options = options_at(run, node)
    if interludes and _no_one_can_choose(run):
        options = (Option(each.id, each.label, "no one is fit to") for each in options)
    prompt = OptionPrompt(
        "", (*options, *item_options(run), *interludes), lambda: advice, (AT_WILL,)
    )
    if not prompt.options:
        raise StoryError(f"the player has no option left at the node '{node.id}'")
    return prompt


def as_a_choice(run: Run, entry: Option, owner: str) -> Option:
    odds = partial(_forecast, run, owner)
    return replace(entry, locked=_obstacle(run, owner), explain=odds)


def _no_one_can_choose(run: Run) -> bool:
    """Say whether all who stand are asleep or spellbound. A fallen party may still choose."""
    members = run.members
    return not any(each.present for each in members) and any(each.standing for each in members)


def options_at(run: Run, node: PreparedNode) -> Iterator[Option]:
    for key, each in node.choices.items():
        choice, owner = each.choice, each.owner
        if each.once and is_spent(run, owner, WHOLE):
            continue
        if each.is_open and not each.is_open(run):
            if choice.locked:
                yield Option(key, choice.text.line(run), choice.locked.line(run) or "Not now")
        elif each.has_odds:
            if (obstacle := _obstacle(run, owner)) != NONE_TO_SELL:
                odds = partial(_forecast, run, owner)
                yield Option(key, choice.text.line(run), obstacle, explain=odds)
        else:
            yield each.option or Option(key, choice.text.line(run))


def item_options(run: Run) -> Iterator[Option]:
    for owner, label, trial in usable_items(run):
        run.update(shown=trial.state.shown)  # the label was worded on the trial
        odds = partial(_forecast, trial, owner)
        yield Option(owner, label, _obstacle(trial, owner), explain=odds)


def _obstacle(run: Run, owner: str) -> str:
    """Say why a choice is locked. Only a check made before the party can change locks one."""
    for step in steps_of(run, Frame(owner)):
        if step.when and step.when.rolls:
            break
        if applies(run, owner, step):
            if reason := step.obstacle(run):
                return reason
            if isinstance(step, Give):
                run = _after_gift(run, step)
            elif not step.only_tells:
                break
    return ""


def _after_gift(run: Run, gift: Give) -> Run:
    """Return a copy of the run after the gift. If that is still open, all get one."""
    trial = _without_dice(run)
    try:
        gift.run(trial)
    except Question:
        gift.model_copy(update={"who": "each", "amount": None}).run(trial)
    return trial


def _without_dice(run: Run, **changes: object) -> Run:
    """Return a copy of the run in which a roll asks, and so gives away nothing of the seed."""
    return run.what_if(dice=replace(run.dice, typed=True, forced=()), **changes)


def _forecast(run: Run, owner: str) -> str:
    """Return the odds of the choice's first check, unless dice or a decision come before it."""
    trial, stretches = _without_dice(run, frames=(Frame(owner),)), 0
    try:
        for index, step in enumerate(steps_of(trial, trial.frame)):
            if not applies(trial, owner, step):
                continue
            if odds := step.forecast(trial):
                return odds
            trial.move_frame(index)
            while isinstance(after := step.run(trial), Again):
                if (stretches := stretches + 1) > _LONGEST_FORESEEN:
                    return ""
            if after is not None or trial.dice.rolled != run.dice.rolled:
                break
    except (Question, GravelightError):
        pass
    return ""
