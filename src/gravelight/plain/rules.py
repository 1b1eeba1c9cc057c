"""The rules at hand, as lines of text: why a roll fell out so, the odds, and the guide."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gravelight.core.errors import BadAnswer, GravelightError
from gravelight.core.events import Event
from gravelight.core.grammar import capitalised, listed
from gravelight.core.narration import rolls_told, section_lines
from gravelight.core.odds import percent
from gravelight.core.views import Query
from gravelight.engine.guide import lessons_due, offer
from gravelight.engine.tutor import Tutor, explanation, guide_pages, within_dials
from gravelight.play.journal import Journal
from gravelight.play.playthrough import Playthrough
from gravelight.storage.settings import SettingsFile

_WIDE_DIGITS = {0xFEE0 + ord(each): each for each in "+-0123456789"}
_HOW = "/why explains any roll. /guide is the whole guide, and /guide off stops the notes."
_HOW_RETOLD = "/open gives the last dice, with their notes. /guide is the whole guide."


def why(playthrough: Playthrough, typed: str) -> list[str]:
    """Explain the last roll of the story, or the one that many from the end."""
    system, rolls = playthrough.game.system, rolls_told(Journal(playthrough)["story"])
    if not rolls:
        return ["Nothing has been rolled yet."]
    back = _number(typed or "1", range(1, len(rolls) + 1), "/why takes how many rolls to go back")
    earlier = [f"Type /why {back + 1} for the roll before."] if back < len(rolls) else []
    return [*section_lines(explanation(system.tutor, rolls[-back])), *earlier]


def odds(playthrough: Playthrough, typed: str) -> list[str]:
    """Give the odds for `typed`: a score, then perhaps what it is against and a key's name."""
    tutor = playthrough.game.system.tutor
    query = _query(tutor, typed.lower().split())
    odds, (score, against) = tutor.odds(query), tutor.dials(query.key)
    lines = [
        f"{capitalised(score.name)} {query.score}, {against.name} {query.against}, "
        f"{query.key}: {percent(odds.success)} to succeed."
    ]
    for each in odds.chances:
        better = f" (this or better, {percent(each.or_better)})" if each.or_better else ""
        lines.append(f"  {each.code}, {percent(each.odds)}{better}: {each.meaning}")
    return lines


def guide(playthrough: Playthrough, typed: str) -> list[str]:
    """Return a page of the guide; with no number, the first and the contents."""
    lessons = guide_pages(playthrough.game.system)
    number = _number(typed or "1", range(1, len(lessons) + 1), "/guide takes a page")
    lesson = lessons[number - 1]
    lines = [f"Guide, {number} of {len(lessons)}: {lesson.title}", lesson.brief, *lesson.more]
    if not typed:
        lines += ["Pages:", *(f"  {n}. {each.title}" for n, each in enumerate(lessons, 1))]
    return lines + ([f"Type /guide {number + 1} to read on."] if number < len(lessons) else [])


def notes(
    playthrough: Playthrough, events: Sequence[Event], file: SettingsFile, *, in_full: bool = True
) -> list[str]:
    """Return the guide's notes on these events that have not been shown before."""
    system = playthrough.game.system
    try:
        settings = file.read()
        if settings.guide_seen:
            return []
        due = [lesson for _, lesson in lessons_due(system, events, settings.taught)]
        how = _HOW if in_full else _HOW_RETOLD
        due += offer(system, how, settings.taught, is_free=playthrough.game.is_free)
        if due:
            file.change(taught=(*settings.taught, *(lesson.id for lesson in due)))
    except GravelightError:
        return []  # a note that cannot be remembered would be given for ever
    return [f"Guide: {lesson.title}. {lesson.brief}" for lesson in due]


def _query(tutor: Tutor, words: list[str]) -> Query:
    usual, names = tutor.query(None), listed(tutor.keys, "or")
    key = words.pop() if words and words[-1] in tutor.keys else usual.key
    usual, (score, against) = within_dials(tutor, replace(usual, key=key)), tutor.dials(key)
    if not 1 <= len(words) <= 2:
        raise BadAnswer(
            f"/odds takes a {score.name}, as in /odds {usual.score}; "
            f"the {against.name} may follow, and then {names}"
        )
    first, second = (*words, str(usual.against))[:2]
    return Query(
        _number(first, score.values, f"/odds takes a {score.name}"),
        _number(second, against.values, f"after the {score.name} comes the {against.name}"),
        key,
    )


def _number(typed: str, allowed: range, wanted: str) -> int:
    written = re.fullmatch(
        r"([-+]?)0*([0-9]{1,9})", typed.translate(_WIDE_DIGITS).replace("−", "-")
    )
    if not written or (number := int(written[1] + written[2])) not in allowed:
        raise BadAnswer(f"{wanted}, from {allowed[0]} to {allowed[-1]}, not '{typed}'")
    return number
