"""The entries of the menu for acting at will, and the author's own acts among them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import field
from functools import cache

from gravelight.core.frozen import frozen, replace
from gravelight.core.grammar import counted
from gravelight.core.prompts import Option
from gravelight.engine.attempts import answers
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.attempts.wording import Cues, phrasebook, phrases, verbs_for
from gravelight.engine.run import Run
from gravelight.story.validation.attempts import ALL, OTHER, Answer

_HOUR = 3600
_MOST_AT_THE_TOP = 3  # of the author's own acts; more would push the rest off the screen


@frozen
class _Entry(Option):
    """A menu holds hundreds and shows a few, so its lock may be left for `with_lock` to set."""

    find_lock: Callable[[], str] = field(default=str, compare=False, repr=False)


@frozen
class Attempt(_Entry):
    aim: Aim = Aim("")
    replaced_by: Answer | None = None  # the author's own steps, in place of the system's
    cues: Callable[[], Cues] | None = field(default=None, compare=False, repr=False)
    is_listed: bool = True  # or else only the player's own words reach it
    in_full: str = ""  # its label outside its submenu, if `label` would not say enough there


@frozen
class Submenu(_Entry):
    question: str = ""
    entries: tuple[Option, ...] = ()  # each needs `with_lock` before its lock is read


def with_lock(entry: Option) -> Option:
    """Return the entry with its lock worked out."""
    lock = entry.find_lock() if isinstance(entry, _Entry) and not entry.locked else ""
    return replace(entry, locked=lock) if lock else entry


def attempt(
    run: Run,
    aim: Aim,
    label: str,
    detail: Callable[[], str] = str,
    locked: str | Callable[[], str] = "",
    cues: Callable[[], Cues] | None = None,
) -> Attempt:
    """Make an entry for `System.at_will`, which is also locked if forbidden or tried already.

    `detail` gives who would try, the chance and the time. `locked` is the rules' own objection,
    or a function that gives it, which is called only if the entry is shown or asked for.
    `cues` gives the words that call for it, where its label and its attempt's verbs will not do.
    """
    answer = answers.answer_to(run, aim)
    if answer and (answer.forbid or answer.do):
        return _authors_own(run, aim, label, answer, cues)

    @cache  # every key within the menu shows its entries again
    def find_lock() -> str:
        objection = locked if isinstance(locked, str) else locked()
        return objection or _tried_already(answers.wait_to_retry(run, aim))

    return Attempt(aim.id, label, explain=detail, find_lock=find_lock, aim=aim, cues=cues)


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
    every = tuple(entries)
    return Submenu(
        id,
        f"{label}…",
        explain=lambda: detail,
        find_lock=cache(lambda: _shared_lock(every, if_empty)),
        question=question or label,
        entries=every,
    )


def _shared_lock(entries: Iterable[Option], if_empty: str) -> str:
    reasons = []
    for each in filter(is_listed, entries):
        if not (reason := with_lock(each).locked):
            return ""
        reasons.append(reason)
    if not reasons:
        return if_empty
    usual = max(reasons, key=reasons.count)
    return usual if 2 * reasons.count(usual) > len(reasons) else ""


def is_listed(entry: Option) -> bool:
    return not isinstance(entry, Attempt) or entry.is_listed


def _authors_own(
    run: Run, aim: Aim, label: str, answer: Answer, cues: Callable[[], Cues] | None
) -> Attempt:
    if answer.forbid:
        return Attempt(aim.id, label, answer.forbid.line(run) or "Not now", aim=aim, cues=cues)
    return Attempt(aim.id, label, aim=aim, replaced_by=answer, cues=cues)


def _tried_already(seconds: int | None) -> str:
    if not seconds:
        return "" if seconds == 0 else "tried already"
    count, unit = (seconds / _HOUR, "hour") if seconds >= _HOUR else (seconds / 60, "minute")
    return f"tried already; again in {counted(max(1, round(count)), unit)}"


def own_acts(run: Run) -> Iterator[Option]:
    """Yield the acts that the author has worded, under a submenu for each kind."""
    headings = phrasebook()["submenus"]
    found: dict[str, dict[str, Option]] = {key: {} for key in headings}
    for written in answers.open_answers(run, OTHER, ALL):
        if written.attempt == ALL:
            break
        key, wording = written.answer.heading
        if (label := wording.line(run)) not in found[key]:
            found[key][label] = _own_act(run, key, label, written.answer)
    for key, acts in found.items():
        if key == "label" and len(acts) <= _MOST_AT_THE_TOP:
            yield from acts.values()
        elif acts:
            yield submenu(f"{OTHER}-{key}…", headings[key], acts.values())


def _own_act(run: Run, key: str, label: str, answer: Answer) -> Option:
    verbs = verbs_for(key)
    title = f"{phrasebook()['submenus'][key]}: {label}" if verbs else label
    cues = Cues(title, verbs, what=[label, *phrases(answer.words)], needs_verb=False)
    aim = Aim(OTHER, key if verbs else "", label)
    return _authors_own(run, aim, label, answer, lambda: cues)
