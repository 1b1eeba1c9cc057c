"""What a few typed words mean as the value of a key."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from gravelight.core.matching import loose
from gravelight.engine.free.spelling import words_of
from gravelight.engine.free.steps.keys import Key
from gravelight.engine.free.withheld import known_context, the_cases_people, unmet
from gravelight.engine.run import Run

EVERYONE = {"each": "each", "everyone": "each", "random": "random", "best": "best"}
_YES_OR_NO = {"yes": True, "no": False}
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))
_NUMBER = re.compile(r"[+-]?\d{1,9}")
_NONSENSE = "zq xj"  # only a key for any text at all accepts it


def number_in(text: str) -> int | None:
    text = text.replace("−", "-").removeprefix("$").removesuffix("%")
    return int(text) if _NUMBER.fullmatch(text) else None


def offered(run: Run, key: Key) -> list[str]:
    """List the words and ids that a key takes. It may take others, such as numbers."""
    if key.is_who:
        return [*(member.id for member in run.members), "each", "random"]
    return [*key.words, *(id for section in key.sections for id in ids_in(run, section))]


def suggested(run: Run, key: Key) -> list[str]:
    """List those to show the player: not a sealed case's people, if it is to fight them."""
    refused = the_cases_people(run) if key.path[:1] == ("fight",) else ()
    return [each for each in offered(run, key) if each not in refused]


def ids_in(run: Run, section: str) -> list[str]:
    context = run.adventure.context
    # Of characters, only companions: the rest are the party, or ready-made and not in the game.
    ids = context.raw(section) if section == "characters" else context.names[section].ids
    hidden = unmet(run, section)
    return [id for id in ids if id not in hidden]


def takes_any_text(run: Run, key: Key) -> bool:
    is_open = not (key.is_who or key.words or key.sections or key.value)
    return is_open and key.accepts(_NONSENSE, run.adventure.context)


def member_named(run: Run, text: str) -> str | None:
    return _named(text, {each.id: f"{each.name} {each.short_name}" for each in run.members})


def is_offered(run: Run, key: Key, word: str) -> bool:
    return loose(word) in map(loose, offered(run, key))


def listed_value(run: Run, key: Key, text: str) -> str | None:
    """Return the one of a key's words or ids that the text stands for."""
    if key.is_who:
        return EVERYONE.get(text.lower()) or member_named(run, text)
    singulars = (text[: -len(end)] + was for end, was in _PLURALS if text.endswith(end))
    names, ids = run.adventure.context.names, offered(run, key)
    for form in (text, *singulars):
        aliases = (names[section].find(form) for section in key.sections)
        exact = (id for id in ids if loose(id) == loose(form) != "")
        if found := next(exact, None) or next((id for id in aliases if id in ids), None):
            return found
        if key.sections and (found := _named(form, {id: id for id in ids})):
            return found
    return None


def _named(text: str, names: Mapping[str, str]) -> str | None:
    """Return the id that is the text, or else the only one whose name has all of its words."""
    if text in names:
        return text
    wanted = set(words_of(text))
    if len(loose(text)) < 2 or number_in(text) is not None:
        return None
    found = [id for id, name in names.items() if wanted <= set(words_of(name))]
    return found[0] if len(found) == 1 else None


def value_of(run: Run, key: Key, text: str) -> Any:
    """Return the value that the text gives a key, or None if it gives none."""
    if (found := listed_value(run, key, text)) or key.is_who:
        return _YES_OR_NO.get(found or "", found)
    if " " in text and not any(map(str.isalpha, text)):  # two numbers, and not a sum
        return None
    return next((e for e in readings(text) if key.accepts(e, known_context(run))), None)


def readings(text: str) -> Iterator[Any]:
    """Yield what the text could be in TOML, the likeliest first."""
    if (number := number_in(text)) is not None:
        yield number
    elif text.lower() in _YES_OR_NO:
        yield _YES_OR_NO[text.lower()]
    elif text[:1].isdecimal():
        with suppress(ValueError):
            yield float(text)
    yield text
