"""The menu that the answer /do opens: attempts, in submenus that have Back."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from gravelight.core.frozen import replace
from gravelight.core.prompts import LazyOptions, Option, OptionPrompt
from gravelight.engine.attempts import answers, own_words, showing
from gravelight.engine.attempts.entries import (
    Attempt,
    Submenu,
    attempt,
    is_listed,
    own_acts,
    submenu,
    with_lock,
)
from gravelight.engine.menus import BACK
from gravelight.engine.run import Run
from gravelight.engine.state import Frame

__all__ = ["Attempt", "Submenu", "attempt", "choose", "entries", "leaves", "submenu", "with_lock"]


class _Menu(OptionPrompt):
    """Counts locked entries too, so that an entry keeps its number when another locks."""

    def key_for(self, option: Option) -> str:
        if option.key or option.locked:
            return option.key
        return str([each.id for each in self.all_options if not each.key].index(option.id) + 1)


def entries(run: Run) -> tuple[Option, ...]:
    # A system from another package need not subclass `System`, and may be older than `at_will`.
    top = (*getattr(run.system, "at_will", lambda _: ())(run), *own_acts(run))
    return tuple(map(with_lock, top))


def leaves(
    options: Iterable[Option], is_wanted: Callable[[Option], bool] = lambda entry: True
) -> Iterator[Option]:
    """Yield what is wanted and can be done now, from every submenu."""
    for each in options:
        if isinstance(each, Submenu):
            inner = leaves(each.entries, is_wanted)
            yield from (leaf for leaf in inner if not with_lock(each).locked)
        elif is_wanted(each) and not with_lock(each).locked:
            yield each


def choose(
    run: Run,
    as_a_choice: Callable[[Option, str], Option],
    top: Sequence[Option] = (),
    typed: str = "",
) -> Frame | None:
    """Ask what the party does, and return the frame for it; or None if the player backs out.

    `as_a_choice` gives an entry the odds and the lock of the steps that an owner holds.
    `top` is the menu's `entries`, if they have been worked out already. `typed` is the
    player's own words, if they have been given already.
    """

    def shown(entry: Option) -> Option:
        if isinstance(entry, Attempt) and entry.replaced_by:
            return as_a_choice(entry, answers.owner_of(entry.replaced_by))
        return with_lock(entry)

    top = top or entries(run)
    question = "What do you do?" if top else "There is nothing else to do just now."
    # Free play has a line of its own for the player's words.
    first = [own_words.entry()] if top and not run.script.is_free else []
    chosen = own_words.entry() if typed else _pick(run, question, (*first, *top), shown)
    if chosen and chosen.id == own_words.SAY:
        chosen = own_words.ask(run, top, shown, typed)
    if not isinstance(chosen, Attempt):
        return Frame(chosen.id) if chosen else None
    showing.record(run, chosen.aim)
    if chosen.replaced_by:
        answers.use_up(run, chosen.replaced_by)
        return Frame(answers.owner_of(chosen.replaced_by))
    return answers.frame_for(chosen.aim)


def _out_of_its_submenu(entry: Option) -> Option:
    in_full = entry.in_full if isinstance(entry, Attempt) else ""
    return replace(entry, label=in_full) if in_full else entry


def _pick(
    run: Run, question: str, options: Sequence[Option], shown: Callable[[Option], Option]
) -> Option | None:
    def within(is_wanted: Callable[[Option], bool]) -> Iterator[Option]:
        found = leaves((each for each in options if isinstance(each, Submenu)), is_wanted)
        return (_out_of_its_submenu(each) for each in map(shown, found) if not each.locked)

    def prompt() -> OptionPrompt:
        listed = (*map(shown, filter(is_listed, options)), BACK)
        # A flow can name an entry of a submenu without opening it.
        return _Menu(question, listed, unlisted=LazyOptions(within))

    while (id := run.ask(prompt)) != BACK.id:
        named = (each for each in options if each.id == id)
        chosen = next(named, None) or next(leaves(options, lambda each: each.id == id), None)
        if not isinstance(chosen, Submenu):
            return chosen
        if inner := _pick(run, chosen.question, chosen.entries, shown):
            return inner
    return None
