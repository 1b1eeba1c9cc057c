"""Compares a game with a flow's `[expect]`.

A list names all that there is, in any order. A table checks only the names in it.
"""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from gravelight.core.grammar import counted
from gravelight.core.matching import suggestion
from gravelight.core.narration import as_written
from gravelight.engine.game import Game
from gravelight.play.flows.party_data import party_of
from gravelight.play.flows.schema import FlowPart
from gravelight.story.other_kinds import as_a_label
from gravelight.story.sources.positions import KeyPath


class Unmet(NamedTuple):
    path: KeyPath
    message: str
    code: str = "flow-failed"


def unmet(part: FlowPart, game: Game) -> Iterator[Unmet]:
    expect, adventure = part.expect, game.adventure
    if left_over := game.unused_dice:
        message = f"{counted(len(left_over), 'forced roll')} left over: {list(left_over)}"
        yield Unmet(("dice", len(part.dice) - len(left_over)), message)
    for key, wanted, found in (
        ("node", expect.node, game.node),
        ("ending", expect.ending, game.ending),
    ):
        if wanted is not None and wanted != found:
            actual = f"it is '{found}'" if found else "the game is not over"
            yield Unmet(("expect", key), f"expected the {key} '{wanted}', but {actual}")
    yield from _variables(expect.vars, game)
    yield from _items(("expect", "items"), expect.items, game.items, game)
    handouts = {id: id in game.handouts for id in adventure.handouts}
    yield from _names(("expect", "handouts"), "handout", expect.handouts, handouts)
    # Any name may be a fact's, so one that the party does not recall is false, and not unknown.
    facts = dict.fromkeys(map(str, expect.recalls), False) | dict.fromkeys(game.recalls, True)
    yield from _names(("expect", "recalls"), "fact", expect.recalls, facts)
    theories = dict.fromkeys(adventure.questions, "") | dict(game.position.state.theories)
    path = "expect", "theories"
    yield from _each(path, "question", expect.theories, theories, of="the theory for ")
    if "party" in expect.model_fields_set:
        yield from _party(expect.party, game)


def _variables(wanted: Mapping[str, Any], game: Game) -> Iterator[Unmet]:
    path, context = ("expect", "vars"), game.adventure.context
    for name, value in wanted.items():
        if name not in game.vars and (label := as_a_label(name, context.written["vars"])):
            yield Unmet((*path, name), f"there is no variable '{name}'{label}", "unknown-variable")
        else:
            yield from _each(path, "variable", {name: value}, game.vars, "unknown-variable")


def _items(path: KeyPath, wanted: Any, held: Mapping[str, int], game: Game) -> Iterator[Unmet]:
    counts = {id: held.get(id, 0) for id in game.adventure.items}
    if isinstance(wanted, dict):  # true is any number but 0
        counts |= {id: counts[id] > 0 for id in counts if isinstance(wanted.get(id), bool)}
    return _names(path, "item", wanted, counts)


def _party(wanted: list[str] | dict[str, Any], game: Game) -> Iterator[Unmet]:
    path, party = ("expect", "party"), party_of(game)
    alive = dict.fromkeys(game.adventure.context.names["characters"].ids, False)
    alive |= {id: each["alive"] for id, each in party.items()}
    if isinstance(wanted, list):
        yield from _names(path, "character", wanted, alive)
        return
    for id, keys in wanted.items():
        if not isinstance(keys, dict) or id not in alive:
            yield from _each(path, "character", {id: keys}, alive)
        elif id not in party:
            yield Unmet((*path, id), f"expected {id} to be in the party")
        else:
            rest = {key: value for key, value in keys.items() if key != "items"}
            yield from _each((*path, id), "key", rest, party[id], "unknown-key", of=f"{id}'s ")
            yield from _items((*path, id, "items"), keys.get("items", {}), party[id]["items"], game)


def _names(path: KeyPath, kind: str, wanted: Any, found: Mapping[str, Any]) -> Iterator[Unmet]:
    """Compare a list or a table with `found`, which has a value for every name that there is."""
    if isinstance(wanted, dict):
        yield from _each(path, kind, wanted, found)
    elif not isinstance(wanted, list):
        yield Unmet(path, "this is a list of all the ids, or a table", code="wrong-type")
    elif unknown := [(at, str(id)) for at, id in enumerate(wanted) if str(id) not in found]:
        yield from (_unknown((*path, at), kind, id, found, "unknown-name") for at, id in unknown)
    elif set(wanted) != set(there := [id for id in found if found[id]]):
        yield Unmet(path, f"expected the {path[-1]} {_shown(wanted)}, but found {_shown(there)}")


def _each(
    path: KeyPath,
    kind: str,
    wanted: Mapping[str, Any],
    found: Mapping[str, Any],
    code: str = "unknown-name",
    of: str = "",
) -> Iterator[Unmet]:
    for name, value in wanted.items():
        if name not in found:
            yield _unknown((*path, name), kind, name, found, code)
        elif not _same(value, found[name]):
            message = f"expected {of}{name} to be {_shown(value)}, but it is {_shown(found[name])}"
            yield Unmet((*path, name), message)


def _same(wanted: object, found: object) -> bool:
    if isinstance(wanted, list) and isinstance(found, list | tuple):
        return Counter(map(repr, wanted)) == Counter(map(repr, found))
    return type(wanted) is type(found) and wanted == found


def _shown(value: Any) -> str:
    if isinstance(value, int | str):
        return as_written(value)
    return json.dumps(value, ensure_ascii=False, default=str)


def _unknown(path: KeyPath, kind: str, name: str, known: Mapping[str, Any], code: str) -> Unmet:
    return Unmet(path, f"there is no {kind} '{name}'{suggestion(name, known)}", code=code)
