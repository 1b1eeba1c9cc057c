"""Showing a clue to a person, which every rule system offers where the story is a mystery."""

from collections.abc import Callable, Iterator

from gravelight.core.frozen import replace
from gravelight.core.matching import words_of
from gravelight.core.prompts import Option
from gravelight.engine.attempts.entries import Attempt, submenu
from gravelight.engine.attempts.scopes import Aim, all_tables
from gravelight.engine.attempts.vocabulary import AttemptKind
from gravelight.engine.attempts.wording import Cues, phrasebook, verbs_for
from gravelight.engine.frames import is_spent, spend
from gravelight.engine.run import Run
from gravelight.story.adventure import Adventure

SHOW = "show"
KIND = AttemptKind(can_fail=False, is_to_someone=True, about=("handouts",), again=0)
_SHOWN = f"try:{SHOW}"  # the owner of the marks for what has been shown to whom


def is_offered(adventure: Adventure) -> bool:
    tables = all_tables(adventure).values()
    return bool(adventure.questions) or any(SHOW in table.answers for table in tables)


def offer(
    run: Run, to: str, names: list[str], entry: Callable[[Aim, str], Attempt]
) -> Iterator[Option]:
    """Yield the submenu of what can be shown to that person, if the story has a use for one.

    `names` are what the person may be called, the usual one first. `entry` is the system's own
    way to make an entry, given its label. Every clue is listed, so that the list is no hint.
    """
    if is_offered(run.adventure):
        words = phrasebook()[SHOW]
        clues = (_entry(run, Aim(SHOW, to, id), names, entry) for id in reversed(run.state.known))
        question = words["question"].format(whom=names[0])
        yield submenu(
            f"{SHOW}:{to}", words["label"], clues, question=question, if_empty=words["if_empty"]
        )


def _entry(run: Run, aim: Aim, names: list[str], entry: Callable[[Aim, str], Attempt]) -> Attempt:
    words, title = phrasebook()[SHOW], run.adventure.handouts[aim.about].title
    in_full = words["title"].format(what=title, whom=names[0])

    def cues() -> Cues:
        called = [title, aim.about, *words_of(title)]
        return Cues(in_full, verbs_for(SHOW), names, called, loose_verbs=verbs_for("talk"))

    made = replace(entry(aim, title), cues=cues, in_full=in_full)
    return replace(made, explain=lambda: words["shown"]) if was_shown(run, aim) else made


def record(run: Run, aim: Aim) -> None:
    """Remember that the attempt was made, if it is a showing."""
    if aim.attempt == SHOW and not was_shown(run, aim):
        spend(run, _SHOWN, aim.id)


def shown_to(run: Run, clue: str) -> list[str]:
    """List the ids of those who have been shown the clue."""
    prefix, suffix, marks = f"{SHOW}:", f":{clue}", run.state.spent.get(_SHOWN, ())
    return [e.removeprefix(prefix).removesuffix(suffix) for e in marks if e.endswith(suffix)]


def was_shown(run: Run, aim: Aim) -> bool:
    return is_spent(run, _SHOWN, aim.id)
