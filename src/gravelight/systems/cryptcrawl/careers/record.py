"""A warrior as the roster and character files keep one: rested, with all that they have won."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Annotated, Any, TypeVar

from pydantic import Field

from gravelight.core.frozen import replace
from gravelight.engine.careers import without_blanks
from gravelight.engine.people.tables import common_keys
from gravelight.story.validation.fields import Line
from gravelight.story.validation.tables import Table
from gravelight.systems.cryptcrawl import tables
from gravelight.systems.cryptcrawl.catalog import BASES, STOCK, ace_from, adaption_from, gear_from
from gravelight.systems.cryptcrawl.characters import character
from gravelight.systems.cryptcrawl.rules import growth
from gravelight.systems.cryptcrawl.rules.beings import Warrior
from gravelight.systems.cryptcrawl.rules.cards import Adaption, Card
from gravelight.systems.cryptcrawl.rules.gear import GOLD, Pack, Stack, stow

T = TypeVar("T")


class OwnCard(tables.AceFigures):
    points: tables.Points


class OwnStack(tables.GearFigures):
    count: Annotated[int, Field(ge=1)] = 1


class Own(Table):
    """Cards and gear from some adventure, written out in full so that they work in any other."""

    noun = "'own'"

    aces: list[OwnCard] = Field(default_factory=list)
    adaptions: list[tables.AdaptionTable] = Field(default_factory=list)
    expertises: list[tables.Name] = Field(default_factory=list)
    gear: list[OwnStack] = Field(default_factory=list)
    locker: list[OwnStack] = Field(default_factory=list)


class WarriorTable(tables.CharacterTable):
    silver: tables.Count = 0
    banked: tables.Count = 0
    spare_points: tables.Count | None = None
    newborn: bool = False
    dead: bool = False
    adventures: list[Line] = Field(default_factory=list)
    own: Own | None = None


def read(id: str, table: tables.CharacterTable) -> Warrior:
    warrior = character(STOCK, id, table)
    if not isinstance(table, WarriorTable):
        return warrior
    own = table.own or Own.model_construct()
    cards = (Card(ace_from(each, each.expertise), each.points) for each in own.aces)
    warrior = replace(
        warrior,
        hand=(*warrior.hand, *cards),
        adaptions=(*warrior.adaptions, *map(adaption_from, own.adaptions)),
        expertises=tuple(dict.fromkeys((*warrior.expertises, *own.expertises))),
        pack=_with_own(warrior.pack, own.gear),
        locker=_with_own(warrior.locker, own.locker),
        purse=warrior.purse + table.silver,
        banked=table.banked,
        spare_points=warrior.spare_points if table.spare_points is None else table.spare_points,
        newborn=table.newborn,
        state="gone" if table.dead else "up",
        adventures=tuple(table.adventures),
    )
    return growth.totalled(warrior)


def _with_own(pack: Pack, own: list[OwnStack]) -> Pack:
    for each in own:
        pack = stow(pack, gear_from(each, each.ammunition), each.count)
    return pack


def _id_of(thing: T, stock: Mapping[str, T]) -> str | None:
    return next((id for id, each in stock.items() if each == thing), None)


def _counts(pack: Pack) -> dict[str, int]:
    return {id: each.count for each in pack if (id := _id_of(each.gear, STOCK.gear))}


def _own_card(card: Card) -> dict[str, Any]:
    return without_blanks(
        asdict(card.ace) | {"segments": list(card.ace.segments), "points": card.points}
    )


def _own_adaption(adaption: Adaption) -> dict[str, Any]:
    return without_blanks(
        {"name": adaption.name, "points": adaption.points, **asdict(adaption.gives)}
    )


def _own_stack(stack: Stack) -> dict[str, Any]:
    figures = asdict(stack.gear) | {"count": stack.count}
    figures["gold"], figures["silver"] = divmod(figures.pop("price"), GOLD)
    if stack.gear.damage == "normal":
        del figures["damage"]
    return without_blanks(figures)


def _own_stacks(pack: Pack) -> list[dict[str, Any]]:
    return [_own_stack(each) for each in pack if not _id_of(each.gear, STOCK.gear)]


def write(warrior: Warrior) -> dict[str, Any]:
    aces = [(_id_of(card.ace, STOCK.aces), card) for card in warrior.hand]
    adaptions = [(_id_of(each, STOCK.adaptions), each) for each in warrior.adaptions]
    expertises = [(_id_of(each, STOCK.expertises), each) for each in warrior.expertises]
    own = {
        "aces": [_own_card(card) for id, card in aces if not id],
        "adaptions": [_own_adaption(each) for id, each in adaptions if not id],
        "expertises": [name for id, name in expertises if not id],
        "gear": _own_stacks(warrior.pack),
        "locker": _own_stacks(warrior.locker),
    }
    optional = {
        "short_name": warrior.short_name,
        "about": warrior.about,
        **common_keys(warrior),
        "gender": warrior.gender,
        "aces": [f"{id} {card.points}" for id, card in aces if id],
        "adaptions": [id for id, _ in adaptions if id],
        "expertises": [id for id, _ in expertises if id],
        "rp": warrior.rp,
        "silver": warrior.purse % GOLD,
        "banked": warrior.banked,
        "newborn": warrior.newborn,
        "dead": not warrior.alive,
        "adventures": list(warrior.adventures),
        "gear": _counts(warrior.pack),
        "locker": _counts(warrior.locker),
        "own": without_blanks(own),
    }
    return {
        "name": warrior.name,
        "base": _id_of(warrior.base, BASES),
        "appearance": warrior.appearance,
        "lives": warrior.lives,
        "spare_points": warrior.spare_points,
        "gold": warrior.purse // GOLD,
        **without_blanks(optional),
    }
