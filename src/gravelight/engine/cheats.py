"""What an author may do to a game, and a player may not. Each returns what came of it."""

from gravelight.core.errors import BadAnswer
from gravelight.core.events import Event, Note
from gravelight.core.matching import suggestion
from gravelight.core.safe_text import printable
from gravelight.engine.game import Game
from gravelight.engine.steps.base import WithOutcomes
from gravelight.story.validation.expressions import LARGEST_NUMBER, TYPE_NAMES
from gravelight.story.validation.steps import walk
from gravelight.story.vocabulary import LooseNames, Names, Value


def _resolve(names: Names, name: str) -> str:
    try:
        return names.resolve(name)
    except ValueError as error:
        raise BadAnswer(str(error)) from None


def jump(game: Game, node: str) -> tuple[Event, ...]:
    id = _resolve(game.adventure.context.names["nodes"], node)
    return Note(f"Jumped to '{id}'."), *game.alter(go_to=id, ending=None)


def set_variable(game: Game, name: str, text: str) -> tuple[Event, ...]:
    if name not in game.vars:
        raise BadAnswer(f"there is no variable '{name}'{suggestion(name, game.vars)}")
    variables = {**game.position.state.variables, name: _read(text, type(game.vars[name]))}
    return Note(f"Set {name} to {printable(text)}."), *game.alter(variables=variables)


def _read(text: str, kind: type) -> Value:
    word = text.strip().lower()
    if kind is str:
        return printable(text)
    if kind is bool and word in ("true", "false"):
        return word == "true"
    digits = word.removeprefix("-")
    if kind is int and digits.isdecimal() and len(digits) < len(str(LARGEST_NUMBER)):
        return int(word)
    raise BadAnswer(f"'{printable(text)}' is not {TYPE_NAMES[kind]}")


def outcomes(game: Game) -> list[str]:
    """List every outcome that an author can force on some step of the adventure."""
    steps = (step for owner in game.adventure.owners.values() for step in walk(owner.steps))
    rolled = (step for step in steps if isinstance(step, WithOutcomes))
    return list(dict.fromkeys(name for step in rolled for name in step.forcible))


def force(game: Game, outcome: str) -> tuple[Event, ...]:
    name = _resolve(LooseNames("outcome", outcomes(game)), outcome)
    return Note(f"The next step that can come to '{name}' will."), *game.alter(rigged=name)
