"""Finishing a half-typed line."""

from collections.abc import Mapping

from gravelight.core.matching import unaccented
from gravelight.engine.free.command import Command
from gravelight.engine.free.spelling import words_of
from gravelight.engine.run import Run


def completions(run: Run, commands: Mapping[str, Command], text: str) -> list[str]:
    """Return the line with each word that its last could be. Those that begin so come first."""
    before, space, begun = text.rpartition(" ")
    first, *words = before.split() or [""]
    if not first:
        known = sorted(word for word, command in commands.items() if command.group)
    elif command := commands.get(first):
        known = list(command.complete(run, words))
    else:
        return []
    start = unaccented(begun)
    found = [each for each in known if unaccented(each).startswith(start)]
    found = found or [e for e in known if any(w.startswith(start) for w in words_of(e))]
    return [before + space + each for each in dict.fromkeys(found if start or not begun else ())]
