"""The menu that the answer /do opens: attempts, in submenus that have Back."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from gravelight.core.frozen import frozen
from gravelight.core.grammar import counted
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.attempts import answers
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.menus import BACK
from gravelight.engine.run import Run
from gravelight.engine.state import Frame
from gravelight.story.validation.attempts import ALL, OTHER, Answer

_HOUR = 3600


@frozen
class Attempt(Option):
    aim: Aim = Aim("")
    replaced_by: Answer | None = None  # the author's own steps, in place of the system's


@frozen
class Submenu(Option):
    question: str = ""
    entries: tuple[Option, ...] = ()


class _Menu(OptionPrompt):
    """Counts locked entries too, so that an entry keeps its number when another locks."""

    def key_for(self, option: Option) -> str:
        if option.key or option.locked:
            return option.key
        return str([each.id for each in self.all_options if not each.key].index(option.id) + 1)


def attempt(
    run: Run, aim: Aim, label: str, detail: Callable[[], str] = str, locked: str = ""
) -> Option:
    """Make an entry for `System.at_will`, which is also locked if forbidden or tried already.

    `detail` gives who would try, the chance and the time. `locked` is the rules' own objection.
    """
    answer = answers.answer_to(run, aim)
    if answer and (answer.forbid or answer.do):
        return _authors_own(run, aim, label, answer)
    locked = locked or _tried_already(answers.wait_to_retry(run, aim))
    return Attempt(aim.id, label, locked, explain=detail, aim=aim)


def submenu(
    id: str,
    label: str,
    entries: Iterable[Option],
    detail: str = "",
    *,
    question: str = "",
    if_empty: str = "not now",
) -> Option:
    """Group entries under one. It is locked if they all are, and most for the same reason."""
    listed = tuple(entries)
    reasons = [each.locked for each in listed] or [if_empty]
    usual = max(reasons, key=reasons.count)
    locked = usual if all(reasons) and 2 * reasons.count(usual) > len(reasons) else ""
    return Submenu(
        id, f"{label}…", locked, explain=lambda: detail, question=question or label, entries=listed
    )


def _authors_own(run: Run, aim: Aim, label: str, answer: Answer) -> Option:
    if answer.forbid:
        return Attempt(aim.id, label, answer.forbid.line(run) or "Not now", aim=aim)
    return Attempt(aim.id, label, aim=aim, replaced_by=answer)


def _tried_already(seconds: int | None) -> str:
    if not seconds:
        return "" if seconds == 0 else "tried already"
    count, unit = (seconds / _HOUR, "hour") if seconds >= _HOUR else (seconds / 60, "minute")
    return f"tried already; again in {counted(max(1, round(count)), unit)}"


def _other_acts(run: Run) -> Iterator[Option]:
    labels = set()
    for written in answers.open_answers(run):
        answer = written.answer
        if written.attempt == ALL:
            return
        if written.attempt == OTHER and answer.label:
            label = answer.label.line(run)
            if label not in labels:
                labels.add(label)
                yield _authors_own(run, Aim(OTHER, about=label), label, answer)


def entries(run: Run) -> tuple[Option, ...]:
    # A system from another package need not subclass `System`, and may be older than `at_will`.
    return (*getattr(run.system, "at_will", lambda _: ())(run), *_other_acts(run))


def leaves(options: Iterable[Option]) -> Iterator[Option]:
    """Yield what can be done now, from every submenu."""
    for each in options:
        if not each.locked:
            yield from leaves(each.entries) if isinstance(each, Submenu) else [each]


def choose(
    run: Run, as_a_choice: Callable[[Option, str], Option], top: Sequence[Option] = ()
) -> Frame | None:
    """Ask what the party does, and return the frame for it; or None if the player backs out.

    `as_a_choice` gives an entry the odds and the lock of the steps that an owner holds.
    `top` is the menu's `entries`, if they have been worked out already.
    """

    def shown(entry: Option) -> Option:
        if isinstance(entry, Attempt) and entry.replaced_by:
            return as_a_choice(entry, answers.owner_of(entry.replaced_by))
        return entry

    top = top or entries(run)
    question = "What do you do?" if top else "There is nothing else to do just now."
    chosen = _pick(run, question, top, shown)
    if not isinstance(chosen, Attempt):
        return Frame(chosen.id) if chosen else None
    if chosen.replaced_by:
        answers.use_up(run, chosen.replaced_by)
        return Frame(answers.owner_of(chosen.replaced_by))
    return answers.frame_for(chosen.aim)


def _pick(
    run: Run, question: str, options: Sequence[Option], shown: Callable[[Option], Option]
) -> Option | None:
    def prompt() -> OptionPrompt:
        # A flow can name an entry of a submenu without opening it.
        within = map(shown, leaves(each for each in options if isinstance(each, Submenu)))
        unlisted = tuple(each for each in within if not each.locked)
        return _Menu(question, (*map(shown, options), BACK), unlisted=unlisted)

    while (id := run.ask(prompt)) != BACK.id:
        chosen = next((each for each in (*options, *leaves(options)) if each.id == id), None)
        if not isinstance(chosen, Submenu):
            return chosen
        if inner := _pick(run, chosen.question, chosen.entries, shown):
            return inner
    return None
