"""What an author may do to a game, and a player may not. Each returns what came of it."""

from typing import Any

from gravelight.core.errors import BadAnswer
from gravelight.core.events import Event, Note
from gravelight.core.matching import suggestion
from gravelight.core.safe_text import printable
from gravelight.engine.assumed_visits import assumed_callers
from gravelight.engine.game import Game
from gravelight.engine.start_table import read_start
from gravelight.engine.starting import give_items, perform
from gravelight.engine.steps.base import WithOutcomes
from gravelight.engine.typed_starts import typed_items, typed_value
from gravelight.story.clock import MINUTE
from gravelight.story.validation.expressions import TYPE_NAMES
from gravelight.story.validation.steps import walk
from gravelight.story.vocabulary import LooseNames, Names


def _resolve(names: Names, name: str) -> str:
    try:
        return names.resolve(name)
    except ValueError as error:
        raise BadAnswer(str(error)) from None


def jump(game: Game, node: str) -> tuple[Event, ...]:
    id = _resolve(game.adventure.context.names["nodes"], node)
    callers = game.position.state.callers or assumed_callers(game.adventure, id)
    return Note(f"Jumped to '{id}'."), *game.alter(go_to=id, ending=None, callers=callers)


def set_variable(game: Game, name: str, text: str) -> tuple[Event, ...]:
    if name not in game.vars:
        raise BadAnswer(f"there is no variable '{name}'{suggestion(name, game.vars)}")
    kind = game.adventure.context.variables[name]
    if type(value := typed_value(text, kind)) is not kind:
        raise BadAnswer(f"'{printable(text)}' is not {TYPE_NAMES[kind]}")
    read_start(game.adventure, {"vars": {name: value}})  # which refuses what it can never hold
    variables = {**game.position.state.variables, name: value}
    return Note(f"Set {name} to {printable(text)}."), *game.alter(variables=variables)


def give(game: Game, typed: str) -> tuple[Event, ...]:
    """Give an item, which is typed as for `--give`."""
    point = read_start(game.adventure, {"items": typed_items(game.adventure, [typed])})
    return game.intervene(lambda run: give_items(run, point.items))


def take(game: Game, item: str) -> tuple[Event, ...]:
    id = _resolve(game.adventure.context.names["items"], item)
    if id not in game.items:
        raise BadAnswer(f"no one has '{id}'")
    return game.intervene(lambda run: perform(run, {"take": id}))


def reveal(game: Game, handout: str) -> tuple[Event, ...]:
    return game.intervene(lambda run: perform(run, {"reveal": handout}))


def start_as_things_stand(game: Game, node: str) -> dict[str, Any]:
    """Describe a start at `node`, with all that a start can keep of the game as it stands."""
    adventure, state = game.adventure, game.position.state
    carried = {id: items for id, items in game.carried.items() if items}
    minutes = (state.clock - adventure.header.clock.time_of_day) // MINUTE
    return {
        "node": node,
        "vars": {name: now for name, now in game.vars.items() if now != adventure.variables[name]},
        "items": carried,
        "handouts": game.handouts,
        "visited": [id for id in state.visits if id != node],
        "companions": list(state.companions),
        "recalls": [name for name, holds in state.remembered.items() if holds],
        **({"time": f"{minutes // 60}h {minutes % 60}m"} if minutes else {}),
    }


def outcomes(game: Game) -> list[str]:
    """List every outcome that an author can force on some step of the adventure."""
    steps = (step for owner in game.adventure.owners.values() for step in walk(owner.steps))
    rolled = (step for step in steps if isinstance(step, WithOutcomes))
    return list(dict.fromkeys(name for step in rolled for name in step.forcible))


def force(game: Game, outcome: str) -> tuple[Event, ...]:
    name = _resolve(LooseNames("outcome", outcomes(game)), outcome)
    return Note(f"The next step that can come to '{name}' will."), *game.alter(rigged=name)
