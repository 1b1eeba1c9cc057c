"""Puts the names that the story has given to foes in place of the rules' own."""

import re
from collections.abc import Callable, Mapping, Sequence

from gravelight.core.events import Check, Event, Note, Roll
from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised
from gravelight.core.prompts import Option, OptionPrompt, Prompt, for_a_person
from gravelight.core.retelling.deeds import beats_in
from gravelight.core.views import Board

Aliases = Mapping[str, str]  # by the name that the rules use


def renamed(text: str, aliases: Aliases) -> str:
    """Replace each name. An alias gets a capital only where it opens a sentence."""
    names = {name.lower(): alias for name, alias in aliases.items()}
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))

    def alias_for(found: re.Match[str]) -> str:
        alias = names.get(found[0].lower(), found[0])
        opens_a_sentence = text[: found.start()].rstrip()[-1:] in ".!?"
        return capitalised(alias) if opens_a_sentence and found[0][0].isupper() else alias

    return re.sub(rf"\b(?:{any_name})\b", alias_for, text, flags=re.IGNORECASE)


def as_known(events: list[Event], earlier: Sequence[Event]) -> list[Event]:
    """Rename everyone in the events for whom they, or the `earlier` ones, have an alias."""
    aliases = {e.what: e.who for e in beats_in([*earlier, *events]) if e.kind == "alias"}
    return [_renamed_event(each, aliases) for each in events] if aliases else events


def renamed_board(board: Board | None) -> Board | None:
    if not (board and _aliases_on(board)):
        return board
    figures = (replace(e, name=capitalised(e.known_as or e.name)) for e in board.figures)
    return replace(board, figures=tuple(figures))


def renamed_prompt(prompt: Prompt, board: Board | None) -> Prompt:
    """Return the prompt as the story view shows it to a person. Its ids and keys are the same."""
    whole, aliases = for_a_person(prompt), _aliases_on(board) if board else {}
    if not (aliases and isinstance(whole, OptionPrompt)):
        return prompt
    options = tuple(_renamed_option(each, aliases) for each in whole.all_options)
    text = renamed(whole.text, aliases)
    return OptionPrompt(text, options, whole.advise, whole.unlisted, whole.is_routine)


def _aliases_on(board: Board) -> Aliases:
    return {each.name: each.known_as for each in board.figures if each.known_as}


def _renamed_option(option: Option, aliases: Aliases) -> Option:
    def later(words: Callable[[], str]) -> Callable[[], str]:
        return words if words is str else lambda: renamed(words(), aliases)

    return replace(
        option,
        label=renamed(option.label, aliases),
        locked=renamed(option.locked, aliases),
        explain=later(option.explain),
        summarise=later(option.summarise),
        break_down=later(option.break_down),
    )


def _renamed_event(event: Event, aliases: Aliases) -> Event:
    if isinstance(event, Note):
        return replace(event, text=renamed(event.text, aliases))
    if isinstance(event, Check | Roll):
        return replace(event, what=renamed(event.what, aliases))
    return event
